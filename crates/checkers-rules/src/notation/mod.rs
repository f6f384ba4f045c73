//! Positions and moves as text.

mod moves;
mod position;

use alloc::string::{String, ToString};
use alloc::vec::Vec;

pub use moves::ParseMoveError;
pub(crate) use moves::read_path;
use moves::write_move;
pub use position::ParsePositionError;
pub(crate) use position::{read_fen, side};
use rules_core::{Coded, GameState, Message, Notation, Player};

use crate::{Ballot, Move, Position, Rules, Side};

impl Notation for Position {
    const NAME: &'static str = "checkers";
    const VARIANTS: &'static [&'static str] = &["english", "giveaway", "optional-capture"];

    type ParseMoveError = ParseMoveError;

    fn parse_move(&self, text: &str) -> Result<Move, ParseMoveError> {
        self.read_move(text.trim().as_bytes())
    }

    /// The start and the end, or the full path if the jump is circular or another has the same
    /// ends.
    fn move_text(&self, mv: Move) -> String {
        if mv.capture_count() < 2 { mv.to_string() } else { write_move(mv, &self.captures()) }
    }

    fn legal_move_texts(&self) -> Vec<(Move, String)> {
        let moves = self.legal_moves();
        let jumps = &moves[..moves.partition_point(|mv| mv.is_capture())];
        moves.iter().map(|&mv| (mv, write_move(mv, jumps))).collect()
    }

    /// Besides the [`VARIANTS`](Self::VARIANTS) it knows `ballot-1` to `ballot-174`.
    fn variant(name: &str) -> Option<Self> {
        match name.strip_prefix("ballot-") {
            Some(number) => Ballot::new(number.parse().ok()?).map(Ballot::position),
            None if name == "english" => Some(Self::default()),
            None => Rules::ENGLISH.with_word(name).map(Self::new),
        }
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
rules_core::serde_as_text!(Position, Move, crate::Square);
