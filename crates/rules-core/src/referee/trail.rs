//! The positions that a game has passed through, with repetition counted in constant time.

use alloc::vec::Vec;

use hashbrown::HashTable;

use crate::GameState;
use crate::rules::key::mix;

/// Pushes an item, and grows a full list by an eighth where `Vec` would double it. A host keeps
/// thousands of games, and their spare room would count for as much as their contents.
pub(super) fn push_sparingly<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(1 + list.len() / 8);
    }
    list.push(item);
}

/// Never empty: the start position stays.
#[derive(Clone, Debug)]
pub(super) struct Trail<P> {
    positions: Vec<P>,
    repetitions: Repetitions,
}

impl<P: GameState> Trail<P> {
    pub(super) fn new(start: P) -> Self {
        let mut trail = Self { positions: Vec::new(), repetitions: Repetitions::default() };
        trail.push(start);
        trail
    }

    pub(super) fn len(&self) -> usize {
        self.positions.len()
    }

    pub(super) fn get(&self, index: usize) -> &P {
        &self.positions[index]
    }

    pub(super) fn last(&self) -> &P {
        self.get(self.len() - 1)
    }

    pub(super) fn occurrences(&self) -> u32 {
        self.repetitions.visits[self.len() - 1].occurrences
    }

    pub(super) fn push(&mut self, position: P) {
        self.repetitions.push(position.key(), &|index| position.repeats(&self.positions[index]));
        push_sparingly(&mut self.positions, position);
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.positions.truncate(len);
        self.repetitions.truncate(len);
    }
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    hash: u64,
    occurrences: u32,
    /// The last earlier visit to the same position. It means nothing at the first occurrence.
    previous: u32,
}

#[derive(Clone, Debug, Default)]
struct Repetitions {
    /// One for each position of the trail.
    visits: Vec<Visit>,
    /// For each distinct position, the index of its latest visit.
    latest: HashTable<u32>,
}

impl Repetitions {
    /// `repeats` says whether the new position repeats the one at an index.
    fn push(&mut self, key: u64, repeats: &dyn Fn(usize) -> bool) {
        // A game's key may be its packed board, which would crowd the table's buckets.
        let hash = mix(key);
        let index = u32::try_from(self.visits.len()).expect("a game has fewer than 2^32 positions");
        let is_same = |&at: &u32| self.visits[at as usize].hash == hash && repeats(at as usize);
        if let Some(latest) = self.latest.find_mut(hash, is_same) {
            let previous = core::mem::replace(latest, index);
            let occurrences = self.visits[previous as usize].occurrences + 1;
            push_sparingly(&mut self.visits, Visit { hash, occurrences, previous });
        } else {
            push_sparingly(&mut self.visits, Visit { hash, occurrences: 1, previous: 0 });
            self.latest.insert_unique(hash, index, |&at| self.visits[at as usize].hash);
        }
    }

    fn truncate(&mut self, len: usize) {
        for (offset, visit) in self.visits.drain(len..).enumerate().rev() {
            let is_this_visit = |&at: &u32| at as usize == len + offset;
            let Ok(mut entry) = self.latest.find_entry(visit.hash, is_this_visit) else { continue };
            if visit.occurrences > 1 {
                *entry.get_mut() = visit.previous;
            } else {
                entry.remove();
            }
        }
    }
}
