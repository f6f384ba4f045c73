//! Positions and moves as text.

use alloc::format;
use alloc::string::String;
use core::error::Error;
use core::fmt::Display;
use core::str::FromStr;

use crate::{GameState, Message, Player};

/// A game whose positions and moves can be written and read.
///
/// `Display` and `FromStr` give the position text, which loses nothing: the game's standard form,
/// followed by words for whatever that form cannot hold.
pub trait Notation: GameState + Display + FromStr<Err: Error + Send + Sync + 'static> {
    /// The game's name in lower case, as stored in saves.
    const NAME: &'static str;

    /// The names that [`variant`](Self::variant) knows, the default first.
    const VARIANTS: &'static [&'static str] = &[];

    /// Why a text is not a legal move.
    type ParseMoveError: Error + Send + Sync + 'static;

    /// Reads a move as players write it. The move returned is legal here.
    ///
    /// # Errors
    ///
    /// If the text is not a move, fits several, or names one that breaks a rule.
    fn parse_move(&self, text: &str) -> Result<Self::Move, Self::ParseMoveError>;

    /// A legal move of this position as players write it, on one line. Any other move gives some
    /// text, not a panic.
    fn move_text(&self, mv: Self::Move) -> String;

    /// The start position of one of the [`VARIANTS`](Self::VARIANTS).
    fn variant(_name: &str) -> Option<Self> {
        None
    }

    /// What people call this player, such as `White`.
    fn player_name(&self, player: Player) -> String {
        format!("{player}")
    }

    /// A refused move with its stable code. A game whose error is [`Coded`](crate::Coded) returns
    /// its message. Otherwise every code is `illegal-move`.
    fn refusal_message(error: &Self::ParseMoveError) -> Message {
        Message::new("illegal-move", error)
    }

    /// An ending with its stable code, in the same way. Otherwise every code is `rules`.
    fn ending_message(ending: Self::Ending) -> Message {
        Message::new("rules", ending)
    }
}
