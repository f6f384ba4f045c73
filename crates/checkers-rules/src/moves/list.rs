//! Lists of moves.

use alloc::vec::Vec;

use core::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use crate::Move;

/// Room for every step of twelve kings.
const INLINE: usize = 48;

/// A list of moves, used as a slice. It allocates only beyond 48 moves, which takes a composed
/// position.
#[derive(Clone, Default)]
pub struct MoveList {
    inline: ArrayVec<Move, INLINE>,
    /// Empty, or else the whole list.
    spilled: Vec<Move>,
}

impl MoveList {
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.inline.clear();
        self.spilled.clear();
    }

    #[inline]
    pub(crate) fn push(&mut self, mv: Move) {
        if self.inline.try_push(mv).is_err() {
            self.spill(mv);
        }
    }

    #[cold]
    fn spill(&mut self, mv: Move) {
        if self.spilled.is_empty() {
            self.spilled.extend_from_slice(&self.inline);
        }
        self.spilled.push(mv);
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        if self.spilled.is_empty() { &self.inline } else { &self.spilled }
    }
}

impl DerefMut for MoveList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        if self.spilled.is_empty() { &mut self.inline } else { &mut self.spilled }
    }
}

impl FromIterator<Move> for MoveList {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        let mut list = Self::default();
        for mv in moves {
            list.push(mv);
        }
        list
    }
}

rules_core::support::move_list!(MoveList, Move, IntoIter);
