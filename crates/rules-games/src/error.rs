//! Why a call is refused.

use std::io;

use rules_core::Message;

/// Why a call is refused.
///
/// ```
/// use rules_games::{Error, Games, ReadOptions};
///
/// let games = Games::all();
/// let refusal = games.read(" \n".as_bytes(), &ReadOptions::default()).unwrap_err();
/// assert!(matches!(refusal, Error::Empty));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a legal move. The message has the code of the rule.
    #[error("{}", .0.text)]
    Move(Message),
    /// The text is not a cell of this game.
    #[error("`{text}` is not a cell: {reason}")]
    #[non_exhaustive]
    Cell {
        /// The text.
        text: String,
        /// What the game says of it.
        reason: String,
    },
    /// The game was added without this one of its [`Parts`](crate::Parts).
    #[error("{game} has no {part}")]
    #[non_exhaustive]
    MissingPart {
        /// The game's name.
        game: &'static str,
        /// The part, in words.
        part: &'static str,
    },
    /// A position of one game was given where another game is played.
    #[error("the position is of another game")]
    OtherGame,
    /// A perft count cannot be made.
    #[error(transparent)]
    Count(#[from] rules_core::perft::CountError),
    /// A learning environment refuses a start, an action or a buffer.
    #[cfg(feature = "learning")]
    #[error(transparent)]
    Learning(#[from] rules_learn::Error),
    /// A checkpoint cannot be written or resumed, for this reason.
    #[error("the checkpoint is not valid: {0}")]
    Checkpoint(String),
    /// The input cannot be read, or is not text.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input has nothing but white space.
    #[error("the text is empty")]
    Empty,
    /// The input is in no known format, for this reason.
    #[error("{0}")]
    UnknownFormat(String),
    /// One of the [`ReadOptions`](crate::ReadOptions) is unknown or does not go with the format.
    #[error("{option}: {reason}")]
    #[non_exhaustive]
    ReadOption {
        /// The name of the field.
        option: &'static str,
        /// What is wrong with it.
        reason: String,
    },
}
