//! The tree of one game.
//!
//! An edge is an action. It has a child for each situation that has followed it, so a game without dice
//! has one, and the rolls of a game with dice are sampled by their odds.

use alloc::vec::Vec;
use core::ops::Range;

/// A number for each seat.
pub(super) type Values = [f32; 8];

#[derive(Clone, Debug)]
struct Node {
    situation: u64,
    edges: Range<usize>,
    /// The network's value for the mover.
    judged: f32,
    /// The next child of the same edge.
    sibling: Option<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Edge {
    pub(super) action: u16,
    mover: u8,
    pub(super) prior: f32,
    pub(super) visits: u32,
    /// The sum of the mover's values.
    total: f32,
    first_child: Option<u32>,
}

impl Edge {
    pub(super) fn value(&self) -> Option<f32> {
        if self.visits == 0 { None } else { Some(self.total / self.visits as f32) }
    }
}

/// The root is the first node, and has the first edges.
#[derive(Debug, Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The edges of the present simulation.
    path: Vec<usize>,
    /// The largest value so far. Where a game is for points, values are weighed against this.
    stake: f32,
}

impl Tree {
    pub(super) const fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub(super) fn root_edges(&self) -> &[Edge] {
        &self.edges[self.nodes[0].edges.clone()]
    }

    /// The network's value of the root.
    pub(super) fn root_judgement(&self) -> f32 {
        self.nodes[0].judged
    }

    /// The mean value of the root's visited actions, weighed by `policy`. A plain mean would also count the
    /// bad actions that sequential halving has to try.
    pub(super) fn root_value(&self, policy: &[f32]) -> f32 {
        let mut weight = 0.0;
        let mut weighted = 0.0;
        for edge in self.root_edges() {
            if let Some(value) = edge.value() {
                let share = f64::from(policy[usize::from(edge.action)].max(f32::MIN_POSITIVE));
                weight += share;
                weighted += share * f64::from(value);
            }
        }
        (weighted / weight) as f32
    }

    /// The mean of all the values at and below a node, and their number.
    fn mean(&self, node: &Node) -> (f32, u32) {
        let mut total = node.judged;
        let mut count = 1;
        for edge in &self.edges[node.edges.clone()] {
            total += edge.total;
            count += edge.visits;
        }
        (total / count as f32, count)
    }

    /// Adds an edge to the present simulation, and returns its action.
    pub(super) fn take(&mut self, edge: usize) -> u16 {
        self.path.push(edge);
        self.edges[edge].action
    }

    fn children(&self, edge: usize) -> impl Iterator<Item = usize> {
        let next = |&child: &u32| self.nodes[child as usize].sibling;
        core::iter::successors(self.edges[edge].first_child, next).map(|child| child as usize)
    }

    pub(super) fn child(&self, edge: usize, situation: u64) -> Option<usize> {
        self.children(edge).find(|&child| self.nodes[child].situation == situation)
    }

    pub(super) fn select(&self, node: usize, exploration: f32) -> usize {
        self.select_by(node, exploration, |_, edge| edge.prior)
    }

    /// The edge that is best by PUCT. One without a visit is taken to be as good as its node.
    pub(super) fn select_by(
        &self,
        node: usize,
        exploration: f32,
        prior: impl Fn(usize, &Edge) -> f32,
    ) -> usize {
        let node = &self.nodes[node];
        let (mean, visits) = self.mean(node);
        let weight = exploration * self.stake.max(1.0) * libm::sqrtf(visits as f32);
        let mut best = (f32::NEG_INFINITY, 0);
        for (nth, edge) in self.edges[node.edges.clone()].iter().enumerate() {
            let bonus = weight * prior(nth, edge) / (1 + edge.visits) as f32;
            let score = edge.value().unwrap_or(mean) + bonus;
            if score > best.0 {
                best = (score, nth);
            }
        }
        node.edges.start + best.1
    }

    /// Ends the present simulation with a new node.
    pub(super) fn expand(
        &mut self,
        situation: u64,
        mover: usize,
        actions: &[u16],
        priors: &[f32],
        values: &Values,
    ) {
        let weight = |action: u16| f64::from(priors[usize::from(action)]);
        let sum: f64 = actions.iter().map(|&action| weight(action)).sum();
        let first = self.edges.len();
        self.edges.extend(actions.iter().map(|&action| {
            let prior = if sum > 0.0 { weight(action) / sum } else { 1.0 / actions.len() as f64 };
            let mover = mover as u8;
            Edge { action, mover, prior: prior as f32, visits: 0, total: 0.0, first_child: None }
        }));
        let edges = first..self.edges.len();
        let node = Node { situation, edges, judged: values[mover], sibling: None };
        self.add(self.path.last().copied(), node);
        self.back_up(values);
    }

    fn add(&mut self, parent: Option<usize>, mut node: Node) {
        let index = self.nodes.len() as u32;
        node.sibling = parent.and_then(|edge| self.edges[edge].first_child.replace(index));
        self.nodes.push(node);
    }

    /// Ends the present simulation with these values.
    pub(super) fn back_up(&mut self, values: &Values) {
        self.stake = values.iter().fold(self.stake, |stake, value| stake.max(value.abs()));
        for edge in self.path.drain(..) {
            let edge = &mut self.edges[edge];
            edge.visits += 1;
            edge.total += values[usize::from(edge.mover)];
        }
    }

    /// Makes the node of this situation the root, or empties the tree if it has none.
    pub(super) fn keep_only(&mut self, situation: u64) {
        let old = core::mem::take(self);
        let Some(root) = old.nodes.iter().position(|node| node.situation == situation) else {
            return;
        };
        self.stake = old.stake;
        let mut waiting = alloc::vec![(None, root)];
        while let Some((parent, index)) = waiting.pop() {
            let node = &old.nodes[index];
            let first = self.edges.len();
            for edge in node.edges.clone() {
                waiting.extend(old.children(edge).map(|child| (Some(self.edges.len()), child)));
                self.edges.push(Edge { first_child: None, ..old.edges[edge] });
            }
            self.add(parent, Node { edges: first..self.edges.len(), ..*node });
        }
    }
}
