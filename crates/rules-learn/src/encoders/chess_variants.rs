use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use chess_rules::variant::{Move, Position, Variant};
use chess_rules::{ChessPosition, Piece, Role, Side, Square};
use rules_core::{GameState, Notation};

use super::chess::{
    CASTLING_PLANES, CLOCK_PLANE, EN_PASSANT_PLANE, KINGSIDE, ONES_PLANE, REPETITION_PLANE,
    number_seen_by,
};
use crate::{Encoder, Learnable};

const FIRST_DROP: usize = KINGSIDE as usize + 1;
const FIRST_KING_PROMOTION: usize = FIRST_DROP + 5 * 64;

const PROMOTED_PLANE: usize = 20;
const POCKET_PLANES: usize = 21;
const CHECK_PLANES: usize = 31;
const BLACK_PLANE: usize = 33;

/// The variants of chess: 5,018 actions and observations of 34 × 8 × 8, alike for all of them.
///
/// The first 4,674 actions and 20 planes are those of [`ChessEncoder`](super::ChessEncoder). Ranks are
/// mirrored for Black, except in racing kings, where both sides go the same way.
///
/// | action | move |
/// |---|---|
/// | `4674 + 64 * role + 8 * rank + file` | a drop of a pawn, knight, bishop, rook or queen |
/// | `4994 + 3 * file + direction` | promotion to king, from that file: towards the a-file, straight, towards the h-file |
///
/// | plane | holds |
/// |---|---|
/// | 20 | the promoted pieces of crazyhouse |
/// | 21 to 30 | everywhere, the pawns to queens in our pocket / 8, then in theirs |
/// | 31, 32 | everywhere, the checks that we and they have given in three-check / 3 |
/// | 33 | everywhere, whether we are Black |
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ChessVariantEncoder;

impl Learnable for Position {
    type Encoder = ChessVariantEncoder;

    fn encoder(&self) -> ChessVariantEncoder {
        ChessVariantEncoder
    }
}

/// The side whose first rank is row 0.
fn view(position: &Position) -> Side {
    if position.rules() == Variant::RacingKings { Side::White } else { position.side_to_move() }
}

fn number(position: &Position, mv: Move) -> u16 {
    let Some(standard) = mv.to_standard() else {
        let role = mv.dropped().map_or(0, Role::index);
        return (FIRST_DROP + 64 * role + mv.to().relative(view(position)).index()) as u16;
    };
    if mv.promotion() == Some(Role::King) {
        let file = standard.from().file().index();
        let direction = 1 + mv.to().file().index() - file;
        return (FIRST_KING_PROMOTION + 3 * file + direction) as u16;
    }
    number_seen_by(view(position), standard, position.castling_wing(mv))
}

fn move_of(position: &Position, action: u16) -> Option<Move> {
    position.legal_moves().iter().copied().find(|&mv| number(position, mv) == action)
}

impl Encoder<Position> for ChessVariantEncoder {
    type Draft = Position;

    const VERSION: u32 = 1;

    fn action_count(&self) -> usize {
        FIRST_KING_PROMOTION + 3 * 8
    }

    fn shape(&self) -> [usize; 3] {
        [BLACK_PLANE + 1, 8, 8]
    }

    fn draft(&self, position: &Position) -> Position {
        *position
    }

    fn each_action(&self, position: &Position, mut visit: impl FnMut(u16)) {
        for &mv in position.legal_moves().iter() {
            visit(number(position, mv));
        }
    }

    fn advance(&self, position: &mut Position, action: u16) -> Option<Move> {
        move_of(position, action)
    }

    fn observe(&self, position: &Position, occurrences: u32, out: &mut [f32]) {
        let us = position.side_to_move();
        let (planes, _) = out.as_chunks_mut::<64>();
        let input = |square: Square| square.relative(view(position)).index();
        for (nth_side, side) in [us, us.opponent()].into_iter().enumerate() {
            for role in Role::ALL {
                for square in position.by_piece(Piece::new(side, role)) {
                    planes[6 * nth_side + role.index()][input(square)] = 1.0;
                }
            }
            let king = position.by_piece(Piece::new(side, Role::King)).first();
            for rook in position.castling_rooks() & position.by_side(side) {
                let is_queenside = king.is_some_and(|king| rook.index() < king.index());
                planes[CASTLING_PLANES + 2 * nth_side + usize::from(is_queenside)][input(rook)] =
                    1.0;
            }
            for &role in &Role::ALL[..5] {
                let count = f32::from(position.pocket(side).count(role));
                planes[POCKET_PLANES + 5 * nth_side + role.index()].fill(count / 8.0);
            }
            planes[CHECK_PLANES + nth_side].fill(f32::from(position.checks_given(side)) / 3.0);
        }
        if let Some(square) = position.en_passant() {
            planes[EN_PASSANT_PLANE][input(square)] = 1.0;
        }
        for square in position.promoted() {
            planes[PROMOTED_PLANE][input(square)] = 1.0;
        }
        planes[CLOCK_PLANE].fill(position.halfmove_clock() as f32 / 100.0);
        planes[REPETITION_PLANE].fill(occurrences.saturating_sub(1) as f32);
        planes[ONES_PLANE].fill(1.0);
        planes[BLACK_PLANE].fill(f32::from(us == Side::Black));
    }

    fn action_text(&self, position: &Position, action: u16) -> String {
        move_of(position, action).map(|mv| position.move_text(mv)).unwrap_or_default()
    }

    fn actions_for(&self, position: &Position, mv: Move) -> Option<Vec<u16>> {
        position.check(mv).ok()?;
        Some(vec![number(position, mv)])
    }

    fn ends_repetitions(&self, position: &Position) -> bool {
        // Drops can undo a capture.
        position.halfmove_clock() == 0 && position.rules() != Variant::Crazyhouse
    }
}
