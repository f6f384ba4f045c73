//! Positions and moves of the variants as text.

pub(super) mod fen;
mod moves;

use alloc::string::{String, ToString};

use rules_core::{Coded, Message, Notation, Player};

use super::{Ending, Move, Position, Variant};
use crate::{ChessPosition, Language, ParseMoveError};

/// The game's name is `chess`, so a save of standard chess loads as either position type.
impl Notation for Position {
    const NAME: &'static str = crate::Position::NAME;
    const VARIANTS: &'static [&'static str] = Variant::NAMES;

    type ParseMoveError = ParseMoveError;

    /// Reads what the standard position reads, and drops such as `N@f3`, `P@e4` and `@e4`.
    #[inline]
    fn parse_move(&self, text: &str) -> Result<Move, ParseMoveError> {
        self.parse_move_in(text, Language::English)
    }

    /// The move in SAN.
    fn move_text(&self, mv: Move) -> String {
        self.san(mv).to_string()
    }

    /// The start of a [`Variant`] by its name, or of Chess960, from `chess960-0` to `chess960-959`.
    fn variant(name: &str) -> Option<Self> {
        match name.parse() {
            Ok(variant) => Some(Self::new(variant)),
            Err(_) => crate::Position::variant(name).map(Self::from),
        }
    }

    fn player_name(&self, player: Player) -> String {
        self.base.player_name(player)
    }

    fn first_move_number(&self) -> u32 {
        self.fullmove_number()
    }

    fn refusal_message(error: &ParseMoveError) -> Message {
        error.message()
    }

    fn ending_message(ending: Ending) -> Message {
        ending.message()
    }
}

#[cfg(feature = "serde")]
rules_core::serde_as_text!(Position, Move, Variant, super::Cell);
