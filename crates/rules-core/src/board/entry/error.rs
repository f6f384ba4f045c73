//! Why a choice is refused.

use alloc::format;
use alloc::string::String;
use core::fmt;

use crate::{BoxedError, Coded, Message};

/// Why an [`AnyEntry`](super::AnyEntry) refused a call.
pub type AnyEntryError = EntryError<BoxedError>;

/// Why a choice is refused. `I` is the game's own error for illegal moves.
///
/// ```
/// use chess_rules::prelude::*;
/// use rules_core::Coded;
///
/// let mut draft = Position::default().draft();
/// let refusal = draft.choose(Choice::step(Square::A1, Square::A3)).unwrap_err();
/// assert_eq!(refusal.to_string(), "the rook on a1 cannot reach a3: a2 is occupied");
/// assert_eq!(refusal.message().code, "blocked");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EntryError<I> {
    /// The choice breaks a rule of play.
    #[error(transparent)]
    Illegal(I),
    /// The game has no use for such a choice here, as for a placement in checkers.
    #[error("that is not one of the choices that are open now")]
    NotOpen,
    /// The choices so far make a whole move.
    #[error("the move is complete: play it, or take a choice back")]
    Complete,
    /// Several routes join the ends of a drag, and they do not come to the same.
    #[error("it matters which way the piece goes there: enter one step at a time")]
    #[non_exhaustive]
    Ambiguous {
        /// Where the drag starts.
        from: String,
        /// Where it ends.
        to: String,
    },
    /// The text is no choice of this game.
    #[error("`{text}` is not a choice: write a cell, or two cells joined by `-`{}", or_names(.names))]
    #[non_exhaustive]
    Syntax {
        /// The start of the text.
        text: String,
        /// The game's named choices.
        names: &'static [&'static str],
    },
    /// The text is longer than any choice or cell.
    #[error("the text of a choice or a cell has at most {limit} bytes")]
    #[non_exhaustive]
    TextTooLong {
        /// How many bytes it may have.
        limit: usize,
    },
    /// A view names a cell that is not on this board.
    #[error("this board has no cell `{0}`")]
    NoSuchCell(String),
    /// A view has too many highlights and arrows.
    #[error("a view has at most {limit} highlights and arrows")]
    #[non_exhaustive]
    ViewTooLarge {
        /// How many it may have.
        limit: usize,
    },
    /// The game was added to the registry without its picture.
    #[error(
        "this game has no picture here: turn on its `svg` feature, or add a game of your own by `with_svg`"
    )]
    NoPicture,
}

fn or_names(names: &[&str]) -> String {
    if names.is_empty() { String::new() } else { format!(", or one of {}", names.join(", ")) }
}

impl<I> From<I> for EntryError<I> {
    #[inline]
    fn from(illegal: I) -> Self {
        Self::Illegal(illegal)
    }
}

impl<I> EntryError<I> {
    pub(super) fn map<J>(self, convert: impl FnOnce(I) -> J) -> EntryError<J> {
        match self {
            Self::Illegal(illegal) => EntryError::Illegal(convert(illegal)),
            Self::NotOpen => EntryError::NotOpen,
            Self::Complete => EntryError::Complete,
            Self::Ambiguous { from, to } => EntryError::Ambiguous { from, to },
            Self::Syntax { text, names } => EntryError::Syntax { text, names },
            Self::TextTooLong { limit } => EntryError::TextTooLong { limit },
            Self::NoSuchCell(text) => EntryError::NoSuchCell(text),
            Self::ViewTooLarge { limit } => EntryError::ViewTooLarge { limit },
            Self::NoPicture => EntryError::NoPicture,
        }
    }
}

impl<I: Coded + fmt::Display> Coded for EntryError<I> {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::Illegal(illegal) => illegal.message(),
            Self::NotOpen => message("choice-not-open"),
            Self::Complete => message("entry-complete"),
            Self::Ambiguous { from, to } => {
                message("ambiguous-drag").with("from", from).with("to", to)
            }
            Self::Syntax { text, names } => {
                message("choice-syntax").with("text", text).with_list("names", *names)
            }
            Self::TextTooLong { limit } => message("text-too-long").with("limit", limit),
            Self::NoSuchCell(text) => message("no-such-cell").with("text", text),
            Self::ViewTooLarge { limit } => message("view-too-large").with("limit", limit),
            Self::NoPicture => message("no-picture"),
        }
    }
}
