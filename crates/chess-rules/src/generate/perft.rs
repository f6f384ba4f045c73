//! Counting move sequences.
//!
//! The last ply is counted and not listed, and most of that counting is shared. The replies are
//! first counted as if the mover had passed. A move that comes nowhere near the other side's men
//! leaves that number as it is. One that does, but has no bearing on their king, leaves the king's
//! moves and the pins as they are, and only the other men are counted again. Just the rest need a
//! full count.

use super::kernel::{Job, Kernel};
use super::plan::{Plan, Selection};
use super::safety::{KingSafety, castling_paths};
use super::{List, MoveList, wide_perft};
use crate::board::{Board, CODES, back_rank};
use crate::tables::{
    FALLING, FILE, RANK, RISING, SQUARES, between, has_several, knight_attacks, neighbors,
    second_rank, sideways, slide_diagonal, slide_straight,
};
use crate::{Bitboard, Move, Role, Side};

/// The depth is 2 or more.
pub(super) struct Perft<'a>(pub(super) &'a Board, pub(super) u32);

impl Job for Perft<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> u64 {
        let Self(board, depth) = self;
        if K::HAS_WIDE_LANES && depth > 2 {
            return wide_perft::count(kernel, board, depth);
        }
        if depth == 2 {
            return kernel.enter(LastTwoPlies(board));
        }
        let mut moves = MoveList::default();
        kernel.enter(List(board, &mut moves));
        let mut total = 0;
        for &mv in &moves {
            let next = board.play(mv);
            total += if depth == 3 {
                kernel.enter(LastTwoPlies(&next))
            } else {
                kernel.enter(Perft(&next, depth - 1))
            };
        }
        total
    }
}

/// A job of its own, because unoptimised it needs 90 KB of stack, which must not recur at each ply.
struct LastTwoPlies<'a>(&'a Board);

impl Job for LastTwoPlies<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> u64 {
        let Self(board) = self;
        let mut moves = MoveList::default();
        kernel.enter(List(board, &mut moves));
        // With the side a constant, the pawns' shifts and masks are constants too.
        match board.side {
            Side::White => count_replies(kernel, Board { side: Side::White, ..*board }, &moves),
            Side::Black => count_replies(kernel, Board { side: Side::Black, ..*board }, &moves),
        }
    }
}

#[inline(always)]
fn count_replies<K: Kernel>(kernel: K, board: Board, moves: &[Move]) -> u64 {
    let waiting = board.pass();
    let safety = KingSafety::new(kernel, &waiting, Selection::ALL);
    let mut tally = K::ZERO;
    let others = Plan::with_safety(&waiting, safety, Selection::ALL).count(kernel, &mut tally);
    let after_pass = others + kernel.total(tally);

    let bearing = Bearing::new(kernel, &board, &waiting);
    let mut total = 0;
    let mut tally = K::ZERO;
    for moves in moves.chunks(64) {
        // One bit for each of these moves. Sorting them first keeps branches out of the loops.
        let mut on_king = 0_u64;
        let mut on_men = 0_u64;
        for &mv in moves.iter().rev() {
            on_king = 2 * on_king + u64::from(bearing.on_king(&board, mv));
            on_men = 2 * on_men + u64::from(bearing.on_men(mv));
        }
        let unchanged = moves.len() as u32 - (on_king | on_men).count_ones();
        total += u64::from(unchanged) * after_pass;
        for index in Bitboard(on_men & !on_king) {
            let next = board.carry(moves[index.index()]).without_en_passant();
            let safety = KingSafety { target: !next.us, ..safety };
            total += Plan::with_safety(&next, safety, Selection::ALL).count(kernel, &mut tally);
        }
        for index in Bitboard(on_king) {
            let next = board.play(moves[index.index()]);
            total += Plan::new(kernel, &next, Selection::ALL).count(kernel, &mut tally);
        }
    }
    total + kernel.total(tally)
}

/// The squares by which a move can change the replies. Each set may hold more than it has to.
struct Bearing {
    /// By role code, the squares where leaving or arriving may change the king's moves, pins or
    /// checks, or makes the move a special one.
    king_from: [u64; 8],
    king_to: [u64; 8],
    /// The squares where leaving or arriving may change the moves of the other men.
    men: u64,
}

impl Bearing {
    /// `waiting` is `board` with the other side to move.
    #[inline(always)]
    fn new<K: Kernel>(kernel: K, board: &Board, waiting: &Board) -> Self {
        let men = &board.men;
        let occupied = men.occupied();
        let king = waiting.king();
        let beside_king = SQUARES[king.index()].king;
        // The squares whose safety matters to the waiting king.
        let zone = king.bit() | (beside_king & !waiting.us) | castling_paths(waiting);

        let (mut from, mut to) = slider_lines(board, zone);
        // Taking a neighbour gives the king another square to think of.
        to |= beside_king & waiting.us;
        if waiting.castling & waiting.us & !king.bit() != 0 {
            from |= back_rank(waiting.side);
            to |= back_rank(waiting.side);
        }

        // The squares from which each role attacks the zone, or pins a man to the king.
        // A ray that stops on one of its squares goes on as that square's own ray.
        let [file, rank, rising, falling] = kernel.attacks_by_axis(zone, zone, occupied | zone);
        let mut straight = file | rank;
        let mut diagonal = rising | falling;
        let shields =
            (slide_straight(king, occupied) | slide_diagonal(king, occupied)) & waiting.us;
        straight |= slide_straight(king, occupied ^ shields);
        diagonal |= slide_diagonal(king, occupied ^ shields);
        let forward = board.side.forward() as u32;
        let by_king = neighbors(zone);
        let by_pawn = sideways(zone).rotate_right(forward);

        let their_pawns = men.pawns() & waiting.us;
        let double_step_rank = second_rank(board.side).rotate_left(2 * forward);
        let allows_en_passant = sideways(their_pawns) & double_step_rank;
        let takes_en_passant = 1_u64.checked_shl(board.passed.into()).unwrap_or(0);
        let special_for_pawns = back_rank(waiting.side) | allows_en_passant | takes_en_passant;

        let mut bearing =
            Self { king_from: [0; 8], king_to: [0; 8], men: felt_by_men(kernel, waiting) };
        for (role, attacking, special) in [
            (Role::Pawn, by_pawn, special_for_pawns),
            (Role::Knight, knight_attacks(zone), 0),
            (Role::Bishop, diagonal, 0),
            (Role::Rook, straight, 0),
            (Role::Queen, straight | diagonal, 0),
            // A king lands on its own man only to castle.
            (Role::King, by_king, board.us),
        ] {
            bearing.king_from[CODES[role.index()]] = from | attacking;
            bearing.king_to[CODES[role.index()]] = to | attacking | special;
        }
        bearing
    }

    #[inline(always)]
    fn on_king(&self, board: &Board, mv: Move) -> bool {
        let code = board.men.code_at(mv.from());
        let by_leaving = self.king_from[code] & mv.from().bit();
        let by_arriving = self.king_to[code] & mv.to().bit();
        (by_leaving | by_arriving) != 0
    }

    #[inline(always)]
    fn on_men(&self, mv: Move) -> bool {
        self.men & (mv.from().bit() | mv.to().bit()) != 0
    }
}

/// Where leaving, and where arriving, opens or shuts a line from one of the mover's sliders to the
/// `zone`, or makes or breaks a pin.
#[inline(always)]
fn slider_lines(board: &Board, zone: u64) -> (u64, u64) {
    let men = &board.men;
    let mut from = 0;
    let mut to = 0;
    for (sliders, [one, other]) in
        [(men.straight(), [FILE, RANK]), (men.diagonal(), [RISING, FALLING])]
    {
        for slider in Bitboard(sliders & board.us) {
            let lines = &SQUARES[slider.index()].lines;
            for goal in Bitboard((lines[one] | lines[other]) & zone) {
                let path = between(slider, goal);
                let blockers = path & men.occupied();
                // A line to the king matters through one man more, since it pins that man.
                let is_king = men.kings() & goal.bit() != 0;
                let excess = if is_king { blockers & blockers.wrapping_sub(1) } else { blockers };
                to |= if excess == 0 { path } else { 0 };
                from |= if has_several(excess) { 0 } else { blockers };
            }
        }
    }
    (from, to)
}

/// The squares that the men of the side to move stand on, and those where it matters to its pawns
/// and sliders whether a man stands. A knight has its move either way.
#[inline(always)]
fn felt_by_men<K: Kernel>(kernel: K, board: &Board) -> u64 {
    let men = &board.men;
    let forward = board.side.forward() as u32;
    let pawns = men.pawns() & board.us;
    let ahead = pawns.rotate_left(forward);
    let two_ahead = (pawns & second_rank(board.side)).rotate_left(2 * forward);
    let rays =
        kernel.slider_attacks(men.straight() & board.us, men.diagonal() & board.us, men.occupied());
    board.us | ahead | sideways(ahead) | two_ahead | rays
}
