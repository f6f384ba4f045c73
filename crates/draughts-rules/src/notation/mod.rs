//! Positions and moves as text.

mod moves;
mod position;

use alloc::string::{String, ToString};
use alloc::vec::Vec;

pub use moves::ParseMoveError;
pub use position::ParsePositionError;
pub(crate) use position::{Counts, read_position};
use rules_core::{Coded, Message, Notation, Player};

use crate::{Move, Position, rules};

impl Notation for Position {
    const NAME: &'static str = "draughts";
    const VARIANTS: &'static [&'static str] = &rules::NAMES;

    type ParseMoveError = ParseMoveError;

    /// Reads a start and an end, or any legal route in full.
    fn parse_move(&self, text: &str) -> Result<Move, ParseMoveError> {
        self.read_move(text.trim().as_bytes())
    }

    /// The start and the end, or every landing square if another move has the same ends.
    fn move_text(&self, mv: Move) -> String {
        self.write_move(mv)
    }

    fn legal_move_texts(&self) -> Vec<(Move, String)> {
        self.write_moves()
    }

    fn variant(name: &str) -> Option<Self> {
        name.parse().ok().map(Self::new)
    }

    fn player_name(&self, player: Player) -> String {
        self.variant.side(player).map_or_else(|| player.to_string(), |side| side.to_string())
    }

    fn refusal_message(error: &ParseMoveError) -> Message {
        error.message()
    }

    fn ending_message(ending: Self::Ending) -> Message {
        ending.message()
    }
}

#[cfg(feature = "serde")]
rules_core::serde_as_text!(Position, crate::Square);
