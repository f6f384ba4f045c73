use alloc::string::{String, ToString};
use alloc::vec::Vec;

use checkers_rules::{Move, MoveDraft, Piece, Position, Role, Side, Square};
use rules_core::GameState;
use rules_core::entry::{Choice, Draft, Entry};

use crate::{Encoder, Learnable};

const JUMPER_PLANE: usize = 4;
const QUIET_PLANE: usize = 5;

/// Checkers in all its variants: 128 actions, and observations of 6 × 8 × 8.
///
/// The board is turned so that the mover sits at the bottom, and row 0 is the far one. An action is a
/// step or one hop, `4 * square + direction`. The squares are the dark ones in reading order from 0,
/// and the directions are forward left, forward right, back left and back right.
///
/// | plane | holds |
/// |---|---|
/// | 0 to 3 | our men and kings, then theirs, as they stand after the hops so far |
/// | 4 | the piece that must go on jumping |
/// | 5 | everywhere, the plies since a man moved or a piece was taken / 80 |
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CheckersEncoder;

impl Learnable for Position {
    type Encoder = CheckersEncoder;

    fn encoder(&self) -> CheckersEncoder {
        CheckersEncoder
    }
}

/// Takes a square to the mover's view, and back.
#[inline]
fn seen_by(side: Side, square: Square) -> Square {
    if side == Side::Black { square.rotate() } else { square }
}

#[inline]
fn number(side: Side, choice: Choice<Square>) -> Option<u16> {
    let Choice::Step { from, to } = choice else { return None };
    let from = seen_by(side, from);
    let to = seen_by(side, to);
    let is_back = to.row() > from.row();
    let is_right = to.column() > from.column();
    Some(4 * u16::from(from.number() - 1) + 2 * u16::from(is_back) + u16::from(is_right))
}

#[inline]
fn choice_of(draft: &MoveDraft, action: u16) -> Option<Choice<Square>> {
    let position = draft.position();
    let side = position.side_to_move();
    let from = Square::new((action / 4) as u8 + 1)?;
    let rows = if action & 2 != 0 { 1 } else { -1 };
    let columns = if action & 1 != 0 { 1 } else { -1 };
    let along = |distance: i8| {
        let row = from.row().checked_add_signed(distance * rows)?;
        let column = from.column().checked_add_signed(distance * columns)?;
        Some(seen_by(side, Square::at(row, column)?))
    };
    let neighbour = along(1)?;
    let to = if position.piece_at(neighbour).is_some() { along(2)? } else { neighbour };
    Some(Choice::step(seen_by(side, from), to))
}

impl Encoder<Position> for CheckersEncoder {
    type Draft = MoveDraft;

    const VERSION: u32 = 1;

    #[inline]
    fn action_count(&self) -> usize {
        32 * 4
    }

    #[inline]
    fn shape(&self) -> [usize; 3] {
        [QUIET_PLANE + 1, 8, 8]
    }

    #[inline]
    fn draft(&self, position: &Position) -> MoveDraft {
        position.draft()
    }

    #[inline]
    fn each_action(&self, draft: &MoveDraft, mut visit: impl FnMut(u16)) {
        let side = draft.position().side_to_move();
        draft.each_choice(|choice| {
            if let Some(action) = number(side, choice) {
                visit(action);
            }
        });
    }

    #[inline]
    fn advance(&self, draft: &mut MoveDraft, action: u16) -> Option<Move> {
        draft.choose(choice_of(draft, action)?).ok()?
    }

    fn observe(&self, draft: &MoveDraft, _: u32, out: &mut [f32]) {
        let position = draft.position();
        let us = position.side_to_move();
        let (planes, _) = out.as_chunks_mut::<64>();
        let mut mark = |plane: usize, square| {
            let square = seen_by(us, square);
            planes[plane][usize::from(8 * square.row() + square.column())] = 1.0;
        };
        let plane = |is_theirs, is_king| 2 * usize::from(is_theirs) + usize::from(is_king);

        if let Some(jumper) = draft.moving() {
            mark(JUMPER_PLANE, jumper);
            for (square, token) in draft.pieces() {
                mark(plane(token.player != us.player(), token.kind == "king"), square);
            }
            return;
        }
        for side in Side::ALL {
            for role in [Role::Man, Role::King] {
                for square in position.by_piece(Piece::new(side, role)) {
                    mark(plane(side != us, role == Role::King), square);
                }
            }
        }
        planes[QUIET_PLANE].fill(position.quiet_plies() as f32 / 80.0);
    }

    fn action_text(&self, draft: &MoveDraft, action: u16) -> String {
        choice_of(draft, action).map(|choice| choice.to_string()).unwrap_or_default()
    }

    fn actions_for(&self, position: &Position, mv: Move) -> Option<Vec<u16>> {
        let side = position.side_to_move();
        position.check(mv).ok()?;
        let steps = position.steps(mv).into_iter();
        steps.map(|step| number(side, Choice::step(step.from, step.to))).collect()
    }

    #[inline]
    fn ends_repetitions(&self, position: &Position) -> bool {
        position.quiet_plies() == 0
    }
}
