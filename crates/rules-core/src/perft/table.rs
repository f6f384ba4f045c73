//! The table of a hashed count.
//!
//! It keeps whole positions and compares them, so no collision of keys can give a wrong count.
//! Entries are written in a ring, which touches memory in order and only as it is needed. A small
//! index leads from a key to the entry that was last written for it. The index may be stale, since
//! the comparison decides, and so it needs no lock.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::GameState;
use crate::key::mix;

/// With fewer, too many entries would lose their place in the index to another.
const HINTS_PER_ENTRY: usize = 4;

/// A hint holds an entry's place in its ring in this many bits, and above them bits of its hash.
const PLACE_BITS: u32 = 20;
const PLACE_MASK: u32 = (1 << PLACE_BITS) - 1;

/// Each ring has its own lock. With this many, threads seldom wait for each other.
const MIN_RINGS: usize = 32;

/// In a full ring, the shallowest of this many entries gives way.
const CANDIDATES: usize = 4;

struct Entry<P> {
    position: P,
    depth: u32,
    count: u64,
}

// Aligned so that two locks do not share a cache line.
#[repr(align(64))]
struct Ring<P> {
    entries: Vec<Entry<P>>,
    /// Once the ring is full, where to look for an entry to replace.
    oldest: usize,
}

pub(super) struct Table<P> {
    hints: Vec<AtomicU32>,
    rings: Vec<Mutex<Ring<P>>>,
    ring_size: usize,
}

/// Where a position and a depth belong in a table.
#[derive(Clone, Copy)]
pub(super) struct Address {
    hint: usize,
    ring: usize,
    /// Never 0, which is what an unused hint holds.
    tag: u32,
}

/// Lemire's reduction of a hash to `0..bound`, by its high bits.
fn reduce(hash: u64, bound: usize) -> usize {
    ((u128::from(hash) * bound as u128) >> 64) as usize
}

impl<P: GameState> Table<P> {
    /// A table of at most `bytes`, or `None` if that has no room for an entry.
    pub(super) fn new(bytes: usize) -> Result<Option<Self>, TryReserveError> {
        let entries = bytes / (size_of::<Entry<P>>() + HINTS_PER_ENTRY * size_of::<u32>());
        if entries == 0 {
            return Ok(None);
        }
        // Asking for all of it at once makes the system refuse what it would grant piecemeal.
        Vec::<u8>::new().try_reserve_exact(bytes)?;

        let ring_count = entries.div_ceil(1 << PLACE_BITS).max(MIN_RINGS).min(entries);
        let ring_size = entries / ring_count;
        let mut rings = Vec::new();
        for _ in 0..ring_count {
            let mut entries = Vec::new();
            entries.try_reserve_exact(ring_size)?;
            rings.push(Mutex::new(Ring { entries, oldest: 0 }));
        }
        let mut hints = Vec::new();
        hints.try_reserve_exact(entries * HINTS_PER_ENTRY)?;
        hints.resize_with(entries * HINTS_PER_ENTRY, AtomicU32::default);
        Ok(Some(Self { hints, rings, ring_size }))
    }

    #[inline]
    pub(super) fn address(&self, position: &P, depth: u32) -> Address {
        let hash = mix(position.key() ^ mix(depth.into()));
        Address {
            hint: reduce(hash, self.hints.len()),
            ring: reduce(hash << 32, self.rings.len()),
            tag: ((hash as u32) << PLACE_BITS).max(1 << PLACE_BITS),
        }
    }

    /// Reads the index, so that a later look-up finds it in the cache. Several of these in a row
    /// wait for memory together.
    #[inline]
    pub(super) fn warm(&self, address: Address) {
        core::hint::black_box(self.hints[address.hint].load(Ordering::Relaxed));
    }

    /// The count at `depth` of a stored position that `is_same` accepts.
    #[inline]
    pub(super) fn find(
        &self,
        address: Address,
        depth: u32,
        is_same: impl Fn(&P) -> bool,
    ) -> Option<u64> {
        let hint = self.hints[address.hint].load(Ordering::Relaxed);
        if hint & !PLACE_MASK != address.tag {
            return None;
        }
        let ring = self.lock(address);
        let entry = ring.entries.get((hint & PLACE_MASK) as usize)?;
        if entry.depth == depth && is_same(&entry.position) { Some(entry.count) } else { None }
    }

    #[inline]
    pub(super) fn store(&self, address: Address, position: &P, depth: u32, count: u64) {
        let entry = Entry { position: position.clone(), depth, count };
        let mut ring = self.lock(address);
        let mut place = ring.entries.len();
        if place < self.ring_size {
            ring.entries.push(entry);
        } else {
            let candidates = ring.oldest..(ring.oldest + CANDIDATES).min(self.ring_size);
            place = candidates.min_by_key(|&at| ring.entries[at].depth).unwrap_or(0);
            ring.entries[place] = entry;
            ring.oldest = (place + 1) % self.ring_size;
        }
        self.hints[address.hint].store(address.tag | place as u32, Ordering::Relaxed);
    }

    /// A panic under the lock leaves every entry whole, so poisoning means nothing here.
    #[inline]
    fn lock(&self, address: Address) -> MutexGuard<'_, Ring<P>> {
        self.rings[address.ring].lock().unwrap_or_else(PoisonError::into_inner)
    }
}
