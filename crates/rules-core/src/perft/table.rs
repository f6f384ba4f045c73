//! The table of a hashed count.
//!
//! It keeps whole positions and compares them, so no collision of keys can give a wrong count.
//! Entries are written in a ring, which touches memory in order and only as it is needed. A small
//! index of hints leads from a key to the entry that was last written for it. A hint may be stale
//! or lost, since the comparison decides, and so the index needs no lock.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::prefetch::prefetch;
use crate::GameState;
use crate::rules::key::mix;

/// A hint holds an entry's place in its ring in this many bits, and above them bits of its hash.
const PLACE_BITS: u32 = 20;
const PLACE_MASK: u32 = (1 << PLACE_BITS) - 1;

/// Each ring has its own lock. With this many, threads seldom wait for each other.
const MIN_RINGS: usize = 16;

/// In a full ring, the shallowest of this many entries gives way.
const CANDIDATES: usize = 4;

struct Entry<P> {
    position: P,
    depth: u32,
    count: u64,
}

/// The latest hints for the hashes that share it, the newest first. There is one for each entry.
#[derive(Default)]
#[repr(align(16))]
struct Bucket([AtomicU32; 4]);

// Aligned so that two locks do not share a cache line.
#[repr(align(64))]
struct Ring<P> {
    entries: Vec<Entry<P>>,
    /// Once the ring is full, where to look for an entry to replace.
    oldest: usize,
}

pub(super) struct CountTable<P> {
    /// One half for even depths and one for odd, so that the flood of entries from the shallowest
    /// depth does not wash out the next.
    index: [Vec<Bucket>; 2],
    rings: Vec<Mutex<Ring<P>>>,
    /// The address of each ring's entries, which never move, for prefetching without the lock.
    ring_starts: Vec<usize>,
    ring_size: usize,
}

/// Where a position and a depth belong in a table.
#[derive(Clone, Copy)]
pub(super) struct Address {
    half: usize,
    bucket: usize,
    ring: usize,
    /// Never 0, which is what an unused hint holds.
    tag: u32,
}

/// Lemire's reduction of a hash to `0..bound`, by its high bits.
fn reduce(hash: u64, bound: usize) -> usize {
    ((u128::from(hash) * bound as u128) >> 64) as usize
}

fn reserve<T>(capacity: usize) -> Result<Vec<T>, TryReserveError> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

impl<P: GameState> CountTable<P> {
    /// A table of at most `bytes`, or `None` if that has no room for two entries.
    pub(super) fn new(bytes: usize) -> Result<Option<Self>, TryReserveError> {
        let entries = bytes / (size_of::<Entry<P>>() + size_of::<Bucket>());
        if entries < 2 {
            return Ok(None);
        }
        // Asking for all of it at once makes the system refuse what it would grant piecemeal.
        Vec::<u8>::new().try_reserve_exact(bytes)?;

        let ring_count = entries.div_ceil(1 << PLACE_BITS).max(MIN_RINGS).min(entries);
        let ring_size = entries / ring_count;
        let mut rings = Vec::new();
        let mut ring_starts = Vec::new();
        for _ in 0..ring_count {
            let entries = reserve::<Entry<P>>(ring_size)?;
            ring_starts.push(entries.as_ptr().addr());
            rings.push(Mutex::new(Ring { entries, oldest: 0 }));
        }
        let mut index = [reserve(entries / 2)?, reserve(entries / 2)?];
        for half in &mut index {
            half.resize_with(entries / 2, Bucket::default);
        }
        Ok(Some(Self { index, rings, ring_starts, ring_size }))
    }

    #[inline]
    pub(super) fn address(&self, position: &P, depth: u32) -> Address {
        let hash = mix(position.key() ^ mix(depth.into()));
        Address {
            half: depth as usize % 2,
            bucket: reduce(hash, self.index[0].len()),
            ring: reduce(hash << 32, self.rings.len()),
            tag: ((hash as u32) << PLACE_BITS).max(1 << PLACE_BITS),
        }
    }

    /// Starts fetching what [`prefetch_entry`](Self::prefetch_entry) reads.
    #[inline]
    pub(super) fn prefetch_hint(&self, address: Address) {
        prefetch::<AtomicU32>(self.hints(address).as_ptr().addr());
    }

    /// Starts fetching the entry that [`find`](Self::find) would compare.
    #[inline]
    pub(super) fn prefetch_entry(&self, address: Address) {
        if let Some(place) = self.hinted_place(address) {
            self.prefetch_place(address.ring, place);
        }
    }

    #[inline]
    fn prefetch_place(&self, ring: usize, place: usize) {
        prefetch::<Entry<P>>(self.ring_starts[ring] + place * size_of::<Entry<P>>());
    }

    #[inline]
    fn hints(&self, address: Address) -> &[AtomicU32; 4] {
        &self.index[address.half][address.bucket].0
    }

    #[inline]
    fn hinted_place(&self, address: Address) -> Option<usize> {
        let mut hints = self.hints(address).iter().map(|hint| hint.load(Ordering::Relaxed));
        let hint = hints.find(|hint| hint & !PLACE_MASK == address.tag)?;
        Some((hint & PLACE_MASK) as usize)
    }

    /// The count at `depth` of a stored position that `is_same` accepts.
    #[inline]
    pub(super) fn find(
        &self,
        address: Address,
        depth: u32,
        is_same: impl Fn(&P) -> bool,
    ) -> Option<u64> {
        let place = self.hinted_place(address)?;
        let ring = self.lock(address);
        let entry = ring.entries.get(place)?;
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
        drop(ring);

        let mut newer = address.tag | place as u32;
        for hint in self.hints(address) {
            let older = hint.load(Ordering::Relaxed);
            hint.store(newer, Ordering::Relaxed);
            newer = older;
        }
        self.prefetch_place(address.ring, place + CANDIDATES + 1);
    }

    /// A panic under the lock leaves every entry whole, so poisoning means nothing here.
    #[inline]
    fn lock(&self, address: Address) -> MutexGuard<'_, Ring<P>> {
        self.rings[address.ring].lock().unwrap_or_else(PoisonError::into_inner)
    }
}
