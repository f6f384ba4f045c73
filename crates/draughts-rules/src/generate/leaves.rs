//! Counting the moves of many boards at once, one to each lane of a vector.
//!
//! Steps and [short captures](super::short) are all counted without a branch, and the right count is
//! picked afterwards. The few boards that need a search are then counted one by one.

use super::field::Field;
use super::grid::Grid;
use crate::Side;
use crate::board::Board;
use crate::rules::RuleSet;
use crate::set::Set;

const BATCH: usize = 32;

/// The moves counted so far, and boards without kings whose moves are still to be counted.
pub(super) struct Leaves<S> {
    pub(super) total: u64,
    us: [S; BATCH],
    them: [S; BATCH],
    waiting: usize,
}

impl<S: Set> Leaves<S> {
    pub(super) const fn new() -> Self {
        Self { total: 0, us: [S::EMPTY; BATCH], them: [S::EMPTY; BATCH], waiting: 0 }
    }

    /// Returns whether the batch is now full, and must be [counted](Self::count).
    #[inline(always)]
    pub(super) fn push(&mut self, board: &Board<S>) -> bool {
        self.us[self.waiting % BATCH] = board.us;
        self.them[self.waiting % BATCH] = board.them;
        self.waiting += 1;
        self.waiting == BATCH
    }

    #[inline(always)]
    fn board(&self, at: usize) -> Board<S> {
        Board { us: self.us[at % BATCH], them: self.them[at % BATCH], ..Board::EMPTY }
    }

    /// Adds the moves of the waiting boards, in which `side` is to move.
    #[inline(always)]
    pub(super) fn count<G: Grid<Set = S>>(&mut self, table: &'static RuleSet, side: Side) {
        self.us[self.waiting..].fill(S::EMPTY);
        let mut total = 0;
        let mut unsettled = 0_u64;
        for at in 0..BATCH {
            let board = self.board(at);
            let field = Field::<G>::new(table, &board, side);
            let steps = field.count_steps();
            let first = field.first_jumps();
            let (second_jumps, is_plain) = field.count_second_jumps(&first);
            let short = if first.count == 0 { steps } else { first.count };
            let longer = if is_plain { second_jumps } else { 0 };
            total += if first.are_whole() { short } else { longer };
            unsettled |= u64::from(!first.are_whole() & !is_plain) << at;
        }
        for at in unsettled.members() {
            let board = self.board(at.into());
            let field = Field::<G>::new(table, &board, side);
            total += field.count_by_search(field.capturers());
        }
        self.total += total;
        self.waiting = 0;
    }
}
