//! The pieces alone, and what a move does to them.

use crate::square::{BOARD, BOTTOM_ROW, TOP_ROW};

/// The pieces, as the side to move sees them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub(crate) us: u64,
    pub(crate) them: u64,
    pub(crate) kings: u64,
}

impl Board {
    #[inline(always)]
    pub(crate) const fn empty(self) -> u64 {
        BOARD ^ (self.us | self.them)
    }

    /// The board after a move, as the other side sees it.
    #[inline(always)]
    pub(crate) const fn play(self, from: u64, to: u64, victims: u64) -> Self {
        // A man cannot reach its own back row, so whatever ends on either one is a king.
        let crowning = if self.kings & from != 0 { BOARD } else { TOP_ROW | BOTTOM_ROW };
        let other_kings = self.kings & !(from | victims);
        Self {
            us: self.them & !victims,
            them: self.us ^ from ^ to,
            kings: other_kings | (to & crowning),
        }
    }
}
