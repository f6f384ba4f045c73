//! Lists of moves and of boards.

use alloc::vec::{self, Vec};
use core::ops::{Deref, DerefMut};

use crate::generate::SPARE_SLOTS;
use crate::{Board, Move};

/// Room for every play of most rolls, so that a new list is seldom filled twice.
const FIRST_SIZE: usize = 64;

/// A vector whose spare room stays initialised, so the generator can write to a plain slice.
#[derive(Clone)]
pub(crate) struct Slots<T> {
    slots: Vec<T>,
    len: usize,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), len: 0 }
    }
}

impl<T: Copy> Slots<T> {
    /// `fill` writes the items that fit and returns how many there are in all.
    #[inline]
    pub(crate) fn refill(&mut self, blank: T, fill: impl Fn(&mut [T]) -> usize) {
        if self.slots.len() < FIRST_SIZE {
            self.grow(FIRST_SIZE, blank);
        }
        self.len = fill(&mut self.slots);
        if self.len + SPARE_SLOTS > self.slots.len() {
            self.grow((self.len + SPARE_SLOTS).next_power_of_two(), blank);
            fill(&mut self.slots);
        }
    }

    #[cold]
    fn grow(&mut self, size: usize, blank: T) {
        self.slots.resize(size, blank);
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub(crate) fn extend(&mut self, items: impl IntoIterator<Item = T>) {
        for item in items {
            match self.slots.get_mut(self.len) {
                Some(slot) => *slot = item,
                None => self.slots.push(item),
            }
            self.len += 1;
        }
    }
}

macro_rules! list {
    ($(#[$doc:meta])* $name:ident of $item:ty) => {
        $(#[$doc])*
        #[derive(Clone, Default)]
        pub struct $name(pub(crate) Slots<$item>);

        impl Deref for $name {
            type Target = [$item];

            #[inline]
            fn deref(&self) -> &[$item] {
                &self.0.slots[..self.0.len]
            }
        }

        impl DerefMut for $name {
            #[inline]
            fn deref_mut(&mut self) -> &mut [$item] {
                &mut self.0.slots[..self.0.len]
            }
        }

        rules_core::support::move_list!($name, $item);

        impl IntoIterator for $name {
            type Item = $item;
            type IntoIter = IntoIter<$item>;

            #[inline]
            fn into_iter(mut self) -> Self::IntoIter {
                self.0.slots.truncate(self.0.len);
                IntoIter(self.0.slots.into_iter())
            }
        }
    };
}

list! {
    /// A list of moves, used as a slice.
    ///
    /// A roll can have over two thousand plays, so the list is on the heap. Reuse one to avoid
    /// allocation.
    MoveList of Move
}

list! {
    /// The boards that a roll can lead to, used as a slice. Reuse one to avoid allocation.
    BoardList of Board
}

/// The items of a [`MoveList`] or a [`BoardList`], by value.
#[derive(Clone, Debug)]
pub struct IntoIter<T = Move>(vec::IntoIter<T>);

impl<T> Iterator for IntoIter<T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.0.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<T> ExactSizeIterator for IntoIter<T> {}
