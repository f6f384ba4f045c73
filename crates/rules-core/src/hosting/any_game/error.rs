//! Refusals with the game's type erased.

use alloc::boxed::Box;
use core::error::Error;
use core::fmt::{self, Debug};

use crate::{Coded, GameError, Message};

/// Why an [`AnyGame`](crate::AnyGame) refused a request. [`GameError::Illegal`] holds the game's
/// own error, for a move that could not be read or breaks a rule.
pub type AnyGameError = GameError<BoxedError>;

/// A game's own error with its type erased.
pub struct BoxedError {
    error: Box<dyn Error + Send + Sync>,
    message: Message,
}

impl BoxedError {
    /// The game's own error, if it has type `E`.
    ///
    /// ```
    /// use chess_rules::{ParseMoveError, Position};
    /// use rules_core::{AnyGame, Game, GameError};
    ///
    /// let mut game: Box<dyn AnyGame> = Box::new(Game::new(Position::default()));
    /// let Err(GameError::Illegal(error)) = game.play("e5") else {
    ///     panic!("White cannot play e5")
    /// };
    /// assert!(error.downcast_ref::<ParseMoveError>().is_some());
    /// ```
    pub fn downcast_ref<E: Error + 'static>(&self) -> Option<&E> {
        self.error.downcast_ref()
    }

    pub(crate) fn new(error: impl Error + Send + Sync + 'static, message: Message) -> Self {
        Self { error: Box::new(error), message }
    }
}

impl Coded for BoxedError {
    fn message(&self) -> Message {
        self.message.clone()
    }
}

impl Debug for BoxedError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.error, f)
    }
}

impl fmt::Display for BoxedError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.error, f)
    }
}

impl Error for BoxedError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.error.source()
    }
}
