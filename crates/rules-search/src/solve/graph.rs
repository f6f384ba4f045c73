//! Backward induction (retrograde analysis) on numbered positions.
//!
//! Positions are settled in the order of their lengths, as in Dijkstra's algorithm. A position is won
//! once one move wins, and lost once every move is settled and loses. What is never settled is a draw.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::worth::Worth;

/// The most nodes, and the most moves, that a graph can number.
pub(super) const CAPACITY: u64 = 1 << 30;
/// The memory for a node, with its place in the queue and its answer.
pub(super) const NODE_BYTES: u64 = 24;
pub(super) const MOVE_BYTES: u64 = 8;

const NONE: u32 = u32::MAX;
const KEEPS_TURN: u32 = 1 << 31;

#[derive(Clone, Copy)]
struct Node {
    /// The best of the moves that are settled.
    best: Worth,
    unsettled_moves: u32,
    /// The head of the list of moves that lead here.
    last_arrival: u32,
}

struct Arrival {
    /// The node, with [`KEEPS_TURN`] if its player moves again.
    from: u32,
    earlier: u32,
}

#[derive(Default)]
pub(super) struct Graph {
    nodes: Vec<Node>,
    arrivals: Vec<Arrival>,
}

impl Graph {
    pub(super) fn grow_to(&mut self, nodes: usize) {
        self.nodes
            .resize(nodes, Node { best: Worth::LOST, unsettled_moves: 0, last_arrival: NONE });
    }

    pub(super) const fn moves(&self) -> usize {
        self.arrivals.len()
    }

    /// Gives `node` a choice whose worth is known: the end of the game, or a move out of the graph.
    #[inline]
    pub(super) fn add_known(&mut self, node: usize, worth: Worth) {
        let best = &mut self.nodes[node].best;
        *best = worth.max(*best);
    }

    #[inline]
    pub(super) fn add_move(&mut self, from: usize, to: usize, passes_turn: bool) {
        self.nodes[from].unsettled_moves += 1;
        let earlier = self.nodes[to].last_arrival;
        self.nodes[to].last_arrival = self.arrivals.len() as u32;
        let from = from as u32 | if passes_turn { 0 } else { KEEPS_TURN };
        self.arrivals.push(Arrival { from, earlier });
    }

    /// The worth of each node.
    pub(super) fn solve(mut self) -> Vec<Worth> {
        let mut settled = vec![Worth::DRAW; self.nodes.len()];
        let mut queue: BinaryHeap<_> =
            self.nodes.iter().zip(0..).filter_map(|(node, number)| node.queued(number)).collect();
        while let Some(Reverse(entry)) = queue.pop() {
            let number = entry as u32 as usize;
            if settled[number] != Worth::DRAW {
                continue;
            }
            let Node { best, last_arrival: mut next, .. } = self.nodes[number];
            settled[number] = best;
            while let Some(arrival) = self.arrivals.get(next as usize) {
                next = arrival.earlier;
                let from = arrival.from & !KEEPS_TURN;
                let node = &mut self.nodes[from as usize];
                let worth = best.before(arrival.from & KEEPS_TURN == 0);
                node.unsettled_moves -= 1;
                let is_queued = node.best > Worth::DRAW && node.best >= worth;
                if !is_queued {
                    node.best = node.best.max(worth);
                    queue.extend(node.queued(from));
                }
            }
        }
        settled
    }
}

impl Node {
    /// The entry in the queue, if the node is won or lost: its length, then its number.
    #[inline]
    fn queued(&self, number: u32) -> Option<Reverse<u64>> {
        if self.best <= Worth::DRAW && self.unsettled_moves > 0 {
            return None;
        }
        Some(Reverse((u64::from(self.best.plies()?) << 32) | u64::from(number)))
    }
}
