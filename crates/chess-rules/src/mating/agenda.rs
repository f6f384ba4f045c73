//! Which position the search takes up next.
//!
//! The [guide](super::guide) alone would stay for ever among positions that look good and lead nowhere.
//! So every other turn goes to a position that is novel: one whose last move has seldom been seen with
//! the same pawns, or with the same kings. That idea is from best-first width search, in planning.

use alloc::vec;
use alloc::vec::Vec;

use rules_core::support::mix;

use crate::Move;
use crate::board::Board;

/// A move stops being novel once it has been seen this often.
const FAMILIAR: u8 = 8;

/// What each earlier sighting adds to a position's distance.
const STALENESS: usize = 32;

/// Sightings are counted by hash. A clash only changes the order of the search.
const SIGHTINGS: usize = 1 << 15;

/// A bucket queue. Among equals the newest comes first.
#[derive(Default)]
struct Queue {
    buckets: Vec<Vec<u32>>,
    lowest: usize,
}

impl Queue {
    fn push(&mut self, distance: usize, node: u32) {
        if self.buckets.len() <= distance {
            self.buckets.resize_with(distance + 1, Vec::new);
        }
        self.buckets[distance].push(node);
        self.lowest = self.lowest.min(distance);
    }

    fn pop(&mut self) -> Option<u32> {
        loop {
            if let Some(node) = self.buckets.get_mut(self.lowest)?.pop() {
                return Some(node);
            }
            self.lowest += 1;
        }
    }
}

pub(super) struct Agenda {
    /// Every position.
    by_distance: Queue,
    /// Those that are novel by their pawns, and by their kings.
    by_novelty: [Queue; 2],
    sightings: Vec<u8>,
    turn: usize,
}

impl Agenda {
    pub(super) fn new() -> Self {
        let sightings = vec![0; SIGHTINGS];
        Self { by_distance: Queue::default(), by_novelty: Default::default(), sightings, turn: 0 }
    }

    /// Adds the `node` of a `board` that `mv` has led to.
    #[inline(always)]
    pub(super) fn push(&mut self, node: u32, board: &Board, mv: Move, distance: usize) {
        self.by_distance.push(distance, node);
        let men = &board.men;
        let arrival = (mv.to().index() << 4) | (men.code_at(mv.to()) << 1) | board.side as usize;
        let event = mix((arrival as u64) | (u64::from(men.occupied().count_ones()) << 16));
        let kings = men.kings() ^ (men.kings() & board.us).rotate_left(7);
        for (queue, setting) in self.by_novelty.iter_mut().zip([men.pawns(), !kings]) {
            let seen = &mut self.sightings[mix(setting ^ event) as usize % SIGHTINGS];
            if *seen < FAMILIAR {
                queue.push(distance + STALENESS * usize::from(*seen), node);
                *seen += 1;
            }
        }
    }

    /// The next node that `is_open`. A node waits in several queues, so it may have had its turn.
    pub(super) fn pop(&mut self, is_open: impl Fn(u32) -> bool) -> Option<u32> {
        let next =
            |queue: &mut Queue| core::iter::from_fn(|| queue.pop()).find(|&node| is_open(node));
        self.turn += 1;
        let novel = self.by_novelty.get_mut(self.turn % 4).and_then(next);
        novel.or_else(|| next(&mut self.by_distance))
    }
}
