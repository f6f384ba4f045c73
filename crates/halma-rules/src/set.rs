//! Sets of cells.
//!
//! A hop moves a piece an even distance along both axes, so it keeps the parity of both
//! coordinates. That splits every board into four classes, each of which fits a `u64` with rows of
//! eight bits. A hop is then a constant shift within a class, and a step leads to another class.

use core::ops::{BitAnd, BitOr, Not};

/// Where a cell is kept: its class times 64, plus its bit.
pub(crate) type Slot = u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CellSet(pub(crate) [u64; 4]);

impl CellSet {
    pub(crate) const EMPTY: Self = Self([0; 4]);

    #[inline(always)]
    pub(crate) const fn contains(&self, slot: Slot) -> bool {
        (self.0[slot as usize / 64] >> (slot % 64)) & 1 == 1
    }

    #[inline(always)]
    pub(crate) const fn toggle(&mut self, slot: Slot) {
        self.0[slot as usize / 64] ^= 1 << (slot % 64);
    }

    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        (self.0[0] | self.0[1] | self.0[2] | self.0[3]) == 0
    }

    #[inline(always)]
    pub(crate) const fn len(self) -> usize {
        let [a, b, c, d] = self.0;
        (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()) as usize
    }

    /// The set whose word for each class is `word(class)`.
    #[inline(always)]
    pub(crate) fn by_class(word: impl Fn(usize) -> u64) -> Self {
        Self([word(0), word(1), word(2), word(3)])
    }

    #[inline(always)]
    pub(crate) fn lowest_of_each_class(self) -> Self {
        Self::by_class(|class| self.0[class] & self.0[class].wrapping_neg())
    }

    /// Removes and returns the lowest member.
    #[inline(always)]
    pub(crate) const fn pop(&mut self) -> Option<Slot> {
        let mut class = 0;
        while class < 4 {
            let word = self.0[class];
            if word != 0 {
                self.0[class] = word & (word - 1);
                return Some(class as u8 * 64 + word.trailing_zeros() as u8);
            }
            class += 1;
        }
        None
    }

    #[inline(always)]
    pub(crate) fn slots(mut self) -> impl Iterator<Item = Slot> + Clone {
        core::iter::from_fn(move || self.pop())
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::by_class(|class| self.0[class] & other.0[class])
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::by_class(|class| self.0[class] | other.0[class])
    }
}

impl Not for CellSet {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::by_class(|class| !self.0[class])
    }
}
