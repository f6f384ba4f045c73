//! The transposition table. It is indexed by Fibonacci hashing, since a game's keys need not be mixed.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// The size of a slot on 64-bit targets. All targets count with it, so that they search alike.
const SLOT_BYTES: usize = 24;

/// How a stored value relates to the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Exact,
    AtLeast,
    AtMost,
    /// Only the move is of use.
    Unknown,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) value: i64,
    /// The best move's index among the legal moves.
    pub(super) best: u16,
    pub(super) depth: u8,
    pub(super) bound: Bound,
}

impl Entry {
    /// The depth of a value that rests on finished games alone.
    pub(super) const SOLVED: u8 = u8::MAX;

    /// Whether this makes it needless to search to `depth` between the two values.
    pub(super) fn settles(&self, depth: u8, alpha: i64, beta: i64) -> bool {
        let is_decisive = match self.bound {
            Bound::Exact => true,
            Bound::AtLeast => self.value >= beta,
            Bound::AtMost => self.value <= alpha,
            Bound::Unknown => false,
        };
        is_decisive && self.depth >= depth
    }
}

#[derive(Clone, Copy)]
struct Slot {
    key: u64,
    value: i64,
    /// The number of the search that wrote it. Slots of other searches count as empty.
    search: u32,
    best: u16,
    depth: u8,
    bound: Bound,
}

const EMPTY: Slot = Slot { key: 0, value: 0, search: 0, best: 0, depth: 0, bound: Bound::Unknown };

#[derive(Clone)]
pub(super) struct Transpositions {
    slots: Vec<Slot>,
    search: u32,
}

impl Transpositions {
    pub(super) const fn new() -> Self {
        Self { slots: Vec::new(), search: 0 }
    }

    /// Empties the table and sizes it for a search of `nodes` positions.
    pub(super) fn prepare(&mut self, max_bytes: usize, nodes: u64) {
        let len = nodes.min((max_bytes / SLOT_BYTES) as u64).max(1) as usize;
        if len != self.slots.len() || self.search == u32::MAX {
            self.slots = vec![EMPTY; len];
            self.search = 0;
        }
        self.search += 1;
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        let hash = key.wrapping_mul(GOLDEN_RATIO);
        ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        let slot = &self.slots[self.index(key)];
        if slot.search != self.search || slot.key != key {
            return None;
        }
        Some(Entry { value: slot.value, best: slot.best, depth: slot.depth, bound: slot.bound })
    }

    #[inline]
    pub(super) fn insert(&mut self, key: u64, Entry { value, best, depth, bound }: Entry) {
        let index = self.index(key);
        self.slots[index] = Slot { key, value, search: self.search, best, depth, bound };
    }
}

impl fmt::Debug for Transpositions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Transpositions").field("slots", &self.slots.len()).finish_non_exhaustive()
    }
}
