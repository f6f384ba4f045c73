//! Checks, pins, and the squares where the king is safe.

use core::hint::select_unpredictable;

use super::kernel::{Kernel, Threats, each_square};
use super::plan::Selection;
use crate::board::{Board, back_rank};
use crate::tables::{
    FALLING, FILE, NEAR_KING, RANK, RISING, SQUARES, between, has_several, line_through, sideways,
    slide,
};
use crate::{Bitboard, Square, Wing};

/// The men of either side that alone stand between our king and a slider, and the men that check
/// it.
#[inline(always)]
pub(crate) fn pins_and_checkers(board: &Board) -> (u64, u64) {
    let men = &board.men;
    let them = board.them();
    let king = board.king();
    let around = &SQUARES[king.index()];
    let straight = (around.lines[FILE] | around.lines[RANK]) & men.straight();
    let diagonal = (around.lines[RISING] | around.lines[FALLING]) & men.diagonal();
    // The sliders that would give check on an empty board.
    let snipers = straight | diagonal;
    let mut pinned = 0;
    let mut checkers = leaping_checkers(board);
    for sniper in Bitboard(snipers & them) {
        let shield = between(king, sniper) & men.occupied();
        checkers |= u64::from(shield == 0) << sniper.index();
        pinned |= if has_several(shield) { 0 } else { shield };
    }
    (pinned, checkers)
}

/// The knights and pawns that check our king.
#[inline(always)]
fn leaping_checkers(board: &Board) -> u64 {
    let around = &SQUARES[board.king().index()];
    let knights = around.knight & board.men.knights();
    let pawns = around.pawn[board.side as usize] & board.men.pawns();
    (knights | pawns) & board.them()
}

/// What the pawns, knights and king of the waiting side attack.
#[inline(always)]
fn danger_of_leapers<K: Kernel>(board: &Board) -> u64 {
    let men = &board.men;
    let them = board.them();
    let advanced = (men.pawns() & them).rotate_right(board.side.forward() as u32);
    let mut attacked = sideways(advanced);
    attacked |= SQUARES[(men.kings() & them).trailing_zeros() as usize].king;
    each_square!(knight in men.knights() & them, K::SURE_KNIGHTS, {
        attacked |= SQUARES[knight].knight;
    });
    attacked
}

/// The rooks with a right to castle that no man parts from the king.
#[inline(always)]
pub(super) fn rooks_in_sight(board: &Board) -> u64 {
    let rights = board.castling & back_rank(board.side);
    rights & slide(board.king(), RANK, board.men.occupied())
}

/// What the waiting side attacks, of the squares that the king could step to or castle over. Other
/// squares may be in the set too.
#[inline(always)]
fn danger<K: Kernel>(kernel: K, board: &Board) -> u64 {
    let men = &board.men;
    let them = board.them();
    let attacked = danger_of_leapers::<K>(board);
    let lines =
        if rooks_in_sight(board) == 0 { &NEAR_KING[board.king().index()] } else { &[!0; 4] };
    let straight = men.straight() & them;
    let diagonal = men.diagonal() & them;
    attacked | kernel.some_attacks(straight, diagonal, men.occupied(), lines)
}

/// The rooks with which the king, not being in check, may castle (FIDE Laws 3.8.2.2).
#[inline(always)]
fn castles(board: &Board, pinned: u64, danger: u64) -> u64 {
    let king = board.king();
    let occupied = board.men.occupied();
    let mut legal = 0;
    // In Chess960 a pinned rook would uncover the king's new square.
    for rook in Bitboard(rooks_in_sight(board) & !pinned) {
        let (king_to, rook_to) = Wing::of(king, rook).targets(board.side);
        let king_path = between(king, king_to) | king_to.bit();
        let others = occupied ^ king.bit() ^ rook.bit();
        let blockers = (king_path | rook_to.bit()) & others;
        let attacked = king_path & danger;
        if (blockers | attacked) == 0 {
            legal |= rook.bit();
        }
    }
    legal
}

/// The squares that the king would cross or reach by castling with a rook that it can see.
#[inline(always)]
pub(super) fn castling_paths(board: &Board) -> u64 {
    let king = board.king();
    let mut paths = 0;
    for rook in Bitboard(rooks_in_sight(board)) {
        let (king_to, _) = Wing::of(king, rook).targets(board.side);
        paths |= between(king, king_to) | king_to.bit();
    }
    paths
}

/// What the safety of the king allows.
#[derive(Clone, Copy)]
pub(super) struct KingSafety {
    pub(super) king: Square,
    pub(super) pinned: u64,
    /// The squares on which a man other than the king may land.
    pub(super) target: u64,
    pub(super) king_targets: u64,
    /// The rooks with which the king may castle.
    pub(super) castles: u64,
}

impl KingSafety {
    #[inline(always)]
    pub(super) fn new<K: Kernel>(kernel: K, board: &Board, selection: Selection) -> Self {
        if let Some(threats) = kernel.threats(board) {
            return Self::with_threats::<K>(board, selection, &threats);
        }
        // This goes first because its result takes long to come back from the vector unit.
        let danger = danger(kernel, board);
        Self::with_danger(board, selection, danger)
    }

    /// The same for a selection that has no castling, and seldom a square for the king.
    #[inline(always)]
    pub(super) fn for_captures<K: Kernel>(kernel: K, board: &Board, selection: Selection) -> Self {
        let king_has_prey = SQUARES[board.king().index()].king & selection.to != 0;
        let danger = if king_has_prey { danger(kernel, board) } else { 0 };
        Self { castles: 0, ..Self::with_danger(board, selection, danger) }
    }

    #[inline(always)]
    fn with_threats<K: Kernel>(board: &Board, selection: Selection, threats: &Threats) -> Self {
        let king = board.king();
        let danger = threats.attacked | danger_of_leapers::<K>(board);
        let pinned = threats.lines & board.us;
        let check = (threats.lines ^ pinned) | leaping_checkers(board);
        let answers = select_unpredictable(has_several(check & board.them()), 0, check);
        let target = select_unpredictable(check == 0, !board.us, answers);
        let wanted = if selection.from & king.bit() != 0 { selection.to } else { 0 };
        let king_targets = SQUARES[king.index()].king & !board.us & !danger & wanted;
        let castles = select_unpredictable(check == 0, castles(board, pinned, danger) & wanted, 0);
        Self { king, pinned, target, king_targets, castles }
    }

    #[inline(always)]
    fn with_danger(board: &Board, selection: Selection, mut danger: u64) -> Self {
        let men = &board.men;
        let king = board.king();
        let (pinned, checkers) = pins_and_checkers(board);
        let mut target = !board.us;
        let mut castles_with = 0;
        if checkers == 0 {
            castles_with = castles(board, pinned, danger);
        } else {
            let answers = between(king, Square::lowest(checkers)) | checkers;
            target &= if has_several(checkers) { 0 } else { answers };
            // The king does not shield the square behind it.
            for slider in Bitboard(checkers & (men.straight() | men.diagonal())) {
                danger |= line_through(slider, king);
            }
        }
        let wanted = if selection.from & king.bit() != 0 { selection.to } else { 0 };
        let king_targets = SQUARES[king.index()].king & !board.us & !danger & wanted;
        Self { king, pinned, target, king_targets, castles: castles_with & wanted }
    }
}
