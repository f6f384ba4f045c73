//! Seeded matches between two bots.

use alloc::string::{String, ToString};
use core::fmt;

use rules_core::{Dice, Game, GameState, Player, Settings};

use crate::Bot;
use crate::evaluator::place_reward;

/// Plays one bot against another. The bot takes each seat in turn, and the rival takes all the others.
///
/// Each game has its own dice, made from the seed and the game's number. Draws are claimed at once.
///
/// ```
/// use rules_search::{AlphaBeta, Arena, Budget, Heuristic, RandomBot};
/// use tictactoe_rules::Position;
///
/// let arena = Arena::new(Position::default(), 7).with_max_plies(9).with_random_plies(1);
/// let mut bot = AlphaBeta::new(Heuristic, Budget::nodes(100));
/// let score = arena.play(50, &mut bot, &mut RandomBot)?;
/// assert_eq!((score.games(), score.losses), (50, 0));
/// assert!(score.mean() - 2.0 * score.standard_error() > 0.5);
/// # Ok::<(), rules_search::ArenaError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Arena<P> {
    start: P,
    seed: u64,
    max_plies: u64,
    random_plies: u64,
}

/// A bot of an [`Arena`] gave no move or an illegal one.
///
/// ```
/// use rules_search::{Arena, RandomBot};
/// use tictactoe_rules::prelude::*;
///
/// let mut gives_up = |_: &Game<Position>, _: &mut Dice| None;
/// let error =
///     Arena::new(Position::default(), 1).play(10, &mut gives_up, &mut RandomBot).unwrap_err();
/// assert_eq!(error.game, 0);
/// assert_eq!(error.player, Player::FIRST);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("in game {game} after {plies} plies, {player} did not play a legal move: {cause}")]
#[non_exhaustive]
pub struct ArenaError {
    /// The number of the game, from 0.
    pub game: u32,
    /// How many moves and rolls had been played.
    pub plies: usize,
    /// Whose turn it was.
    pub player: Player,
    cause: String,
}

impl<P: GameState> Arena<P> {
    /// An arena whose games all begin at `start`.
    pub const fn new(start: P, seed: u64) -> Self {
        Self { start, seed, max_plies: 10_000, random_plies: 0 }
    }

    /// This arena with a game given up as unfinished after this many moves and rolls. The default is
    /// 10,000.
    ///
    /// ```
    /// use chess_rules::Position;
    /// use rules_search::{Arena, RandomBot};
    ///
    /// let arena = Arena::new(Position::default(), 1).with_max_plies(2);
    /// assert_eq!(arena.play(4, &mut RandomBot, &mut RandomBot)?.unfinished, 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub const fn with_max_plies(mut self, plies: u64) -> Self {
        self.max_plies = plies;
        self
    }

    /// This arena with each game opened by random moves. Without them, bots that leave little to
    /// chance play the same few games over and over, and the error of the score is too small.
    #[must_use]
    pub const fn with_random_plies(mut self, plies: u64) -> Self {
        self.random_plies = plies;
        self
    }

    /// Plays `games` games and returns the score of `bot`.
    ///
    /// ```
    /// use rules_search::{AlphaBeta, Arena, Budget, Heuristic};
    /// use tictactoe_rules::Position;
    ///
    /// let mut bot = AlphaBeta::new(Heuristic, Budget::depth(1));
    /// let mut rival = bot.clone();
    /// let score = Arena::new(Position::default(), 1).play(10, &mut bot, &mut rival)?;
    /// assert_eq!(score.to_string(), "0.500 ± 0.000 (+0 =10 -0)");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If either bot gives no move, or an illegal one.
    pub fn play(
        &self,
        games: u32,
        bot: &mut impl Bot<P>,
        rival: &mut impl Bot<P>,
    ) -> Result<Score, ArenaError> {
        let mut score = Score::default();
        for number in 0..games {
            score.add(self.play_game(number, bot, rival)?);
        }
        Ok(score)
    }

    /// As [`play`](Self::play), on rayon's threads and with a copy of each bot for each game. The
    /// score is the same, unless a bot remembers earlier games.
    ///
    /// ```
    /// use rules_search::{Arena, RandomBot};
    /// use tictactoe_rules::Position;
    ///
    /// let arena = Arena::new(Position::default(), 1);
    /// let score = arena.play_parallel(100, &RandomBot, &RandomBot)?;
    /// assert_eq!(score, arena.play(100, &mut RandomBot, &mut RandomBot)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first game in which either bot gives no move, or an illegal one.
    #[cfg(feature = "rayon")]
    pub fn play_parallel(
        &self,
        games: u32,
        bot: &(impl Bot<P> + Clone + Sync),
        rival: &(impl Bot<P> + Clone + Sync),
    ) -> Result<Score, ArenaError> {
        use rayon::prelude::*;

        let play = |number| self.play_game(number, &mut bot.clone(), &mut rival.clone());
        let rewards: alloc::vec::Vec<_> = (0..games).into_par_iter().map(play).collect();
        let mut score = Score::default();
        for reward in rewards {
            score.add(reward?);
        }
        Ok(score)
    }

    /// The bot's reward, or `None` if the game reached the limit before the bot had its place.
    fn play_game(
        &self,
        number: u32,
        bot: &mut impl Bot<P>,
        rival: &mut impl Bot<P>,
    ) -> Result<Option<f32>, ArenaError> {
        let seat = Player::new((number % u32::from(self.start.player_count())) as u8);
        // The bots have dice of their own, so that they can neither see nor shift the rolls.
        let mut table_dice = Dice::new(self.seed).stream(2 * u64::from(number));
        let mut bot_dice = Dice::new(self.seed).stream(2 * u64::from(number) + 1);
        let settings = Settings::default().with_automatic_claims();
        let mut game = Game::with_settings(self.start.clone(), settings);
        let mut scratch = P::Moves::default();
        loop {
            if let Some(outcome) = game.outcome() {
                return Ok(Some(outcome.reward(seat)));
            }
            let plies = game.plies();
            let placed = place_reward(game.position(), seat);
            if placed.is_some() || plies as u64 >= self.max_plies {
                return Ok(placed);
            }

            let player = game.turn().player();
            let mv = if game.turn().is_roll() || (plies as u64) < self.random_plies {
                game.position().random_move(&mut table_dice, &mut scratch)
            } else if player == seat {
                bot.choose(&game, &mut bot_dice)
            } else {
                rival.choose(&game, &mut bot_dice)
            };
            let fault = |cause| ArenaError { game: number, plies, player, cause };
            let mv = mv.ok_or_else(|| fault("it gave none".into()))?;
            game.play(mv).map_err(|error| fault(error.to_string()))?;
        }
    }
}

/// How a bot did in an [`Arena`]. It prints as `0.750 ± 0.083 (+14 =2 -4)`.
///
/// A game scores 1 for the first place and 0 for the last, with the other places evenly between.
/// Gammons and the cube do not count.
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
    total_reward: f64,
    total_squared_reward: f64,
}

impl Score {
    fn add(&mut self, reward: Option<f32>) {
        let Some(reward) = reward.map(f64::from) else {
            self.unfinished += 1;
            return;
        };
        if reward > 0.0 {
            self.wins += 1;
        } else if reward < 0.0 {
            self.losses += 1;
        } else {
            self.draws += 1;
        }
        self.total_reward += reward;
        self.total_squared_reward += reward * reward;
    }

    /// How many games were played.
    pub const fn games(&self) -> u32 {
        self.wins + self.draws + self.losses + self.unfinished
    }

    /// The mean score, from 0 to 1. Equal bots have 0.5, with any number of players.
    pub fn mean(&self) -> f64 {
        0.5 + 0.5 * self.total_reward / f64::from(self.games().max(1))
    }

    /// The standard error of the [`mean`](Self::mean), which is infinite for fewer than two games.
    /// The true score is within twice this about 95 times in 100.
    pub fn standard_error(&self) -> f64 {
        if self.games() < 2 {
            return f64::INFINITY;
        }
        let games = f64::from(self.games());
        let spread = self.total_squared_reward - self.total_reward * self.total_reward / games;
        let variance = spread.max(0.0) / (games - 1.0);
        0.5 * libm::sqrt(variance / games)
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
