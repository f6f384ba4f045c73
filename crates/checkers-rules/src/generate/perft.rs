//! Counting move sequences.
//!
//! Whether a leaf has a jump is a branch that no processor predicts. So the boards one ply from the
//! end are gathered in batches and counted without branches, and only the few in which a jump has a
//! second hop are searched.

use crate::Side;
use crate::board::Board;

const BATCH: usize = 512;

/// The board has this many pairs of neighbours, and a pair allows one step at most.
const MAX_STEPS: usize = 49;

/// Boards that wait to be counted. All have the same side to move.
pub(super) struct Leaves {
    us: [u64; BATCH],
    them: [u64; BATCH],
    kings: [u64; BATCH],
    len: usize,
    total: u64,
}

impl Leaves {
    #[inline(always)]
    fn board(&self, at: usize) -> Board {
        Board { us: self.us[at], them: self.them[at], kings: self.kings[at] }
    }

    #[inline(always)]
    fn set(&mut self, at: usize, board: Board) {
        let at = at % BATCH;
        self.us[at] = board.us;
        self.them[at] = board.them;
        self.kings[at] = board.kings;
    }

    #[inline(always)]
    fn count_as(&mut self, side: Side, optional: bool) {
        let len = self.len.min(BATCH);
        let mut total = 0;
        for start in (0..len).step_by(64) {
            // One bit for each of these 64 boards in which a jump has a second hop.
            let mut longer = 0_u64;
            for at in start..len.min(start + 64) {
                let (count, second_hops) = self.board(at).count_short(side, optional);
                total += if second_hops == 0 { count } else { 0 };
                longer |= u64::from(second_hops != 0) << (at - start);
            }
            while longer != 0 {
                total += self.board(start + longer.trailing_zeros() as usize).count(side, optional);
                longer &= longer - 1;
            }
        }
        self.len = 0;
        self.total += total;
    }

    /// Counts the waiting boards and forgets them.
    #[inline(always)]
    pub(super) fn count<const OPTIONAL: bool>(&mut self, side: Side) {
        match side {
            Side::Black => self.count_as(Side::Black, OPTIONAL),
            Side::White => self.count_as(Side::White, OPTIONAL),
        }
    }
}

/// The two functions of the search that are not inlined, compiled for one kind of processor.
pub(super) trait Kernel: Copy {
    /// Calls [`descend`].
    fn descend<const OPTIONAL: bool>(self, board: &Board, side: Side, depth: u32, to: &mut Leaves);
    /// Calls [`Leaves::count`].
    fn count<const OPTIONAL: bool>(self, leaves: &mut Leaves, side: Side);
}

/// Adds the boards one move after `board`, and leaves room for [`MAX_STEPS`] more.
#[inline(always)]
fn gather<const OPTIONAL: bool>(kernel: impl Kernel, board: Board, side: Side, to: &mut Leaves) {
    let can_jump = board.can_jump(side);
    if can_jump {
        board.each_jump(
            side,
            #[inline(always)]
            |found| {
                to.set(to.len, board.play(found.from, found.to, found.victims));
                to.len += 1;
                if to.len > BATCH - MAX_STEPS {
                    kernel.count::<OPTIONAL>(to, side.opponent());
                }
            },
        );
    }
    if OPTIONAL || !can_jump {
        let mut len = to.len;
        board.each_step(side, |found| {
            to.set(len, board.play(found.from, found.to, 0));
            len += 1;
        });
        to.len = len;
        if len > BATCH - MAX_STEPS {
            kernel.count::<OPTIONAL>(to, side.opponent());
        }
    }
}

/// Gathers the leaves under `board`. `depth` is at least 2.
#[inline(always)]
pub(super) fn descend<const OPTIONAL: bool>(
    kernel: impl Kernel,
    board: Board,
    side: Side,
    depth: u32,
    to: &mut Leaves,
) {
    // With the side a constant, the masks for men and kings fold away.
    match (depth, side) {
        (2, Side::Black) => gather::<OPTIONAL>(kernel, board, Side::Black, to),
        (2, Side::White) => gather::<OPTIONAL>(kernel, board, Side::White, to),
        _ => board.each_move(
            side,
            OPTIONAL,
            #[inline(always)]
            |found| {
                let next = board.play(found.from, found.to, found.victims);
                kernel.descend::<OPTIONAL>(&next, side.opponent(), depth - 1, to);
            },
        ),
    }
}

pub(super) fn run<const OPTIONAL: bool>(
    kernel: impl Kernel,
    board: Board,
    side: Side,
    depth: u32,
) -> u64 {
    match depth {
        0 => 1,
        1 => board.count(side, OPTIONAL),
        _ => {
            let blank = [0; BATCH];
            let mut leaves = Leaves { us: blank, them: blank, kings: blank, len: 0, total: 0 };
            kernel.descend::<OPTIONAL>(&board, side, depth, &mut leaves);
            let last = if depth.is_multiple_of(2) { side.opponent() } else { side };
            kernel.count::<OPTIONAL>(&mut leaves, last);
            leaves.total
        }
    }
}
