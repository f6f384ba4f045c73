//! Position and move text.

mod moves;
mod position;

use alloc::string::{String, ToString};

use rules_core::{Coded, GameState, Message, Notation, Player};

pub use self::moves::ParseMoveError;
pub use self::position::ParsePositionError;
use crate::{Move, Position, Rules, Spot, Variant};

fn read_digit(text: &str) -> Option<u8> {
    Some(text.parse::<char>().ok()?.to_digit(10)? as u8)
}

impl Notation for Position {
    const NAME: &'static str = "ludo";
    const VARIANTS: &'static [&'static str] = Variant::NAMES;

    type ParseMoveError = ParseMoveError;

    /// Also reads a piece's origin alone. A lone digit is a roll before the die is shown, and an
    /// origin after it.
    fn parse_move(&self, text: &str) -> Result<Move, ParseMoveError> {
        let mv = match (text.parse::<Move>(), text.parse::<Spot>()) {
            (Ok(roll), _) if self.die().is_none() => roll,
            (_, Ok(from)) => Move::new(from, self.end_from(from)),
            (mv, _) => mv?,
        };
        self.check(mv)?;
        Ok(mv)
    }

    fn move_text(&self, mv: Move) -> String {
        mv.to_string()
    }

    fn variant(name: &str) -> Option<Self> {
        name.parse().ok().map(Rules::new).map(Self::new)
    }

    fn player_name(&self, player: Player) -> String {
        let seat = self.rules().seat(player);
        seat.map_or_else(|| player.to_string(), |seat| seat.color_name().into())
    }

    fn refusal_message(error: &ParseMoveError) -> Message {
        error.message()
    }

    fn ending_message(ending: Self::Ending) -> Message {
        ending.message()
    }
}

#[cfg(feature = "serde")]
rules_core::serde_as_text!(
    Position,
    Move,
    Spot,
    crate::Cell,
    crate::Board,
    Variant,
    crate::HouseRule
);
