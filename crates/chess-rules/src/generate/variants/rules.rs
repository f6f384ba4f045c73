//! The moves of each variant. Masks make them legal, and only atomic's captures are tested singly.

use super::output::Output;
use crate::board::Board;
use crate::generate::attacks_without_kings;
use crate::generate::kernel::Kernel;
use crate::generate::plan::{Plan, Selection};
use crate::generate::portable::Portable;
use crate::generate::safety::{KingSafety, pins_and_checkers, rooks_in_sight};
use crate::tables::{
    BACK_RANKS, RANK_1, SQUARES, between, has_several, line_through, seventh_rank, sideways,
    slide_diagonal, slide_straight,
};
use crate::variant::board::{POCKET_ROLES, VariantBoard};
use crate::variant::{Pocket, Variant};
use crate::{Bitboard, Role, Side, Square, Wing};

/// The standard test of en passant needs a king that can be checked.
const WITHOUT_EN_PASSANT: Selection = Selection { en_passant: false, ..Selection::ALL };

/// Gives `out` the moves of a game that is not [decided](VariantBoard::is_decided).
#[inline(always)]
pub(super) fn each_move<K: Kernel>(kernel: K, whole: &VariantBoard, out: &mut impl Output) {
    let board = &whole.board;
    match whole.extras.variant {
        Variant::Antichess => antichess(kernel, board, out),
        Variant::Atomic => atomic(kernel, board, out),
        Variant::RacingKings => racing_kings(kernel, board, out),
        Variant::Horde if board.side == Side::White => horde(board, out),
        _ => with_drops(kernel, board, whole.extras.pockets[board.side as usize], out),
    }
}

/// The moves to `target` of all men but kings, with no regard for check and without en passant.
#[inline(always)]
fn free_plan(board: &Board, target: u64) -> Plan {
    // With nothing pinned and nowhere to go, the king's square does not matter.
    let safety = KingSafety { king: Square::A1, pinned: 0, target, king_targets: 0, castles: 0 };
    Plan::with_safety(board, safety, WITHOUT_EN_PASSANT)
}

#[inline(always)]
fn passed_square(board: &Board) -> Square {
    Square::wrapping(board.passed.into())
}

/// The standard moves, and a drop on each empty square that leaves the king safe.
#[inline(always)]
fn with_drops<K: Kernel>(kernel: K, board: &Board, pocket: Pocket, out: &mut impl Output) {
    let safety = KingSafety::new(kernel, board, Selection::ALL);
    out.plan(&Plan::with_safety(board, safety, Selection::ALL));
    if pocket.is_empty() {
        return;
    }
    let open = safety.target & !board.men.occupied();
    for role in POCKET_ROLES {
        let targets = if role == Role::Pawn { open & !BACK_RANKS } else { open };
        out.drops(role, if pocket.count(role) > 0 { targets } else { 0 });
    }
}

/// White's moves in horde.
#[inline(always)]
fn horde(board: &Board, out: &mut impl Output) {
    out.plan(&free_plan(board, !board.us));
    let empty = !board.men.occupied();
    out.double_steps(board.men.pawns() & RANK_1 & (empty >> 8) & (empty >> 16));
    out.moves_to(board.en_passant_candidates(), passed_square(board));
}

/// The men that we can take in antichess, other than en passant.
#[inline(always)]
fn antichess_victims<K: Kernel>(kernel: K, board: &Board) -> u64 {
    let kings = board.men.kings() & board.us;
    let across = kings | sideways(kings);
    let by_kings = across | (across << 8) | (across >> 8);
    (attacks_without_kings(kernel, board, board.side, board.men.occupied()) | by_kings)
        & board.them()
}

/// Some of our men that can capture in antichess, or none if no man can.
pub(crate) fn antichess_capturers(board: &Board) -> u64 {
    match Bitboard(antichess_victims(Portable, board)).first() {
        Some(victim) => board.attackers(victim, board.side, board.men.occupied()),
        None => board.en_passant_candidates(),
    }
}

#[inline(always)]
fn antichess<K: Kernel>(kernel: K, board: &Board, out: &mut impl Output) {
    let men = &board.men;
    let empty = !men.occupied();
    let victims = antichess_victims(kernel, board);
    let en_passant_sources = board.en_passant_candidates();
    let target = if (victims | en_passant_sources) == 0 { empty } else { victims };

    out.plan(&free_plan(board, target));
    out.moves_to(en_passant_sources, passed_square(board));
    for king in Bitboard(men.kings() & board.us) {
        out.moves_from(king, SQUARES[king.index()].king & target);
    }
    for pawn in Bitboard(men.pawns() & board.us & seventh_rank(board.side)) {
        let step = pawn.bit().rotate_left(board.side.forward() as u32);
        let reach = (step & empty) | (sideways(step) & victims);
        out.promotions(pawn, reach & target, Role::King);
    }
}

#[inline(always)]
fn atomic<K: Kernel>(kernel: K, board: &Board, out: &mut impl Output) {
    let occupied = board.men.occupied();
    let king = board.king();
    let neighbors = SQUARES[king.index()].king;
    // A king beside the other cannot be taken, so there it knows neither check nor pin.
    let sanctuary = board.beside_their_king();
    let (pinned, checkers) =
        if sanctuary & king.bit() == 0 { pins_and_checkers(board) } else { (0, 0) };
    let mut target = !occupied;
    if checkers != 0 {
        target &= if has_several(checkers) { 0 } else { between(king, Square::lowest(checkers)) };
    }
    let danger = attacks_without_kings(kernel, board, board.side.opponent(), occupied ^ king.bit());
    let king_targets = neighbors & !occupied & (!danger | sanctuary);
    let mut castles = 0;
    for rook in Bitboard(rooks_in_sight(board)) {
        if board.atomic_castling_move(Wing::of(king, rook)).is_ok() {
            castles |= rook.bit();
        }
    }
    let safety = KingSafety { king, pinned, target, king_targets, castles };
    out.plan(&Plan::with_safety(board, safety, WITHOUT_EN_PASSANT));

    let victims =
        attacks_without_kings(kernel, board, board.side, occupied) & board.them() & !neighbors;
    for to in Bitboard(victims) {
        atomic_captures(board, board.attackers(to, board.side, occupied), to, out);
    }
    let en_passant_candidates = board.en_passant_candidates();
    if en_passant_candidates != 0 {
        atomic_captures(board, en_passant_candidates, passed_square(board), out);
    }
}

#[inline(always)]
fn atomic_captures(board: &Board, candidates: u64, to: Square, out: &mut impl Output) {
    for from in Bitboard(candidates) {
        if !board.survives_blast(from, to) {
            continue;
        }
        if board.men.pawns() & from.bit() != 0 && to.bit() & BACK_RANKS != 0 {
            for &role in Variant::Atomic.promotions() {
                out.promotions(from, to.bit(), role);
            }
        } else {
            out.moves_from(from, to.bit());
        }
    }
}

/// No king is ever in check, and there are no pawns and no castling.
#[inline(always)]
fn racing_kings<K: Kernel>(kernel: K, board: &Board, out: &mut impl Output) {
    let men = &board.men;
    let occupied = men.occupied();
    let king = board.king();
    let waiting = board.pass();
    let their_king = waiting.king();
    // A man that shields either king must stay on its line.
    let shields = [(king, pins_and_checkers(board).0), (their_king, pins_and_checkers(&waiting).0)];
    let straight_checks = slide_straight(their_king, occupied);
    let diagonal_checks = slide_diagonal(their_king, occupied);
    let knight_checks = SQUARES[their_king.index()].knight;

    for from in Bitboard(men.knights() & board.us) {
        let target = unexposing(from, &shields) & !board.us & !knight_checks;
        out.moves_from(from, SQUARES[from.index()].knight & target);
    }
    for from in Bitboard(men.diagonal() & board.us) {
        let as_queen = if men.straight() & from.bit() != 0 { straight_checks } else { 0 };
        let target = unexposing(from, &shields) & !board.us & !(diagonal_checks | as_queen);
        out.moves_from(from, slide_diagonal(from, occupied) & target);
    }
    for from in Bitboard(men.straight() & board.us) {
        let as_queen = if men.diagonal() & from.bit() != 0 { diagonal_checks } else { 0 };
        let target = unexposing(from, &shields) & !board.us & !(straight_checks | as_queen);
        out.moves_from(from, slide_straight(from, occupied) & target);
    }
    let danger =
        attacks_without_kings(kernel, board, waiting.side, occupied) | board.beside_their_king();
    let target = unexposing(king, &shields) & !board.us & !danger;
    out.moves_from(king, SQUARES[king.index()].king & target);
}

/// Where the man on `from` may go without exposing a king, given each king and its shields.
#[inline(always)]
fn unexposing(from: Square, shields: &[(Square, u64); 2]) -> u64 {
    let mut squares = !0;
    for &(king, shields) in shields {
        if shields & from.bit() != 0 {
            squares &= line_through(king, from);
        }
    }
    squares
}
