use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use chess_rules::{Move, MoveList, Position, Role, Side, Square, Wing};
use rules_core::{GameState, Notation};

use crate::{Encoder, Learnable};

const KINDS: u16 = 73;
const QUEENSIDE: u16 = 64 * KINDS;
pub(super) const KINGSIDE: u16 = QUEENSIDE + 1;

const UNDERPROMOTIONS: [Role; 3] = [Role::Rook, Role::Bishop, Role::Knight];
const PAWN_FILES: [i8; 3] = [0, 1, -1];
const LINES: [(i8, i8); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
const LEAPS: [(i8, i8); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (2, -1), (2, 1), (1, -2), (1, 2)];
const FIRST_LINE: usize = 9;
const FIRST_LEAP: usize = 65;

/// For each kind of move, how many files and ranks it goes.
const OFFSETS: [(i8, i8); KINDS as usize] = {
    let mut offsets = [(0, 0); KINDS as usize];
    let mut kind = 0;
    while kind < offsets.len() {
        offsets[kind] = if kind < FIRST_LINE {
            (PAWN_FILES[kind % 3], 1)
        } else if kind < FIRST_LEAP {
            let (files, ranks) = LINES[(kind - FIRST_LINE) / 14];
            let nth = ((kind - FIRST_LINE) % 14) as i8;
            let distance = if nth < 7 { nth - 7 } else { nth - 6 };
            (files * distance, ranks * distance)
        } else {
            LEAPS[kind - FIRST_LEAP]
        };
        kind += 1;
    }
    offsets
};

/// The reverse of [`OFFSETS`] without the underpromotions, indexed by files + 7 and ranks + 7.
const KIND_OF_OFFSET: [[u8; 15]; 15] = {
    let mut kinds = [[0; 15]; 15];
    let mut kind = FIRST_LINE;
    while kind < OFFSETS.len() {
        let (files, ranks) = OFFSETS[kind];
        kinds[(files + 7) as usize][(ranks + 7) as usize] = kind as u8;
        kind += 1;
    }
    kinds
};

/// By the bits of a move of White's that is neither castling nor a promotion.
static PLAIN_NUMBERS: [u16; 4096] = {
    let mut numbers = [0; 4096];
    let mut bits = 0;
    while bits < 4096 {
        let from = bits % 64;
        let to = bits / 64;
        let kind = KIND_OF_OFFSET[7 + to % 8 - from % 8][7 + to / 8 - from / 8];
        numbers[bits] = (8 * (from % 8) + from / 8) as u16 * KINDS + kind as u16;
        bits += 1;
    }
    numbers
};

/// Turns the bits of Black's move into those of White's.
const MIRROR: u16 = 56 | (56 << 6);

pub(super) const CASTLING_PLANES: usize = 12;
pub(super) const EN_PASSANT_PLANE: usize = 16;
pub(super) const CLOCK_PLANE: usize = 17;
pub(super) const REPETITION_PLANE: usize = 18;
pub(super) const ONES_PLANE: usize = 19;

/// Chess and Chess960: 4,674 actions, numbered as in OpenSpiel, and observations of 20 × 8 × 8.
///
/// Ranks are mirrored for Black. A move is one action, `(8 * file + rank) * 73 + kind`, by the square
/// that it leaves. 4672 castles queenside and 4673 kingside.
///
/// | kind | move |
/// |---|---|
/// | 0 to 8 | promotion to rook, bishop and knight, each straight, towards the h-file and towards the a-file |
/// | 9 to 64 | along the file, the rank, the rising and the falling diagonal, each by -7 to -1 and 1 to 7; promotion to queen |
/// | 65 to 72 | a knight's leap |
///
/// Row 0 of a plane is the mover's first rank, and column 0 is the a-file.
///
/// | plane | holds |
/// |---|---|
/// | 0 to 11 | our pawns, knights, bishops, rooks, queens and king, then theirs |
/// | 12 to 15 | our rook that may castle kingside, and queenside, then theirs |
/// | 16 | the square of a legal en passant capture |
/// | 17 | everywhere, the halfmove clock / 100 |
/// | 18 | everywhere, how often the position has occurred before |
/// | 19 | ones |
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ChessEncoder;

impl Learnable for Position {
    type Encoder = ChessEncoder;

    fn encoder(&self) -> ChessEncoder {
        ChessEncoder
    }
}

#[inline]
fn number(position: &Position, mv: Move) -> u16 {
    number_seen_by(position.side_to_move(), mv, position.castling_wing(mv))
}

#[inline]
pub(super) fn number_seen_by(side: Side, mv: Move, castling: Option<Wing>) -> u16 {
    match castling {
        Some(Wing::Queenside) => return QUEENSIDE,
        Some(Wing::Kingside) => return KINGSIDE,
        None => {}
    }
    let from = mv.from().relative(side);
    let to = mv.to().relative(side);
    let files = 7 + to.file().index() - from.file().index();
    let ranks = 7 + to.rank().index() - from.rank().index();
    let kind = underpromotion_kind(mv, files as i8 - 7).unwrap_or(KIND_OF_OFFSET[files][ranks]);
    (8 * from.file().index() + from.rank().index()) as u16 * KINDS + u16::from(kind)
}

#[inline]
fn underpromotion_kind(mv: Move, files: i8) -> Option<u8> {
    let promotion = mv.promotion()?;
    let role = UNDERPROMOTIONS.iter().position(|&role| role == promotion)?;
    let direction = PAWN_FILES.iter().position(|&step| step == files)?;
    Some((3 * role + direction) as u8)
}

#[inline]
fn move_of(position: &Position, action: u16) -> Option<Move> {
    let side = position.side_to_move();
    if action >= QUEENSIDE {
        let wing = if action == QUEENSIDE { Wing::Queenside } else { Wing::Kingside };
        return Some(Move::new(position.king(side), position.castling_rook(side, wing)?));
    }
    let origin = (action / KINDS) as u8;
    let kind = usize::from(action % KINDS);
    let from = Square::new(8 * (origin % 8) + origin / 8)?;
    let (files, ranks) = OFFSETS[kind];
    let to = from.offset(files, ranks)?;
    let mv = Move::new(from.relative(side), to.relative(side));
    if to.rank().index() < 7 || !position.by_role(Role::Pawn).contains(mv.from()) {
        return Some(mv);
    }
    Some(mv.with_promotion(UNDERPROMOTIONS.get(kind / 3).copied().unwrap_or(Role::Queen)))
}

impl Encoder<Position> for ChessEncoder {
    type Draft = Position;

    const VERSION: u32 = 1;

    #[inline]
    fn action_count(&self) -> usize {
        usize::from(KINGSIDE) + 1
    }

    #[inline]
    fn shape(&self) -> [usize; 3] {
        [ONES_PLANE + 1, 8, 8]
    }

    #[inline]
    fn draft(&self, position: &Position) -> Position {
        *position
    }

    #[inline]
    fn each_action(&self, position: &Position, mut visit: impl FnMut(u16)) {
        let mut moves = MoveList::default();
        position.generate(&mut moves);
        let side = position.side_to_move();
        let ours = position.by_side(side);
        let mirror = if side == Side::White { 0 } else { MIRROR };
        for &mv in &moves {
            let is_plain =
                usize::from(mv.to_bits()) < PLAIN_NUMBERS.len() && !ours.contains(mv.to());
            visit(if is_plain {
                PLAIN_NUMBERS[usize::from(mv.to_bits() ^ mirror) % 4096]
            } else {
                number(position, mv)
            });
        }
    }

    #[inline]
    fn advance(&self, position: &mut Position, action: u16) -> Option<Move> {
        move_of(position, action)
    }

    fn observe(&self, position: &Position, occurrences: u32, out: &mut [f32]) {
        let us = position.side_to_move();
        let (planes, _) = out.as_chunks_mut::<64>();
        let mut mark =
            |plane: usize, square: Square| planes[plane][square.relative(us).index()] = 1.0;
        // One loop over all the pieces is mispredicted less often than one for each plane.
        let theirs = position.by_side(us.opponent());
        for square in position.occupied() {
            let role = position.role_at(square).map_or(0, Role::index);
            mark(6 * usize::from(theirs.contains(square)) + role, square);
        }
        for rook in position.castling_rooks() {
            let is_theirs = theirs.contains(rook);
            let king = position.king(if is_theirs { us.opponent() } else { us });
            let is_queenside = rook.index() < king.index();
            mark(CASTLING_PLANES + 2 * usize::from(is_theirs) + usize::from(is_queenside), rook);
        }
        if let Some(square) = position.en_passant() {
            mark(EN_PASSANT_PLANE, square);
        }
        planes[CLOCK_PLANE].fill(position.halfmove_clock() as f32 / 100.0);
        planes[REPETITION_PLANE].fill(occurrences.saturating_sub(1) as f32);
        planes[ONES_PLANE].fill(1.0);
    }

    fn action_text(&self, position: &Position, action: u16) -> String {
        move_of(position, action).map(|mv| position.move_text(mv)).unwrap_or_default()
    }

    fn actions_for(&self, position: &Position, mv: Move) -> Option<Vec<u16>> {
        position.check(mv).ok()?;
        Some(vec![number(position, mv)])
    }

    #[inline]
    fn ends_repetitions(&self, position: &Position) -> bool {
        position.halfmove_clock() == 0
    }
}
