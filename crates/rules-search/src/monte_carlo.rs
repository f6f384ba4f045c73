//! Monte Carlo tree search by the PUCT rule.
//!
//! It uses only arithmetic that IEEE 754 defines exactly, so every machine grows the same tree.

use alloc::vec::Vec;
use core::num::NonZeroUsize;
use core::ops::{ControlFlow, Range};

use rules_core::{Dice, Game, GameState, Player, Random};

use crate::bot::{awaits_choice, shuffle};
use crate::evaluator::place_reward;
use crate::judgement::Scoring;
use crate::{Bot, Guide, History, Judgement};

const DEFAULT_EXPLORATION: f32 = 3.0;
/// A line this long counts as a draw, so that endless rolls cannot hang a simulation.
const MAX_PLY: usize = 1_000;

/// A reward for each player.
type Rewards = [f32; 8];

/// What a [`MonteCarlo`] search found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Visits<M> {
    /// The most visited move.
    pub best: M,
    /// Its mean reward for the mover: from -1 to 1, times the points in a game that has them.
    pub value: f32,
    /// Every legal move, in the order in which the game generates them.
    pub candidates: Vec<Candidate<M>>,
}

/// What a [`MonteCarlo`] search found about one move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate<M> {
    /// The move.
    pub mv: M,
    /// How many simulations began with it.
    pub visits: u32,
    /// Their mean reward for the mover, or 0 if there were none.
    pub value: f32,
}

/// Monte Carlo tree search for any number of players, each of whom seeks their own reward.
///
/// A simulation walks down the tree, drawing rolls by their weights, and asks the [`Guide`] about the
/// first new position. A reward is multiplied by the game's points, so gammons and the cube count.
///
/// ```
/// use rules_search::{History, MonteCarlo, Playouts};
/// use tictactoe_rules::prelude::*;
///
/// let mut search = MonteCarlo::new(Playouts::default(), 2_000).with_exploration(2.0);
/// let visits = search.analyze(&Position::default(), &History::new(), &mut Dice::new(1)).unwrap();
/// assert_eq!(visits.candidates.iter().map(|candidate| candidate.visits).sum::<u32>(), 2_000);
/// assert!(visits.value > 0.0);
/// ```
#[derive(Clone, Debug)]
pub struct MonteCarlo<G> {
    guide: G,
    simulations: u32,
    exploration: f32,
    scoring: Scoring,
}

impl<G> MonteCarlo<G> {
    /// A search that runs this many simulations for each move. Each adds one position to the tree.
    pub const fn new(guide: G, simulations: u32) -> Self {
        Self { guide, simulations, exploration: DEFAULT_EXPLORATION, scoring: Scoring::Points }
    }

    /// This search with another weight of the priors against the values found (`c_puct`). A higher
    /// one tries more moves. The default is 3.
    #[must_use]
    pub const fn with_exploration(mut self, exploration: f32) -> Self {
        self.exploration = exploration;
        self
    }

    /// This search with rewards that go by rank alone, so that gammons and the cube do not count.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    /// use rules_search::{History, MonteCarlo, Playouts};
    ///
    /// // X is about to win a gammon, with the cube at 2.
    /// let position: Position = "XGID=-A-----------o------------:1:1:1:21:0:0:0:0:10".parse()?;
    /// let value = |mut search: MonteCarlo<Playouts>| {
    ///     search.analyze(&position, &History::new(), &mut Dice::new(1)).unwrap().value
    /// };
    /// let search = MonteCarlo::new(Playouts::default(), 10);
    /// assert_eq!(value(search.clone()), 4.0);
    /// assert_eq!(value(search.without_points()), 1.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub const fn without_points(mut self) -> Self {
        self.scoring = Scoring::Ranks;
        self
    }

    /// Searches `position`, which followed `history`. Returns `None` if a roll is due or there is no
    /// move.
    ///
    /// ```
    /// use rules_search::{History, MonteCarlo, Playouts};
    /// use tictactoe_rules::prelude::*;
    ///
    /// let position: Position = "XX./OO./...".parse()?;
    /// let mut search = MonteCarlo::new(Playouts::default(), 200);
    /// let visits = search.analyze(&position, &History::new(), &mut Dice::new(1)).unwrap();
    /// assert_eq!(position.move_text(visits.best), "c3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyze<P>(
        &mut self,
        position: &P,
        history: &History,
        dice: &mut Dice,
    ) -> Option<Visits<P::Move>>
    where
        P: GameState,
        G: Guide<P>,
    {
        self.analyze_with(position, history, dice, |_| ControlFlow::Continue(()))
    }

    /// As [`analyze`](Self::analyze), but calls `watch` after each simulation with the number done so
    /// far. The search ends when that returns `Break`.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use rules_search::{History, MonteCarlo, Playouts};
    /// use tictactoe_rules::prelude::*;
    ///
    /// let stop_at_50 =
    ///     |done| if done < 50 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    /// let mut search = MonteCarlo::new(Playouts::default(), u32::MAX);
    /// let visits = search
    ///     .analyze_with(&Position::default(), &History::new(), &mut Dice::new(1), stop_at_50)
    ///     .unwrap();
    /// assert_eq!(visits.candidates.iter().map(|candidate| candidate.visits).sum::<u32>(), 50);
    /// ```
    pub fn analyze_with<P>(
        &mut self,
        position: &P,
        history: &History,
        dice: &mut Dice,
        mut watch: impl FnMut(u32) -> ControlFlow<()>,
    ) -> Option<Visits<P::Move>>
    where
        P: GameState,
        G: Guide<P>,
    {
        if position.turn().is_roll() || !position.has_moves() {
            return None;
        }
        let mut tree = Tree::new(self.exploration, self.scoring);
        tree.add(position, &mut self.guide, dice);
        for done in 1..=self.simulations {
            tree.simulate(position, history, &mut self.guide, dice);
            if watch(done).is_break() {
                break;
            }
        }
        tree.visits(position)
    }
}

/// A lone move is played without a search.
impl<P: GameState, G: Guide<P>> Bot<P> for MonteCarlo<G> {
    fn choose(&mut self, game: &Game<P>, dice: &mut Dice) -> Option<P::Move> {
        if !awaits_choice(game) {
            return None;
        }
        if let [only] = *game.legal_moves() {
            return Some(only);
        }
        Some(self.analyze(game.position(), &History::of(game), dice)?.best)
    }
}

/// The rewards are those of the player who acts in the node.
struct Node {
    edges: Range<usize>,
    player: Player,
    /// The unit of the rewards, by which exploration grows with the cube.
    stake: f32,
    visits: u32,
    total_reward: f64,
}

struct Edge<M> {
    mv: M,
    prior: f32,
    visits: u32,
    total_reward: f64,
    /// The root is node 0, and nobody's child.
    child: Option<NonZeroUsize>,
}

impl<M> Edge<M> {
    fn mean_reward(&self) -> f32 {
        (self.total_reward / f64::from(self.visits.max(1))) as f32
    }
}

struct Tree<P: GameState> {
    exploration: f32,
    scoring: Scoring,
    nodes: Vec<Node>,
    edges: Vec<Edge<P::Move>>,
    /// The nodes of the present simulation, each with the edge taken.
    path: Vec<(usize, usize)>,
    keys: Vec<u64>,
    moves: P::Moves,
    priors: Vec<f32>,
}

impl<P: GameState> Tree<P> {
    fn new(exploration: f32, scoring: Scoring) -> Self {
        Self {
            exploration,
            scoring,
            nodes: Vec::new(),
            edges: Vec::new(),
            path: Vec::new(),
            keys: Vec::new(),
            moves: P::Moves::default(),
            priors: Vec::new(),
        }
    }

    /// Adds a node, and returns the guide's values unless a roll is due.
    fn add(&mut self, position: &P, guide: &mut impl Guide<P>, dice: &mut Dice) -> Option<Rewards> {
        position.generate(&mut self.moves);
        self.priors.clear();
        self.priors.resize(self.moves.len(), 1.0);
        let turn = position.turn();
        let scoring = self.scoring;
        let stake = scoring.stake(position);
        let mut rewards = Rewards::default();
        if !turn.is_roll() {
            let values = &mut rewards[..position.player_count().into()];
            let priors = &mut self.priors;
            let moves = &self.moves;
            guide.judge(position, Judgement { moves, priors, values, dice, scoring, stake });
            normalize(&mut self.priors);
            for (player, value) in Player::all(position.player_count()).zip(&mut rewards) {
                let points = *value * stake;
                let judged = if points.is_finite() { points } else { 0.0 };
                *value = place_reward(position, player).unwrap_or(judged);
            }
        }

        let first = self.edges.len();
        for (&mv, &prior) in self.moves.iter().zip(&self.priors) {
            self.edges.push(Edge { mv, prior, visits: 0, total_reward: 0.0, child: None });
        }
        // Ties go to the earlier edge, and must not favour the generator's order.
        shuffle(&mut self.edges[first..], dice);
        let player = turn.player();
        let total_reward = rewards[player.index()].into();
        let edges = first..self.edges.len();
        self.nodes.push(Node { edges, player, stake, visits: 1, total_reward });
        if turn.is_roll() { None } else { Some(rewards) }
    }

    fn simulate(
        &mut self,
        root: &P,
        history: &History,
        guide: &mut impl Guide<P>,
        dice: &mut Dice,
    ) {
        let rewards = self.descend(root, history, guide, dice);
        for &(node, edge) in &self.path {
            let node = &mut self.nodes[node];
            let reward = f64::from(rewards[node.player.index()]);
            node.visits = node.visits.saturating_add(1);
            node.total_reward += reward;
            self.edges[edge].visits += 1;
            self.edges[edge].total_reward += reward;
        }
    }

    /// Walks to a new or finished position, and returns what it is worth.
    fn descend(
        &mut self,
        root: &P,
        history: &History,
        guide: &mut impl Guide<P>,
        dice: &mut Dice,
    ) -> Rewards {
        self.path.clear();
        self.keys.clear();
        self.keys.push(root.key());
        let mut position = root.clone();
        let mut node = 0;
        while self.path.len() < MAX_PLY && !self.nodes[node].edges.is_empty() {
            let edge = if position.turn().is_roll() {
                self.draw_roll(node, &position, dice)
            } else {
                self.select(node)
            };
            self.path.push((node, edge));
            position = position.play_unchecked(self.edges[edge].mv);
            if let Some(outcome) = position.outcome() {
                let reward = |index| self.scoring.reward(&outcome, Player::new(index as u8));
                return core::array::from_fn(reward);
            }
            let key = position.key();
            if history.is_drawn(&position, key, &self.keys) {
                break;
            }
            self.keys.push(key);

            if let Some(child) = self.edges[edge].child {
                node = child.get();
                continue;
            }
            node = self.nodes.len();
            self.edges[edge].child = NonZeroUsize::new(node);
            if let Some(rewards) = self.add(&position, guide, dice) {
                return rewards;
            }
        }
        Rewards::default()
    }

    fn draw_roll(&self, node: usize, position: &P, dice: &mut Dice) -> usize {
        let edges = self.nodes[node].edges.clone();
        let weight = |edge: usize| position.weight(self.edges[edge].mv);
        let mut ticket = dice.below(edges.clone().map(weight).sum());
        for edge in edges.clone() {
            if ticket < weight(edge) {
                return edge;
            }
            ticket -= weight(edge);
        }
        edges.start
    }

    /// The edge with the highest upper bound. An untried move is taken to be as good as its node.
    fn select(&self, node: usize) -> usize {
        let node = &self.nodes[node];
        let node_reward = (node.total_reward / f64::from(node.visits)) as f32;
        let curiosity = node.stake * self.exploration * libm::sqrtf(node.visits as f32);
        let mut best = node.edges.start;
        let mut best_bound = f32::NEG_INFINITY;
        for index in node.edges.clone() {
            let edge = &self.edges[index];
            let reward = if edge.visits == 0 { node_reward } else { edge.mean_reward() };
            let bound = reward + curiosity * edge.prior / (1.0 + edge.visits as f32);
            if bound > best_bound {
                best = index;
                best_bound = bound;
            }
        }
        best
    }

    fn visits(&self, root: &P) -> Option<Visits<P::Move>> {
        let edges = &self.edges[self.nodes[0].edges.clone()];
        let best = edges.iter().max_by(|a, b| {
            let by_reward = a.total_reward.total_cmp(&b.total_reward);
            a.visits.cmp(&b.visits).then(by_reward).then(a.prior.total_cmp(&b.prior))
        })?;
        let candidate = |mv| {
            let edge = edges.iter().find(|edge| edge.mv == mv)?;
            Some(Candidate { mv, visits: edge.visits, value: edge.mean_reward() })
        };
        let candidates = root.legal_moves().into_iter().filter_map(candidate).collect();
        Some(Visits { best: best.mv, value: best.mean_reward(), candidates })
    }
}

/// Scales the priors to add up to 1. If none is of use, they become equal.
fn normalize(priors: &mut [f32]) {
    for prior in priors.iter_mut() {
        if !prior.is_finite() || *prior < 0.0 {
            *prior = 0.0;
        }
    }
    let total: f64 = priors.iter().copied().map(f64::from).sum();
    let equal = 1.0 / priors.len() as f32;
    for prior in priors {
        *prior = if total > 0.0 { (f64::from(*prior) / total) as f32 } else { equal };
    }
}
