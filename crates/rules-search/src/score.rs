//! The result of a match, and how far it can be trusted.

use alloc::collections::BTreeMap;
use core::fmt;

/// How a bot did in an [`Arena`](crate::Arena). It prints as `0.750 ± 0.105 (+14 =2 -4)`.
///
/// A game scores 1 for the first place and 0 for the last, with the other places evenly between.
/// It is a share of the games, so a gammon or a doubled game is one win.
///
/// ```
/// use rules_search::{Arena, RandomBot};
/// use tictactoe_rules::Position;
///
/// let score = Arena::new(Position::default(), 1).play(100, &mut RandomBot, &mut RandomBot)?;
/// assert!((score.mean() - 0.5).abs() < 3.0 * score.standard_error());
/// # Ok::<(), rules_search::ArenaError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// The games in which it beat more players than beat it.
    pub wins: u32,
    /// The games that it drew, or ended exactly in the middle.
    pub draws: u32,
    /// The games in which more players beat it than it beat.
    pub losses: u32,
    /// The games that reached the limit of plies. They score as draws.
    pub unfinished: u32,
    /// How many different openings the games had. An opening is the bot's seat, the
    /// [random plies](crate::Arena::with_random_plies) and the next eight moves and rolls.
    pub openings: u32,
    total_reward: f64,
    variance_of_mean: f64,
}

impl Score {
    /// How many games were played.
    pub const fn games(&self) -> u32 {
        self.wins + self.draws + self.losses + self.unfinished
    }

    /// The mean score, from 0 to 1. Equal bots have 0.5, with any number of players.
    pub fn mean(&self) -> f64 {
        0.5 + 0.5 * self.total_reward / f64::from(self.games().max(1))
    }

    /// The standard error of the [`mean`](Self::mean). The true score is within twice this at least
    /// about 95 times in 100.
    ///
    /// Playing an [opening](Self::openings) again to the same result does not make it smaller. It is
    /// never 0, and it is infinite for fewer than two openings.
    pub fn standard_error(&self) -> f64 {
        if self.openings < 2 { f64::INFINITY } else { libm::sqrt(self.variance_of_mean) }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3} ± {:.3} ", self.mean(), self.standard_error())?;
        write!(f, "(+{} ={} -{}", self.wins, self.draws, self.losses)?;
        if self.unfinished > 0 {
            write!(f, ", {} unfinished", self.unfinished)?;
        }
        f.write_str(")")
    }
}

/// The games of one opening.
#[derive(Default)]
struct Cluster {
    games: f64,
    total_reward: f64,
}

/// A [`Score`] in the making.
#[derive(Default)]
pub(crate) struct Tally {
    score: Score,
    by_opening: BTreeMap<u64, Cluster>,
}

impl Tally {
    /// Adds a game. One without a reward is unfinished.
    pub(crate) fn add(&mut self, opening: u64, reward: Option<f32>) {
        match reward {
            None => self.score.unfinished += 1,
            Some(reward) if reward > 0.0 => self.score.wins += 1,
            Some(reward) if reward < 0.0 => self.score.losses += 1,
            Some(_) => self.score.draws += 1,
        }
        let reward = f64::from(reward.unwrap_or(0.0));
        self.score.total_reward += reward;
        let cluster = self.by_opening.entry(opening).or_default();
        cluster.games += 1.0;
        cluster.total_reward += reward;
    }

    pub(crate) fn score(&self) -> Score {
        let openings = self.by_opening.len() as u32;
        if openings < 2 {
            return Score { openings, ..self.score };
        }
        let variance_of_mean = self.seen_variance() + self.unseen_variance();
        Score { openings, variance_of_mean, ..self.score }
    }

    /// The cluster-robust variance of the mean. If no opening repeats, it is the usual one.
    fn seen_variance(&self) -> f64 {
        let games = f64::from(self.score.games());
        let openings = self.by_opening.len() as f64;
        let mean_reward = self.score.total_reward / games;
        // Scores span half the range of rewards.
        let deviation = |it: &Cluster| 0.5 * (it.total_reward - it.games * mean_reward);
        let spread: f64 = self.by_opening.values().map(deviation).map(square).sum();
        spread / square(games) * openings / (openings - 1.0)
    }

    /// A few games with one result have no spread, and yet prove little. In the manner of Agresti and
    /// Coull, this is what two more games with the opposite result would add. Games are counted by
    /// Kish's effective sample size.
    fn unseen_variance(&self) -> f64 {
        let games = f64::from(self.score.games());
        let squared_sizes: f64 = self.by_opening.values().map(|it| square(it.games)).sum();
        let effective_games = square(games) / squared_sizes;
        2.0 / square(effective_games + 2.0)
    }
}

fn square(value: f64) -> f64 {
    value * value
}
