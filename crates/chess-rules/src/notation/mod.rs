//! Positions and moves as text.

mod language;
pub(crate) mod moves;
pub(crate) mod position;

use alloc::string::{String, ToString};

pub use language::{Language, ParseLanguageError};
pub use moves::ParseMoveError;
pub use position::{FenStyle, ParsePositionError};
use rules_core::{Coded, Message, Notation, Player};

use crate::{Move, Position, Side};

impl Notation for Position {
    const NAME: &'static str = "chess";
    const VARIANTS: &'static [&'static str] = &["standard"];

    type ParseMoveError = ParseMoveError;

    /// Reads SAN, long algebraic or UCI text with English letters or figurines.
    ///
    /// Marks such as `x`, `+`, `=`, `!?` and `e.p.` may be missing or needless, and so may
    /// disambiguation. Castling is `O-O`, `0-0`, `e1g1` or `e1h1`. An unknown letter is an error.
    #[inline]
    fn parse_move(&self, text: &str) -> Result<Move, ParseMoveError> {
        self.parse_move_in(text, Language::English)
    }

    /// The move in SAN.
    fn move_text(&self, mv: Move) -> String {
        self.san(mv).to_string()
    }

    /// `standard`, or a Chess960 start by its number, from `chess960-0` to `chess960-959`.
    fn variant(name: &str) -> Option<Self> {
        if name == "standard" {
            return Some(Self::default());
        }
        let number = name.strip_prefix("chess960-")?;
        Self::chess960(number.parse().ok()?)
    }

    fn player_name(&self, player: Player) -> String {
        Side::from_player(player).map_or_else(|| player.to_string(), |side| side.to_string())
    }

    fn first_move_number(&self) -> u32 {
        self.fullmove_number()
    }

    fn refusal_message(error: &ParseMoveError) -> Message {
        error.message()
    }

    fn ending_message(ending: Self::Ending) -> Message {
        ending.message()
    }
}

#[cfg(feature = "serde")]
rules_core::serde_as_text!(Position, Move, crate::Square);
