//! What is wrong with a game in a file.

use alloc::boxed::Box;
use alloc::string::String;
use std::io;

use crate::Tags;

/// What is wrong with a game. `E` is the [format's own error](crate::Format::Error).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault<E> {
    /// The input failed, or is not text. No more games follow.
    #[error(transparent)]
    Io(io::Error),
    /// The tags give no start position that can be played.
    #[error(transparent)]
    Start(E),
    /// A move or a setup is refused.
    #[error(transparent)]
    Move(E),
    /// The text breaks the file's grammar, in the way described.
    #[error("{0}")]
    Syntax(&'static str),
    /// The game passes one of the [`limits`](crate::limits).
    #[error("past the limit of {limit} {what}")]
    #[non_exhaustive]
    Limit {
        /// What there is too much of.
        what: &'static str,
        /// How much is allowed.
        limit: usize,
    },
}

/// A [`Fault`] that needs no game to explain it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    Syntax(&'static str),
    Limit(&'static str, usize),
}

impl Flaw {
    pub(super) fn into_fault<E>(self) -> Fault<E> {
        match self {
            Self::Syntax(what) => Fault::Syntax(what),
            Self::Limit(what, limit) => Fault::Limit { what, limit },
        }
    }
}

#[derive(Debug)]
pub(super) struct Details<E> {
    pub(super) game: u64,
    pub(super) line: u64,
    pub(super) token: String,
    pub(super) fault: Fault<E>,
    pub(super) plies: u64,
    pub(super) position: Option<String>,
    pub(super) tags: Tags,
}

/// A faulty game: where its first fault is, and what it is. The reader goes on with the next game.
#[derive(Debug, thiserror::Error)]
pub struct ReadError<E>(pub(super) Box<Details<E>>);

impl<E> ReadError<E> {
    /// Which game of the input it is, from 1.
    pub fn game(&self) -> u64 {
        self.0.game
    }

    /// The line of the fault, from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The start of the text at fault. It is empty if the fault is that something is missing.
    pub fn token(&self) -> &str {
        &self.0.token
    }

    /// What is wrong.
    pub fn fault(&self) -> &Fault<E> {
        &self.0.fault
    }

    /// How many plies of the main line came before the fault.
    pub fn plies(&self) -> u64 {
        self.0.plies
    }

    /// The text of the main line's last good position, if the start was one.
    pub fn position(&self) -> Option<&str> {
        self.0.position.as_deref()
    }

    /// The game's tags, as far as they can be read, to tell a person which game it is.
    ///
    /// ```
    /// let mut reader = chess_rules::pgn::Reader::new("[White \"Ann\"] 1. e5 *".as_bytes());
    /// let error = reader.check_game().unwrap().unwrap_err();
    /// assert_eq!(error.tags().get("White"), Some("Ann"));
    /// ```
    pub fn tags(&self) -> &Tags {
        &self.0.tags
    }
}

impl<E: core::fmt::Display> core::fmt::Display for ReadError<E> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "game {}, line {}", self.game(), self.line())?;
        match self.token() {
            "" => write!(f, ": {}", self.fault()),
            token => write!(f, ", at `{token}`: {}", self.fault()),
        }
    }
}
