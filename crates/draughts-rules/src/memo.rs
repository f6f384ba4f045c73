//! Keeping the search for a route from doing its work twice.
//!
//! Routes multiply much faster than the states that they lead to. A search that grows long therefore
//! starts to remember its states.

use hashbrown::HashTable;
use rules_core::support::mix;

use crate::geometry::Bit;

/// How many jumps are followed before states are remembered. Real games stay far below.
const FORGETFUL_JUMPS: u32 = 512;

/// A capture under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State<S> {
    pub(crate) victims: S,
    pub(crate) score: u32,
    /// Where the piece has landed, or the first square on which it may have.
    pub(crate) at: Bit,
    /// The way that it has just jumped, where that matters. Otherwise 0.
    pub(crate) direction: i8,
}

impl State<u128> {
    fn mixed(&self) -> u64 {
        let victims = self.victims;
        let place = u64::from(self.at) | (u64::from(self.direction as u8) << 8);
        mix(mix(victims as u64) ^ (victims >> 64) as u64 ^ (place << 32))
    }
}

pub(crate) struct Memo {
    jumps: u32,
    seen: HashTable<State<u128>>,
}

impl Memo {
    pub(crate) const fn new() -> Self {
        Self { jumps: 0, seen: HashTable::new() }
    }

    /// Whether `state` is to be searched. It may be true again for the same state, but not for long.
    pub(crate) fn is_new(&mut self, state: State<u128>) -> bool {
        if self.jumps < FORGETFUL_JUMPS {
            self.jumps += 1;
            return true;
        }
        self.remember(state)
    }

    #[cold]
    fn remember(&mut self, state: State<u128>) -> bool {
        if self.seen.find(state.mixed(), |seen| *seen == state).is_some() {
            return false;
        }
        self.seen.insert_unique(state.mixed(), state, State::mixed);
        true
    }
}
