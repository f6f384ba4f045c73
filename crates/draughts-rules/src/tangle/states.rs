//! The states of one piece's captures, 64 to a word.
//!
//! A state is a stop and the set of pieces taken. As in the Held-Karp algorithm, the states are
//! filled in from smaller sets to larger, whatever route leads to them.
//!
//! Read a set as a number. A *block* is the 64 sets that differ only in their *low* six bits, and it
//! has a word for each stop, with a bit for each set. A jump over one of the six low pieces adds that
//! piece to all the sets of a word by one shift. Any other jump carries the word to a later block.
//! Twenty pieces make at most 16,384 blocks, and a block exists only once it is reached.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::graph::{Graph, Jump, Stop, Taken};
use crate::board::Found;
use crate::geometry::Bit;
use crate::route::Walk;
use crate::set::Set;

/// The pieces in which the sets of a block differ.
const LOW: Taken = 63;

/// For each low piece, the sets of a word that hold it.
const HOLDING: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// The sets of a word that hold all the low pieces of `taken`.
fn holding(taken: Taken) -> u64 {
    u64::from(taken & LOW).members().fold(!0, |sets, piece| sets & HOLDING[usize::from(piece)])
}

/// A jump, as it acts on words.
struct Edge {
    jump: Jump,
    /// The sets of a word whose low pieces allow it.
    allowed: u64,
}

impl Edge {
    fn new(jump: Jump) -> Self {
        let has_victim = holding(jump.victim).only_if(jump.victim <= LOW);
        Self { jump, allowed: holding(jump.crossed) & !has_victim }
    }

    /// The sets of a block that allow it, if they lack its victim.
    fn open(&self, high: Taken) -> u64 {
        self.allowed.only_if(self.jump.crossed & !(high | LOW) == 0)
    }
}

struct Block {
    /// What its sets have in common.
    high: Taken,
    /// For each piece that is not low, the index of the block that has it too, or 0 for none.
    next: [u32; 30],
}

/// Some of the states of a graph.
pub(crate) struct States {
    pub(super) graph: Graph,
    low_edges: Vec<Edge>,
    /// Sorted by victim.
    high_edges: Vec<Edge>,
    /// Each comes after all that lead to it.
    blocks: Vec<Block>,
    indices: BTreeMap<Taken, usize>,
    /// By block, and then by stop.
    words: Vec<u64>,
}

/// One state, with the index of its block.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    block: usize,
    pub(super) stop: usize,
    pub(super) taken: Taken,
}

impl Cursor {
    pub(super) const START: Self = Self { block: 0, stop: 0, taken: 0 };
}

impl States {
    /// All that the piece can reach.
    pub(super) fn reached(graph: Graph) -> Self {
        let edges = graph.jumps.iter().flatten().copied().map(Edge::new);
        let (low_edges, mut high_edges): (Vec<_>, Vec<_>) =
            edges.partition(|edge| edge.jump.victim <= LOW);
        high_edges.sort_unstable_by_key(|edge| edge.jump.victim);
        let mut words = vec![0; graph.stops.len()];
        words[0] = 1;
        let blocks = vec![Block { high: 0, next: [0; 30] }];
        let indices = BTreeMap::from([(0, 0)]);
        let mut states = Self { graph, low_edges, high_edges, blocks, indices, words };
        let mut block = 0;
        while block < states.blocks.len() {
            states.spread_within(block);
            states.spread_beyond(block);
            block += 1;
        }
        states
    }

    fn spread_within(&mut self, block: usize) {
        let high = self.blocks[block].high;
        let words = &mut self.words[block * self.graph.stops.len()..];
        loop {
            let mut added = 0;
            for edge in &self.low_edges {
                let sets = (words[edge.jump.from] & edge.open(high)) << edge.jump.victim;
                added |= sets & !words[edge.jump.to];
                words[edge.jump.to] |= sets;
            }
            if added == 0 {
                return;
            }
        }
    }

    fn spread_beyond(&mut self, block: usize) {
        let high = self.blocks[block].high;
        let stops = self.graph.stops.len();
        for edges in self.high_edges.chunk_by(|a, b| a.jump.victim == b.jump.victim) {
            let victim = edges[0].jump.victim;
            let sets = |words: &[u64], edge: &Edge| {
                words[block * stops + edge.jump.from] & edge.open(high)
            };
            if high & victim != 0 || edges.iter().all(|edge| sets(&self.words, edge) == 0) {
                continue;
            }
            let next = *self.indices.entry(high | victim).or_insert(self.blocks.len());
            if next == self.blocks.len() {
                self.blocks.push(Block { high: high | victim, next: [0; 30] });
                self.words.resize(self.blocks.len() * stops, 0);
            }
            self.blocks[block].next[victim.ilog2() as usize] = next as u32;
            for edge in edges {
                self.words[next * stops + edge.jump.to] |= sets(&self.words, edge);
            }
        }
    }

    /// The highest score of these states, and the captures that have it, perhaps more than once.
    pub(super) fn best(&self) -> (u32, Vec<Found<u128>>) {
        let graph = &self.graph;
        let priority = graph.pieces.table.priority;
        let kings = graph.taken(graph.pieces.kings);
        let score = |taken: Taken| {
            priority.first_score(graph.is_king())
                + (taken & kings).count_ones() * priority.worth(true, 0)
                + (taken & !kings).count_ones() * priority.worth(false, 0)
        };
        let mut best_score = 0;
        let mut best = Vec::new();
        for (block, words) in self.blocks.iter().zip(self.words.chunks(graph.stops.len())).rev() {
            if score(block.high | LOW) < best_score {
                continue;
            }
            for low in words.iter().fold(0, |sets, word| sets | word).members() {
                let taken = block.high | Taken::from(low);
                if score(taken) > best_score {
                    best_score = score(taken);
                    best.clear();
                }
                if score(taken) == best_score {
                    let victims = graph.squares(taken);
                    let ends = graph.stops.iter().zip(words).filter(|(_, word)| word.contains(low));
                    best.extend(ends.map(|(to, _)| Found {
                        from: graph.start(),
                        to: to.at,
                        victims,
                    }));
                }
            }
        }
        (best_score, best)
    }

    /// Of the reached states, those on a route to one of `captures`, which are this piece's.
    pub(super) fn leading_to(mut self, captures: impl IntoIterator<Item = Found<u128>>) -> Self {
        self.words.fill(0);
        for Found { to, victims, .. } in captures {
            let taken = self.graph.taken(victims);
            if let Some(&block) = self.indices.get(&(taken & !LOW)) {
                self.add_ends(block, to, 1 << (taken & LOW));
            }
        }
        self.spread_back()
    }

    /// Of the reached states, those on a route that lands on `to`.
    pub(super) fn leading_to_square(mut self, to: Bit) -> Self {
        const EMPTY_SET: u64 = 1;

        self.words.fill(0);
        for block in 0..self.blocks.len() {
            self.add_ends(block, to, !EMPTY_SET.only_if(block == 0));
        }
        self.spread_back()
    }

    fn add_ends(&mut self, block: usize, to: Bit, sets: u64) {
        let words = &mut self.words[block * self.graph.stops.len()..];
        for (stop, word) in self.graph.stops.iter().zip(words) {
            *word |= sets.only_if(stop.at == to);
        }
    }

    /// Adds the states that lead to these. What it says of one that is never reached means nothing.
    fn spread_back(mut self) -> Self {
        let stops = self.graph.stops.len();
        for (index, block) in self.blocks.iter().enumerate().rev() {
            for edge in &self.high_edges {
                let next = block.next[edge.jump.victim.ilog2() as usize] as usize;
                let sets = self.words[next * stops + edge.jump.to].only_if(next != 0);
                self.words[index * stops + edge.jump.from] |= sets & edge.open(block.high);
            }
            let words = &mut self.words[index * stops..];
            loop {
                let mut added = 0;
                for edge in &self.low_edges {
                    let sets = (words[edge.jump.to] >> edge.jump.victim) & edge.open(block.high);
                    added |= sets & !words[edge.jump.from];
                    words[edge.jump.from] |= sets;
                }
                if added == 0 {
                    break;
                }
            }
        }
        self
    }

    pub(crate) fn contains(&self, walk: &Walk) -> bool {
        if walk.from != self.graph.start() {
            return false;
        }
        let taken = self.graph.taken(walk.state.victims);
        let stop = self.graph.index_of(Stop { at: walk.at(), direction: walk.state.direction });
        let (Some(&block), Some(stop)) = (self.indices.get(&(taken & !LOW)), stop) else {
            return false;
        };
        let word = self.words[block * self.graph.stops.len() + stop];
        word.contains((taken & LOW) as Bit)
    }

    /// Removes and returns the state after an open jump from a reached state, if it is among these.
    pub(super) fn remove_next(&mut self, cursor: Cursor, jump: Jump) -> Option<Cursor> {
        let block = if jump.victim <= LOW {
            cursor.block
        } else {
            self.blocks[cursor.block].next[jump.victim.ilog2() as usize] as usize
        };
        let taken = cursor.taken | jump.victim;
        let set = 1 << (taken & LOW);
        let word = &mut self.words[block * self.graph.stops.len() + jump.to];
        let was_there = *word & set != 0;
        *word &= !set;
        was_there.then_some(Cursor { block, stop: jump.to, taken })
    }
}
