//! Games of several kinds behind one type.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::any::Any;
use core::error::Error;
use core::fmt::{self, Debug};
use core::time::Duration;

use crate::{
    Action, Clock, Game, GameError, Notation, Outcome, Player, Random, Reason, ResignationOffer,
    SavedGame, Turn,
};

/// Why an [`AnyGame`] refused a request. [`GameError::Illegal`] holds the game's own error, for a
/// move that could not be read or breaks a rule.
pub type AnyGameError = GameError<BoxedError>;

/// A game's own error with its type erased.
pub struct BoxedError(Box<dyn Error + Send + Sync>);

impl BoxedError {
    /// The game's own error, if it has type `E`.
    pub fn downcast_ref<E: Error + 'static>(&self) -> Option<&E> {
        self.0.downcast_ref()
    }

    fn new(error: impl Error + Send + Sync + 'static) -> Self {
        Self(Box::new(error))
    }
}

impl Debug for BoxedError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.0, f)
    }
}

impl fmt::Display for BoxedError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl Error for BoxedError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.0.source()
    }
}

mod sealed {
    pub trait Sealed {}
    impl<P: crate::Notation> Sealed for crate::Game<P> {}
}

/// A [`Game`] of any kind, with positions and moves as text: `Box<dyn AnyGame>` lets one collection
/// hold chess beside ludo.
///
/// Each method does what `Game`'s method of the same name does. `Game<P>` is the only
/// implementation, and [`downcast_ref`](Self#method.downcast_ref) leads back to it.
///
/// ```
/// use rules_core::{Action, AnyGame, AnyGameError, Dice, Player};
///
/// /// Serves one request at a table of any game, and rolls if the dice are then due.
/// fn serve(
///     table: &mut dyn AnyGame,
///     dice: &mut Dice,
///     player: Player,
///     action: Action<String>,
/// ) -> Result<String, AnyGameError> {
///     table.act(player, action)?;
///     while !table.is_over() && table.turn().is_roll() {
///         table.roll(dice)?;
///     }
///     Ok(table.position())
/// }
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
    /// Whether the game has a result.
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
    /// The game in its stored form.
    fn save(&self) -> SavedGame;
    /// A copy of the game. `Box<dyn AnyGame>` is `Clone` through this.
    fn clone_boxed(&self) -> Box<dyn AnyGame>;

    /// Grants or refuses a player's request.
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
}

impl dyn AnyGame {
    /// The typed game, if its positions are `P`.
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

fn erase(error: GameError<impl Error + Send + Sync + 'static>) -> AnyGameError {
    error.map(BoxedError::new)
}

fn read<P: Notation>(game: &Game<P>, text: &str) -> Result<P::Move, AnyGameError> {
    game.expect_running().map_err(erase)?;
    game.position().parse_move(text).map_err(|error| GameError::Illegal(BoxedError::new(error)))
}

impl<P: Notation> AnyGame for Game<P> {
    fn name(&self) -> &'static str {
        P::NAME
    }

    fn player_count(&self) -> u8 {
        self.position().player_count()
    }

    fn player_name(&self, player: Player) -> String {
        self.position().player_name(player)
    }

    fn position(&self) -> String {
        self.position().to_string()
    }

    fn turn(&self) -> Turn {
        self.turn()
    }

    fn legal_moves(&self) -> Vec<String> {
        self.legal_moves().iter().map(|&mv| self.position().move_text(mv)).collect()
    }

    fn history(&self) -> Vec<String> {
        self.history()
    }

    fn plies(&self) -> usize {
        self.plies()
    }

    fn outcome(&self) -> Option<Outcome<Reason<String>>> {
        Some(self.outcome()?.map_reason(|reason| reason.map(|ending| ending.to_string())))
    }

    fn is_over(&self) -> bool {
        self.is_over()
    }

    fn claimable_draw(&self) -> Option<String> {
        self.claimable_draw().map(|ending| ending.to_string())
    }

    fn draw_offers(&self) -> Vec<Player> {
        self.draw_offers().collect()
    }

    fn resignation_offer(&self) -> Option<ResignationOffer> {
        self.resignation_offer()
    }

    fn clock(&self) -> Option<&Clock> {
        self.clock()
    }

    fn time_until_flag(&self) -> Option<Duration> {
        self.time_until_flag()
    }

    fn save(&self) -> SavedGame {
        self.save()
    }

    fn clone_boxed(&self) -> Box<dyn AnyGame> {
        Box::new(self.clone())
    }

    fn act(&mut self, player: Player, action: Action<String>) -> Result<(), AnyGameError> {
        let action = action.try_map(|text| {
            // Out of turn, the text would be read as the rival's move and refused for a false reason.
            self.expect_move(player).map_err(erase)?;
            read(self, &text)
        })?;
        self.act(player, action).map_err(erase)
    }

    fn play(&mut self, mv: &str) -> Result<(), AnyGameError> {
        self.play(read(self, mv)?).map_err(erase)
    }

    fn roll(&mut self, random: &mut dyn Random) -> Result<String, AnyGameError> {
        let before = Game::position(self).clone();
        self.roll(random).map(|roll| before.move_text(roll)).map_err(erase)
    }

    fn record_roll(&mut self, roll: &str) -> Result<(), AnyGameError> {
        if !Game::is_over(self) && !Game::turn(self).is_roll() {
            return Err(GameError::MoveDue);
        }
        self.record_roll(read(self, roll)?).map_err(erase)
    }

    fn elapse(&mut self, time: Duration) {
        self.elapse(time);
    }

    fn call_time(&mut self) -> Result<(), AnyGameError> {
        self.call_time().map_err(erase)
    }

    fn forfeit(&mut self, player: Player) -> Result<(), AnyGameError> {
        self.forfeit(player).map_err(erase)
    }

    fn adjudicate(&mut self, verdict: Outcome<()>) -> Result<(), AnyGameError> {
        self.adjudicate(verdict).map_err(erase)
    }

    fn undo(&mut self) -> Option<String> {
        self.undo().map(|mv| Game::position(self).move_text(mv))
    }
}
