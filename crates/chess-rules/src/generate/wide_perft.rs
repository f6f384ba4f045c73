//! Perft with one position to each lane of a vector.
//!
//! The positions before the last ply wait in a queue, whichever parent they have, so that every lane is
//! filled. They are made eight at a time, and counted by [`Lane::count`].

use super::List;
use super::kernel::{Job, Kernel};
use super::lanes::{Castling, Lane};
use super::plan::{Expect, Plan, Selection};
use crate::board::{Board, CODES, Men};
use crate::tables::sideways;
use crate::{Bitboard, Move, MoveList, Role, Side, Square};

const LANES: usize = 8;

/// How many positions are counted at a time.
const BATCH: usize = 64;

/// The depth is 3 or more.
pub(super) fn count<K: Kernel>(kernel: K, board: &Board, depth: u32) -> u64 {
    let side = if depth.is_multiple_of(2) { board.side.opponent() } else { board.side };
    let castling = Castling::of(board, side);
    let mut queue = Queue { words: [[0; BATCH + LANES]; 5], len: 0, side, castling, total: 0 };
    kernel.enter(Descend(board, depth, &mut queue));
    // An empty board has no moves.
    for words in &mut queue.words {
        words[queue.len..].fill(0);
    }
    kernel.enter(CountBatch(&mut queue));
    queue.total
}

/// Positions whose moves are still to be counted, all with `side` to move.
#[repr(C, align(64))]
struct Queue {
    /// The three planes of the men, the men of the side to move, and the castling rights.
    words: [[u64; BATCH + LANES]; 5],
    /// Less than [`BATCH`] between calls.
    len: usize,
    side: Side,
    castling: [Castling; 2],
    total: u64,
}

impl Queue {
    #[inline(always)]
    fn grow<K: Kernel>(&mut self, kernel: K, count: usize) {
        self.len += count;
        if self.len >= BATCH {
            kernel.enter(CountBatch(self));
            self.len -= BATCH;
            for words in &mut self.words {
                words.copy_within(BATCH.., 0);
            }
        }
    }

    #[inline(always)]
    fn push<K: Kernel>(&mut self, kernel: K, board: &Board) {
        let [low, middle, high] = board.men.0;
        for (words, word) in
            self.words.iter_mut().zip([low, middle, high, board.us, board.castling])
        {
            words[self.len % BATCH] = word;
        }
        self.grow(kernel, 1);
    }

    /// Writes the positions after these moves past the end. None is castling or a capture en passant.
    #[inline(always)]
    fn write_eight(&mut self, board: &Board, moves: &[Move; LANES]) {
        let at = self.len % BATCH;
        let them = board.them();
        for (lane, mv) in moves.iter().enumerate() {
            let bits = u64::from(mv.to_bits());
            let from = 1 << (bits % 64);
            let to = 1 << ((bits >> 6) % 64);
            for (plane, before) in board.men.0.into_iter().enumerate() {
                let promoted = (PROMOTED_IN_PLANE[plane] >> (bits >> 12)) & 1;
                let arriving = if bits >> 12 == 0 { before & from } else { promoted };
                let left = before & !(from | to);
                self.words[plane][at + lane] = if arriving == 0 { left } else { left | to };
            }
            self.words[3][at + lane] = them & !to;
            self.words[4][at + lane] = board.castling;
        }
    }
}

/// For each plane, one bit for each value of a move's top four bits: whether the new man is in it.
const PROMOTED_IN_PLANE: [u64; 3] = {
    let mut planes = [0; 3];
    let mut at = 0;
    while at < 3 * Role::ALL.len() {
        let role = at / 3;
        planes[at % 3] |= ((CODES[role] as u64 >> (at % 3)) & 1) << (role + 1);
        at += 1;
    }
    planes
};

/// Queues the positions one ply short of the depth, which is 3 or more.
struct Descend<'a>(&'a Board, u32, &'a mut Queue);

impl Job for Descend<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) {
        let Self(board, depth, queue) = self;
        let mut moves = MoveList::default();
        kernel.enter(List(board, &mut moves));
        for &mv in &moves {
            let next = board.play(mv);
            if depth == 3 {
                kernel.enter(Expand(&next, queue));
            } else {
                kernel.enter(Descend(&next, depth - 1, queue));
            }
        }
    }
}

/// Queues the position after each move.
struct Expand<'a>(&'a Board, &'a mut Queue);

impl Job for Expand<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) {
        let Self(board, queue) = self;
        let mut plan = Plan::new(kernel, board, Selection::ALL);
        let castles = core::mem::take(&mut plan.castles);
        let en_passant_sources = core::mem::take(&mut plan.en_passant_sources);
        let mut moves = MoveList::default();
        kernel.write(Expect::Steady, &plan, &mut moves);

        for rook in Bitboard(castles) {
            queue.push(kernel, &board.play(Move::new(board.king(), rook)));
        }
        for from in Bitboard(en_passant_sources) {
            queue.push(kernel, &board.play(Move::new(from, Square::wrapping(board.passed.into()))));
        }
        // The lanes know nothing of en passant.
        let two_steps = 2 * board.side.forward();
        let beside_their_pawns = sideways(board.men.pawns() & board.them());
        for from in
            Bitboard(plan.pawn_sources[1] & beside_their_pawns.rotate_right(two_steps as u32))
        {
            let next = board.carry(Move::new(from, Square::wrapping(from.index() + two_steps)));
            queue.total += u64::from(next.en_passant_sources().count_ones());
        }

        let mut left = moves.len();
        moves.0.extend([Move::new(Square::A1, Square::A1); LANES - 1]);
        for eight in moves.as_chunks().0 {
            queue.write_eight(board, eight);
            queue.grow(kernel, left.min(LANES));
            left = left.wrapping_sub(LANES);
        }
    }
}

/// Adds the moves of the first [`BATCH`] positions to the total.
struct CountBatch<'a>(&'a mut Queue);

impl Job for CountBatch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, _: K) {
        let Self(queue) = self;
        let [low, middle, high, ..] = &queue.words;
        let mut others = 0;
        for at in 0..BATCH {
            let men = Men([low[at], middle[at], high[at]]);
            others |= men.diagonal() | men.knights();
        }
        // As constants, these leave out half of the work in many endings, and fix the pawns' shifts.
        queue.total += match (queue.side, others == 0) {
            (Side::White, false) => count_batch(Side::White, false, queue),
            (Side::Black, false) => count_batch(Side::Black, false, queue),
            (Side::White, true) => count_batch(Side::White, true, queue),
            (Side::Black, true) => count_batch(Side::Black, true, queue),
        };
    }
}

#[inline(always)]
fn count_batch(side: Side, has_only_rooks: bool, queue: &Queue) -> u64 {
    let [low, middle, high, us, rights] = &queue.words;
    let mut total = 0;
    for at in 0..BATCH {
        let men = Men([low[at], middle[at], high[at]]);
        let lane = Lane { men, us: us[at], rights: rights[at], side, has_only_rooks };
        total += lane.count(&queue.castling);
    }
    total
}
