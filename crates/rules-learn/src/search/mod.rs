//! Tree search for many games at once, guided by a network that judges a batch of leaves at a time.

mod noise;
mod root;
mod tree;

use alloc::vec::Vec;

use rules_core::{Dice, GameState};

use self::root::Root;
use self::tree::{Tree, Values};
use crate::batch::{row, widths_of};
use crate::buffers::Widths;
use crate::error::check_len;
use crate::{Encoder, Env, Error, Learnable};

/// How a [`Search`] spends its simulations, and how it picks the action to play.
///
/// ```
/// use rules_learn::Plan;
///
/// let for_training = Plan::puct(200).with_noise(0.3, 0.25).with_temperature(1.0);
/// let for_a_match = Plan::gumbel(16).with_exploration(1.0).without_reuse();
/// assert_ne!(for_training, for_a_match);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    simulations: u32,
    is_gumbel: bool,
    exploration: f32,
    noise_alpha: f32,
    noise_share: f32,
    temperature: f32,
    reuses: bool,
}

impl Plan {
    /// The selection of AlphaZero, with this many simulations for each action. Its policy is the share of
    /// the visits, which takes some tens of simulations to mean much.
    pub const fn puct(simulations: u32) -> Self {
        Self {
            simulations,
            is_gumbel: false,
            exploration: 1.5,
            noise_alpha: 1.0,
            noise_share: 0.0,
            temperature: 0.0,
            reuses: true,
        }
    }

    /// Sequential halving at the root, whose policy improves on the priors even with a few simulations
    /// (Danihelka and others, *Policy improvement by planning with Gumbel*, 2022).
    pub const fn gumbel(simulations: u32) -> Self {
        Self { is_gumbel: true, ..Self::puct(simulations) }
    }

    /// The weight of the priors against the values. It is 1.5 by default.
    #[must_use]
    pub const fn with_exploration(self, exploration: f32) -> Self {
        Self { exploration, ..self }
    }

    /// Replaces `share` of the root's priors by Dirichlet noise. About 10 divided by the usual number of
    /// actions is a good `alpha`.
    #[must_use]
    pub const fn with_noise(self, alpha: f32, share: f32) -> Self {
        Self { noise_alpha: alpha, noise_share: share, ..self }
    }

    /// At 0, the default, the best action is played. At 1 an action is chosen at random: by its visits,
    /// or with the Gumbel noise of the paper.
    #[must_use]
    pub const fn with_temperature(self, temperature: f32) -> Self {
        Self { temperature, ..self }
    }

    /// Starts each search with an empty tree. By default it keeps what the last one found below the new
    /// root.
    #[must_use]
    pub const fn without_reuse(self) -> Self {
        Self { reuses: false, ..self }
    }

    fn check(&self) -> Result<(), Error> {
        let fault = if self.simulations == 0 {
            "there must be at least one simulation"
        } else if !(0.0..=1e6).contains(&self.exploration) {
            "the exploration must be from 0 to 1,000,000"
        } else if !(1e-3..=1e6).contains(&self.noise_alpha) {
            "the noise's alpha must be from 0.001 to 1,000,000"
        } else if !(0.0..=1.0).contains(&self.noise_share) {
            "the noise's share must be from 0 to 1"
        } else if !(0.0..=1e6).contains(&self.temperature) {
            "the temperature must be from 0 to 1,000,000"
        } else {
            return Ok(());
        };
        Err(Error::Plan(fault))
    }
}

/// What a [`Search`] has found for each of its games. `Search` has an example.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Choices {
    /// The action to play.
    pub actions: Vec<u16>,
    /// A row for each game, with a probability for each action: the target for the network's policy.
    pub policies: Vec<f32>,
    /// What the player to act can expect by following that policy.
    pub values: Vec<f32>,
}

/// Monte Carlo tree search for several games at once, each with a tree of its own. It hands out one leaf
/// of each tree as an observation and a mask, and takes back priors and values.
///
/// It searches over the actions of an [`Env`], and its leaves are what the `Env` would show. It rolls dice
/// of its own, so it knows none of the game's rolls to come.
///
/// ```
/// use rules_learn::{Batch, Env, Plan, Search};
/// use tictactoe_rules::prelude::*;
///
/// let start: Position = "XX./OO./...".parse()?;
/// let batch = Batch::new(&Env::new(start, Dice::new(1), 9)?, 4);
/// let mut search = Search::new(Dice::new(2));
/// let mut leaves = batch.storage();
///
/// search.begin(batch.envs(), Plan::gumbel(16))?;
/// while let count @ 1.. = search.leaves(&mut leaves.observations, &mut leaves.masks)? {
///     // A network would look at the first `count` rows here.
///     search.judge(&vec![1.0; count * 9], &vec![0.0; count])?;
/// }
/// assert_eq!(search.choices()?.actions, [2; 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Search<P: GameState, E: Encoder<P> = <P as Learnable>::Encoder> {
    dice: Dice,
    plan: Plan,
    widths: Widths,
    games: Vec<Searched<P, E>>,
    /// The games whose leaves were handed out and are not yet judged.
    waiting: Vec<usize>,
}

#[derive(Debug)]
struct Searched<P: GameState, E: Encoder<P>> {
    start: Env<P, E>,
    /// The game at the end of the present simulation. It has the dice.
    walker: Env<P, E>,
    tree: Tree,
    /// `None` until the root has priors.
    root: Option<Root>,
}

impl<P: GameState, E: Encoder<P>> Search<P, E> {
    /// A search of no games yet, whose noise and rolls come from `dice`.
    pub fn new(dice: Dice) -> Self {
        let plan = Plan::puct(1);
        Self { dice, plan, widths: Widths::default(), games: Vec::new(), waiting: Vec::new() }
    }

    /// Starts a search in each of these games, which must be of one variant.
    ///
    /// # Errors
    ///
    /// If a game is over or of another variant, or a number of the plan is out of range.
    pub fn begin(&mut self, envs: &[Env<P, E>], plan: Plan) -> Result<(), Error> {
        plan.check()?;
        if envs.iter().any(Env::is_over) {
            return Err(Error::GameOver);
        }
        let widths = envs.first().map(widths_of).unwrap_or_default();
        if envs.iter().any(|env| widths_of(env) != widths) {
            return Err(Error::OtherVariant);
        }
        let is_same_game =
            |(game, env): (&Searched<P, E>, &Env<P, E>)| game.start.encoder().suits(env.position());
        if !plan.reuses || widths != self.widths || !self.games.iter().zip(envs).all(is_same_game) {
            self.games.clear();
        }
        self.plan = plan;
        self.widths = widths;
        self.waiting.clear();
        self.games.truncate(envs.len());
        for env in &envs[self.games.len()..] {
            let start = env.fork(&mut self.dice);
            let walker = env.fork(&mut self.dice);
            self.games.push(Searched { start, walker, tree: Tree::default(), root: None });
        }
        for (game, env) in self.games.iter_mut().zip(envs) {
            game.start.follow(env);
            game.tree.keep_only(env.situation());
            game.root = None;
        }
        Ok(())
    }

    /// Writes a row for each leaf that needs judging, and returns their number, which is 0 once the search
    /// is done. Each slice has a row for every game.
    ///
    /// # Errors
    ///
    /// If a slice has the wrong length.
    pub fn leaves(&mut self, observations: &mut [f32], masks: &mut [bool]) -> Result<usize, Error> {
        let Widths { inputs, actions, .. } = self.widths;
        check_len("observations", observations, self.games.len() * inputs)?;
        check_len("masks", masks, self.games.len() * actions)?;
        if self.waiting.is_empty() {
            for (index, game) in self.games.iter_mut().enumerate() {
                if game.find_leaf(&self.plan, &mut self.dice) {
                    self.waiting.push(index);
                }
            }
        }
        for (at, &index) in self.waiting.iter().enumerate() {
            let leaf = &self.games[index].walker;
            leaf.write_observation(row(observations, at, inputs));
            leaf.write_mask(row(masks, at, actions));
        }
        Ok(self.waiting.len())
    }

    /// Takes the network's answer for the [`leaves`](Self::leaves).
    ///
    /// `priors` has a row of weights for each leaf. Those of the legal actions are scaled to add up to 1.
    /// `values` has the reward that each player can expect, starting from the one who acts at the leaf.
    /// With one number for each leaf, the others share its opposite.
    ///
    /// # Errors
    ///
    /// If a slice has the wrong length, a number is not finite, or a prior is negative. Nothing has
    /// changed then.
    pub fn judge(&mut self, priors: &[f32], values: &[f32]) -> Result<(), Error> {
        let Widths { actions, players, .. } = self.widths;
        let count = self.waiting.len();
        check_len("priors", priors, count * actions)?;
        let width = if values.len() == count { 1 } else { players };
        check_len("values", values, count * width)?;
        let priors_of = |at: usize| &priors[at * actions..][..actions];
        let values_of = |at: usize| &values[at * width..][..width];
        for (leaf, &index) in self.waiting.iter().enumerate() {
            let mut legal = self.games[index].walker.legal_actions().iter();
            let is_weight =
                |&action| (0.0..=f32::MAX).contains(&priors_of(leaf)[usize::from(action)]);
            if !legal.all(is_weight) || !values_of(leaf).iter().all(|value| value.is_finite()) {
                return Err(Error::Judgement { leaf });
            }
        }
        for (leaf, index) in self.waiting.drain(..).enumerate() {
            let Searched { walker, tree, .. } = &mut self.games[index];
            let mover = walker.player().index();
            let by_seat = by_seat(values_of(leaf), mover, players);
            tree.expand(
                walker.situation(),
                mover,
                walker.legal_actions(),
                priors_of(leaf),
                &by_seat,
            );
        }
        Ok(())
    }

    /// The result of the search.
    ///
    /// # Errors
    ///
    /// If [`leaves`](Self::leaves) has not yet returned 0.
    pub fn choices(&mut self) -> Result<Choices, Error> {
        let mut choices = Choices::default();
        choices.policies.resize(self.games.len() * self.widths.actions, 0.0);
        for (index, game) in self.games.iter().enumerate() {
            let root = game.root.as_ref().filter(|root| root.is_done() && self.waiting.is_empty());
            let root = root.ok_or(Error::Unfinished)?;
            let policy = row(&mut choices.policies, index, self.widths.actions);
            choices.actions.push(root.choose(&game.tree, &self.plan, &mut self.dice, policy));
            choices.values.push(game.tree.root_value(policy));
        }
        Ok(choices)
    }
}

impl<P: GameState, E: Encoder<P>> Searched<P, E> {
    /// Runs simulations until one stops at a new node. Returns `false` if none is left.
    fn find_leaf(&mut self, plan: &Plan, dice: &mut Dice) -> bool {
        if self.tree.is_empty() {
            self.walker.follow(&self.start);
            return true;
        }
        let root = self.root.get_or_insert_with(|| Root::new(&self.tree, plan, dice));
        while let Some(first) = root.next_edge(&self.tree, plan) {
            self.walker.follow(&self.start);
            let mut edge = first;
            loop {
                self.walker.step_unlisted(self.tree.take(edge));
                if self.walker.has_ended() {
                    self.tree.back_up(&self.walker.rewards());
                    break;
                }
                let Some(node) = self.tree.child(edge, self.walker.situation()) else {
                    self.walker.list_actions();
                    return true;
                };
                edge = self.tree.select(node, plan.exploration);
            }
        }
        false
    }
}

fn by_seat(values: &[f32], mover: usize, players: usize) -> Values {
    let mut by_seat = Values::default();
    for later in 0..players {
        let shared = -values[0] / (players - 1) as f32;
        by_seat[(mover + later) % players] = values.get(later).copied().unwrap_or(shared);
    }
    by_seat
}
