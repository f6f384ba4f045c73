//! Games of several kinds behind one type.

mod error;
mod sealed;
pub(super) mod typed;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt::Debug;
use core::time::Duration;

pub use error::{AnyGameError, BoxedError};

use crate::{
    Action, ApplyError, Change, Clock, Event, Game, MatchScore, Notation, Note, Outcome, Player,
    Random, Reason, Request, ResignationOffer, SavedGame, Settings, Snapshot, TagError,
    TakebackOffer, Turn,
};

/// A [`Game`] of any kind, with positions and moves as text: `Box<dyn AnyGame>` lets one collection
/// hold chess beside ludo.
///
/// A method does what `Game`'s method of the same name does, but takes and gives text and lists in
/// place of the game's own types and iterators. For anything else, such as [`Game::moves`],
/// [`downcast_ref`](Self#method.downcast_ref) leads back to `Game<P>`, the only implementation.
///
/// ```
/// use rules_core::{AnyGame, Dice, Game};
///
/// let mut games: Vec<Box<dyn AnyGame>> = vec![
///     Box::new(Game::new(chess_rules::Position::default())),
///     Box::new(Game::new(ludo_rules::Position::default())),
/// ];
/// let mut dice = Dice::new(1);
/// for game in &mut games {
///     if game.turn().is_roll() {
///         game.roll(&mut dice)?;
///     }
///     let mv = game.legal_moves().remove(0);
///     game.play(&mv)?;
///     assert_eq!(game.history().last(), Some(&mv));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait AnyGame: Any + Debug + Send + Sync + sealed::Sealed {
    /// The [name](Notation::NAME) of the game.
    fn name(&self) -> &'static str;
    /// How many players the game began with.
    fn player_count(&self) -> u8;
    /// What people call this player.
    fn player_name(&self, player: Player) -> String;
    /// The text of the present position.
    fn position(&self) -> String;
    /// Who acts next.
    fn turn(&self) -> Turn;
    /// The moves or rolls that can be played now.
    fn legal_moves(&self) -> Vec<String>;
    /// The moves and rolls so far.
    fn history(&self) -> Vec<String>;
    /// How many moves and rolls have been played.
    fn plies(&self) -> usize;
    /// The result, once the game is over.
    fn outcome(&self) -> Option<Outcome<Reason<String>>>;
    /// Whether the game has a result or was aborted.
    fn is_over(&self) -> bool;
    /// The draw that the player whose turn it is may claim.
    fn claimable_draw(&self) -> Option<String>;
    /// The players who have offered or agreed to the draw now on offer.
    fn draw_offers(&self) -> Vec<Player>;
    /// The resignation that waits for an answer.
    fn resignation_offer(&self) -> Option<ResignationOffer>;
    /// The clocks, if the game has a time control.
    fn clock(&self) -> Option<&Clock>;
    /// How much more time may pass before a flag falls.
    fn time_until_flag(&self) -> Option<Duration>;
    /// Whether time that passes is charged to the player whose turn it is.
    fn is_clock_running(&self) -> bool;
    /// How the game is refereed.
    fn settings(&self) -> Settings;
    /// The settings for a game that goes on with these clocks.
    fn carried_settings(&self) -> Settings;
    /// The text of the position that the game began with.
    fn start(&self) -> String;
    /// The [number](Notation::first_move_number) of the first move, which a FEN may set.
    fn first_move_number(&self) -> u32;
    /// The log: each event, oldest first.
    fn events(&self) -> Vec<Event<String>>;
    /// Each player's rank, for those who have one.
    fn places(&self) -> Vec<Option<u8>>;
    /// How many rolls the game has ever had, undone ones included.
    fn rolls(&self) -> u64;
    /// How often the present position has occurred, this time included.
    fn occurrences(&self) -> u32;
    /// Whether every player still in the game has moved.
    fn has_started(&self) -> bool;
    /// Whether the game was ended without a result.
    fn is_aborted(&self) -> bool;
    /// Whether the host has paused the game.
    fn is_paused(&self) -> bool;
    /// The takeback that waits for an answer.
    fn takeback_offer(&self) -> Option<TakebackOffer>;
    /// The number of the last change in the journal, or 0.
    fn last_change(&self) -> u64;
    /// Who plays, in the order of the players. A name that is not known is empty.
    fn names(&self) -> &[String];
    /// Each tag's name and value.
    fn tags(&self) -> &[(String, String)];
    /// How the match stands, in a game that keeps a score.
    fn match_score(&self) -> Option<MatchScore>;
    /// The games of the match before this one, oldest first.
    fn earlier_games(&self) -> Vec<&dyn AnyGame>;
    /// A copy of the game as its first `plies` moves and rolls left it.
    fn up_to(&self, plies: usize) -> Box<dyn AnyGame>;
    /// All that a client shows of the game.
    fn snapshot(&self) -> Snapshot;
    /// The game in its stored form.
    fn save(&self) -> SavedGame;
    /// A copy of the game. `Box<dyn AnyGame>` is `Clone` through this.
    fn clone_boxed(&self) -> Box<dyn AnyGame>;

    /// Grants or refuses a player's request.
    ///
    /// ```
    /// use rules_core::{Action, AnyGame, Game, Player};
    ///
    /// let mut game: Box<dyn AnyGame> = Box::new(Game::new(chess_rules::Position::default()));
    /// game.act(Player::FIRST, Action::Move("g1f3".to_string()))?;
    /// assert_eq!(game.history(), ["Nf3"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Game::act`], or if the text is not a legal move.
    fn act(&mut self, player: Player, action: Action<String>) -> Result<(), AnyGameError>;

    /// Host: plays the next move or roll, whoever's turn it is.
    ///
    /// # Errors
    ///
    /// If the game is over or the text is not a legal move.
    fn play(&mut self, mv: &str) -> Result<(), AnyGameError>;

    /// Host: rolls the dice and returns what fell.
    ///
    /// # Errors
    ///
    /// If no roll is due.
    fn roll(&mut self, random: &mut dyn Random) -> Result<String, AnyGameError>;

    /// Host: enters a roll of real dice.
    ///
    /// # Errors
    ///
    /// If no roll is due, or the dice cannot fall that way.
    fn record_roll(&mut self, roll: &str) -> Result<(), AnyGameError>;

    /// Host: charges `time` to the player whose turn it is.
    fn elapse(&mut self, time: Duration);

    /// Host: calls time as the referee.
    ///
    /// # Errors
    ///
    /// As [`Game::call_time`].
    fn call_time(&mut self) -> Result<(), AnyGameError>;

    /// Host: puts a player out.
    ///
    /// # Errors
    ///
    /// As [`Game::forfeit`].
    fn forfeit(&mut self, player: Player) -> Result<(), AnyGameError>;

    /// Host: ends the game with this result.
    ///
    /// # Errors
    ///
    /// As [`Game::adjudicate`].
    fn adjudicate(&mut self, verdict: Outcome<()>) -> Result<(), AnyGameError>;

    /// Host: takes back the last move or roll and every event after it, and returns it.
    fn undo(&mut self) -> Option<String>;

    /// Host: takes back the last event of any kind, and returns it.
    fn undo_event(&mut self) -> Option<Event<String>>;

    /// Grants or refuses a request that came `waited` after the clocks were last charged.
    ///
    /// # Errors
    ///
    /// As [`Game::request`], or if the text is not a legal move.
    fn request(
        &mut self,
        player: Player,
        request: Request<String>,
        waited: Duration,
    ) -> Result<(), AnyGameError>;

    /// Host: gives a player more time.
    ///
    /// # Errors
    ///
    /// As [`Game::add_time`].
    fn add_time(&mut self, player: Player, time: Duration) -> Result<(), AnyGameError>;

    /// Host: sets what a player's clock shows.
    ///
    /// # Errors
    ///
    /// As [`Game::set_time`].
    fn set_time(&mut self, player: Player, time: Duration) -> Result<(), AnyGameError>;

    /// Host: puts out a player who has gone away.
    ///
    /// # Errors
    ///
    /// As [`Game::abandon`].
    fn abandon(&mut self, player: Player) -> Result<(), AnyGameError>;

    /// Host: ends the game without a result.
    ///
    /// # Errors
    ///
    /// If the game is over.
    fn abort(&mut self) -> Result<(), AnyGameError>;

    /// Host: stops the clocks and the play.
    ///
    /// # Errors
    ///
    /// If the game is over.
    fn pause(&mut self) -> Result<(), AnyGameError>;

    /// Host: ends a pause.
    ///
    /// # Errors
    ///
    /// If the game is over.
    fn resume(&mut self) -> Result<(), AnyGameError>;

    /// Host: writes a note in the log.
    ///
    /// # Errors
    ///
    /// If the game is over.
    fn note(&mut self, note: Note) -> Result<(), AnyGameError>;

    /// Host: says who has a seat.
    ///
    /// # Errors
    ///
    /// As [`Game::set_name`].
    fn set_name(&mut self, player: Player, name: &str) -> Result<(), TagError>;

    /// Host: sets a tag, or with an empty value removes it.
    ///
    /// # Errors
    ///
    /// As [`Game::set_tag`].
    fn set_tag(&mut self, name: &str, value: &str) -> Result<(), TagError>;

    /// Host: from now on, numbers every change and keeps it until it is taken.
    fn start_journal(&mut self);

    /// Host: hands over the changes since the last call, oldest first.
    #[must_use = "the changes are handed over only once"]
    fn take_changes(&mut self) -> Vec<Change>;

    /// Host: makes the next change of another game's journal here too.
    ///
    /// # Errors
    ///
    /// As [`Game::apply`].
    fn apply(&mut self, change: &Change) -> Result<(), ApplyError>;
}

impl dyn AnyGame {
    /// The typed game, if its positions are `P`.
    ///
    /// ```
    /// use chess_rules::Position;
    /// use rules_core::{AnyGame, Game};
    ///
    /// let game: Box<dyn AnyGame> = Box::new(Game::new(Position::default()));
    /// let chess = game.downcast_ref::<Position>().unwrap();
    /// assert_eq!(chess.position().occupied().len(), 32);
    /// assert!(game.downcast_ref::<ludo_rules::Position>().is_none());
    /// ```
    pub fn downcast_ref<P: Notation>(&self) -> Option<&Game<P>> {
        (self as &dyn Any).downcast_ref()
    }

    /// The typed game, if its positions are `P`.
    pub fn downcast_mut<P: Notation>(&mut self) -> Option<&mut Game<P>> {
        (self as &mut dyn Any).downcast_mut()
    }
}

impl Clone for Box<dyn AnyGame> {
    fn clone(&self) -> Self {
        self.clone_boxed()
    }
}
