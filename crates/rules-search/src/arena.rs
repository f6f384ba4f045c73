//! Seeded matches between two bots.

use alloc::string::{String, ToString};

use rules_core::support::mix;
use rules_core::{Dice, Game, GameState, Player, Settings};

use crate::evaluator::place_reward;
use crate::score::Tally;
use crate::{Bot, Score};

/// Games that agree in this many plies after the random ones have the same opening.
const OPENING_PLIES: u64 = 8;

/// Plays one bot against another. The bot takes each seat in turn, and the rival takes all the others.
///
/// Each game has its own dice, made from the seed and the game's number. Draws are claimed at once.
/// Games with the same opening are not independent, and the [error](Score::standard_error) allows
/// for that.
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

    /// This arena with each game opened by random moves. Bots that leave little to chance then play
    /// more [openings](Score::openings), which makes their score more precise.
    ///
    /// ```
    /// use rules_search::Arena;
    /// use tictactoe_rules::prelude::*;
    ///
    /// let first = |game: &Game<Position>, _: &mut Dice| game.legal_moves().first().copied();
    /// let play = |arena: Arena<Position>| arena.play(100, &mut { first }, &mut { first });
    /// let arena = Arena::new(Position::default(), 1);
    /// assert_eq!(play(arena.clone())?.openings, 2);
    /// assert!(play(arena.with_random_plies(2))?.openings > 50);
    /// # Ok::<(), rules_search::ArenaError>(())
    /// ```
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
    /// assert_eq!(score.draws, 10);
    /// assert_eq!(score.mean(), 0.5);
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
        let mut tally = Tally::default();
        for number in 0..games {
            let (opening, reward) = self.play_game(number, bot, rival)?;
            tally.add(opening, reward);
        }
        Ok(tally.score())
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
        let results: alloc::vec::Vec<_> = (0..games).into_par_iter().map(play).collect();
        let mut tally = Tally::default();
        for result in results {
            let (opening, reward) = result?;
            tally.add(opening, reward);
        }
        Ok(tally.score())
    }

    /// A hash of the bot's seat and the opening, and the bot's reward. There is no reward if the game
    /// reached the limit before the bot had its place.
    fn play_game(
        &self,
        number: u32,
        bot: &mut impl Bot<P>,
        rival: &mut impl Bot<P>,
    ) -> Result<(u64, Option<f32>), ArenaError> {
        let seat = Player::new((number % u32::from(self.start.player_count())) as u8);
        // The bots' dice have another key than the table's, so they can neither see nor shift the rolls.
        let mut table_dice = Dice::new(self.seed).stream(2 * u64::from(number));
        let bots_dice = Dice::new(self.seed).stream(2 * u64::from(number) + 1);
        let mut bot_dice = bots_dice.stream(0);
        let mut rival_dice = bots_dice.stream(1);
        let mut opening = seat.index() as u64;
        let settings = Settings::default().with_automatic_claims();
        let mut game = Game::with_settings(self.start.clone(), settings);
        let mut scratch = P::Moves::default();
        loop {
            if let Some(outcome) = game.outcome() {
                return Ok((opening, Some(outcome.reward(seat))));
            }
            let plies = game.plies();
            let placed = place_reward(game.position(), seat);
            if placed.is_some() || plies as u64 >= self.max_plies {
                return Ok((opening, placed));
            }

            let player = game.turn().player();
            let mv = if game.turn().is_roll() || (plies as u64) < self.random_plies {
                game.position().random_move(&mut table_dice, &mut scratch)
            } else if player == seat {
                bot.choose(&game, &mut bot_dice)
            } else {
                rival.choose(&game, &mut rival_dice)
            };
            let fault = |cause| ArenaError { game: number, plies, player, cause };
            let mv = mv.ok_or_else(|| fault("it gave none".into()))?;
            game.play(mv).map_err(|error| fault(error.to_string()))?;
            if (plies as u64) < self.random_plies.saturating_add(OPENING_PLIES) {
                opening = mix(mix(opening) ^ game.position().key());
            }
        }
    }
}
