//! Sharing the simulations among the actions of the root, and choosing the one to play.

use alloc::vec::Vec;

use rules_core::Dice;

use super::tree::{Edge, Tree};
use super::{Plan, noise};

/// Sequential halving starts with at most this many actions.
const MOST_CANDIDATES: usize = 16;

/// The paper's c_visit, and its c_scale for values that are stretched to the range from 0 to 1.
const VISIT_OFFSET: f32 = 50.0;
const VALUE_SCALE: f32 = 0.1;

#[derive(Debug)]
pub(super) struct Root {
    /// With the noise, by edge.
    priors: Vec<f32>,
    simulations_left: u32,
    halving: Option<Halving>,
}

/// Sequential halving: each round visits the candidates alike, and then drops the worse half.
#[derive(Debug)]
struct Halving {
    /// By edge.
    gumbels: Vec<f32>,
    candidates: Vec<usize>,
    rounds: usize,
    /// The visits that are left in this round.
    left: usize,
}

impl Root {
    pub(super) fn new(tree: &Tree, plan: &Plan, dice: &mut Dice) -> Self {
        let mut priors: Vec<f32> = tree.root_edges().iter().map(|edge| edge.prior).collect();
        if plan.noise_share > 0.0 {
            let noise = noise::dirichlet(dice, plan.noise_alpha, priors.len());
            for (prior, noise) in priors.iter_mut().zip(noise) {
                *prior += plan.noise_share * (noise - *prior);
            }
        }
        let halving = if plan.is_gumbel { Some(Halving::new(&priors, plan, dice)) } else { None };
        Self { priors, simulations_left: plan.simulations, halving }
    }

    pub(super) const fn is_done(&self) -> bool {
        self.simulations_left == 0
    }

    /// The edge with which the next simulation starts.
    pub(super) fn next_edge(&mut self, tree: &Tree, plan: &Plan) -> Option<usize> {
        self.simulations_left = self.simulations_left.checked_sub(1)?;
        let Some(halving) = &mut self.halving else {
            return Some(tree.select_by(0, plan.exploration, |nth, _| self.priors[nth]));
        };
        if halving.left == 0 {
            halving.sort(&improved_logits(tree, &self.priors));
            halving.candidates.truncate(halving.candidates.len().div_ceil(2).max(2));
            halving.start_round(plan);
        }
        let count = halving.candidates.len();
        let nth = (count - halving.left % count) % count;
        halving.left -= 1;
        Some(halving.candidates[nth])
    }

    /// Writes the policy, and returns the action to play.
    pub(super) fn choose(
        &self,
        tree: &Tree,
        plan: &Plan,
        dice: &mut Dice,
        policy: &mut [f32],
    ) -> u16 {
        let edges = tree.root_edges();
        let logits = match self.halving {
            Some(_) => improved_logits(tree, &self.priors),
            None => edges.iter().map(|edge| libm::logf(edge.visits as f32)).collect(),
        };
        for (edge, share) in edges.iter().zip(noise::softmax(&logits)) {
            policy[usize::from(edge.action)] = share;
        }
        let best = match &self.halving {
            Some(halving) => best_of(halving.candidates.iter().copied(), &halving.gumbels, &logits),
            // The Gumbel-max trick samples by the visits to the power of one over the temperature.
            None => best_of(
                0..edges.len(),
                &noise::gumbels(dice, plan.temperature, edges.len()),
                &logits,
            ),
        };
        edges[best].action
    }
}

impl Halving {
    fn new(priors: &[f32], plan: &Plan, dice: &mut Dice) -> Self {
        let gumbels = noise::gumbels(dice, plan.temperature, priors.len());
        let mut halving =
            Self { gumbels, candidates: (0..priors.len()).collect(), rounds: 1, left: 0 };
        halving.sort(&priors.iter().map(|&prior| logit(prior)).collect::<Vec<_>>());
        halving.candidates.truncate(MOST_CANDIDATES.min(plan.simulations as usize));
        halving.rounds = halving.candidates.len().next_power_of_two().ilog2().max(1) as usize;
        halving.start_round(plan);
        halving
    }

    fn start_round(&mut self, plan: &Plan) {
        let count = self.candidates.len();
        self.left = count * (plan.simulations as usize / (self.rounds * count)).max(1);
    }

    /// Puts the best candidate first.
    fn sort(&mut self, logits: &[f32]) {
        let score = |edge: usize| self.gumbels[edge] + logits[edge];
        self.candidates.sort_by(|&one, &other| score(other).total_cmp(&score(one)));
    }
}

fn best_of(edges: impl Iterator<Item = usize>, gumbels: &[f32], logits: &[f32]) -> usize {
    let score = |edge: usize| gumbels[edge] + logits[edge];
    edges.max_by(|&one, &other| score(one).total_cmp(&score(other))).unwrap_or(0)
}

fn logit(prior: f32) -> f32 {
    libm::logf(prior.max(f32::MIN_POSITIVE))
}

/// The logits of the priors, each raised by its action's value. An action without a visit gets the mean of
/// the network's value and the values of the others.
fn improved_logits(tree: &Tree, priors: &[f32]) -> Vec<f32> {
    let edges = tree.root_edges();
    let mut weight = f32::MIN_POSITIVE;
    let mut weighted = 0.0;
    for (edge, &prior) in edges.iter().zip(priors) {
        if let Some(value) = edge.value() {
            weight += prior;
            weighted += prior * value;
        }
    }
    let visits = edges.iter().map(|edge| edge.visits).sum::<u32>() as f32;
    let mixed = (tree.root_judgement() + visits * weighted / weight) / (1.0 + visits);
    let value = |edge: &Edge| edge.value().unwrap_or(mixed);
    let lowest = edges.iter().map(value).fold(f32::INFINITY, f32::min);
    let highest = edges.iter().map(value).fold(f32::NEG_INFINITY, f32::max);
    let most_visits = edges.iter().map(|edge| edge.visits).max().unwrap_or(0) as f32;
    let scale = (VISIT_OFFSET + most_visits) * VALUE_SCALE / (highest - lowest).max(1e-6);
    edges
        .iter()
        .zip(priors)
        .map(|(edge, &prior)| logit(prior) + scale * (value(edge) - lowest))
        .collect()
}
