//! The positions that a game has passed through, with repetition counted in constant time.

use alloc::vec::Vec;

use hashbrown::HashTable;

use crate::GameState;
use crate::key::mix;

#[derive(Clone, Debug)]
struct Visit<P> {
    position: P,
    hash: u64,
    occurrences: u32,
    /// The last earlier visit to the same position.
    previous: Option<usize>,
}

/// Never empty: the start position stays.
#[derive(Clone, Debug)]
pub(super) struct Trail<P> {
    visits: Vec<Visit<P>>,
    /// For each distinct position, the index of its latest visit.
    latest: HashTable<usize>,
}

impl<P: GameState> Trail<P> {
    pub(super) fn new(start: P) -> Self {
        let mut trail = Self { visits: Vec::new(), latest: HashTable::new() };
        trail.push(start);
        trail
    }

    pub(super) fn len(&self) -> usize {
        self.visits.len()
    }

    pub(super) fn get(&self, index: usize) -> &P {
        &self.visits[index].position
    }

    pub(super) fn last(&self) -> &P {
        self.get(self.len() - 1)
    }

    pub(super) fn occurrences(&self) -> u32 {
        self.visits[self.len() - 1].occurrences
    }

    pub(super) fn push(&mut self, position: P) {
        // A game's key may be its packed board, which would crowd the table's buckets.
        let hash = mix(position.key());
        let (visits, index) = (&self.visits, self.visits.len());
        let same = |&at: &usize| visits[at].hash == hash && position.repeats(&visits[at].position);
        let previous = self.latest.find_mut(hash, same).map(|at| core::mem::replace(at, index));
        let occurrences = previous.map_or(1, |at| visits[at].occurrences.saturating_add(1));
        self.visits.push(Visit { position, hash, occurrences, previous });
        if previous.is_none() {
            self.latest.insert_unique(hash, index, |&at| self.visits[at].hash);
        }
    }

    pub(super) fn truncate(&mut self, len: usize) {
        for (offset, visit) in self.visits.drain(len..).enumerate().rev() {
            if let Ok(mut entry) = self.latest.find_entry(visit.hash, |&at| at == len + offset) {
                match visit.previous {
                    Some(previous) => *entry.get_mut() = previous,
                    None => drop(entry.remove()),
                }
            }
        }
    }
}
