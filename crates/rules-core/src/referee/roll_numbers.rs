//! The numbers of a game's rolls.
//!
//! A roll is numbered by how many the game has ever thrown, so a roll that was undone keeps its
//! number to itself and the next one is new. Only the places where the numbers jump are kept.

use alloc::vec::Vec;

/// Each jump is a roll's place among the rolls of the log, and its number. Places and numbers rise.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub(crate) struct RollNumbers {
    pub(crate) jumps: Vec<(u64, u64)>,
}

impl RollNumbers {
    /// The number of the roll at this place in the log.
    pub(crate) fn at(&self, place: u64) -> u64 {
        let earlier = self.jumps.partition_point(|&(from, _)| from <= place);
        match self.jumps[..earlier].last() {
            Some(&(from, number)) => number.saturating_add(place.saturating_sub(from)),
            None => place,
        }
    }

    /// Forgets the rolls from `place` on, and gives the next one there this number.
    pub(super) fn resume(&mut self, place: u64, number: u64) {
        self.jumps.truncate(self.jumps.partition_point(|&(from, _)| from < place));
        if self.at(place) != number {
            self.jumps.push((place, number));
        }
    }

    /// Whether a log of this many rolls can have these numbers, none of them twice.
    pub(super) fn fit(&self, rolls: u64) -> bool {
        let mut first_free_place = 0;
        let mut skipped = 0;
        for &(place, number) in &self.jumps {
            if !(first_free_place..=rolls).contains(&place)
                || number <= place.saturating_add(skipped)
            {
                return false;
            }
            first_free_place = place + 1;
            skipped = number - place;
        }
        // The last stream of a key is for the start position.
        skipped < u64::MAX / 2
    }
}
