//! Position and move text.

mod moves;
mod position;

use alloc::string::{String, ToString};

use rules_core::{Coded, GameState, Message, Notation, Player};

pub use self::moves::ParseMoveError;
pub use self::position::ParsePositionError;
use crate::{Move, Position, Side};

impl Notation for Position {
    const NAME: &'static str = "tictactoe";
    const VARIANTS: &'static [&'static str] = &["standard"];

    type ParseMoveError = ParseMoveError;

    fn parse_move(&self, text: &str) -> Result<Move, ParseMoveError> {
        let mv = text.parse()?;
        self.check(mv)?;
        Ok(mv)
    }

    fn move_text(&self, mv: Move) -> String {
        mv.to_string()
    }

    fn variant(name: &str) -> Option<Self> {
        (name == "standard").then(Self::default)
    }

    fn player_name(&self, player: Player) -> String {
        Side::from_player(player).map_or_else(|| player.to_string(), |side| side.to_string())
    }

    fn refusal_message(error: &ParseMoveError) -> Message {
        error.message()
    }

    fn ending_message(ending: Self::Ending) -> Message {
        ending.message()
    }
}

#[cfg(feature = "serde")]
rules_core::serde_as_text!(Position, Move, crate::Cell);
