//! Position and move text.

mod moves;
mod position;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rules_core::{Coded, GameState, Message, Notation, Player};

pub use self::moves::ParseMoveError;
use self::moves::{read_cells, write_chain};
pub use self::position::ParsePositionError;
use crate::{Move, Position, Rules, Variant};

impl Notation for Position {
    const NAME: &'static str = "halma";
    const VARIANTS: &'static [&'static str] = Variant::NAMES;

    type ParseMoveError = ParseMoveError;

    /// Reads `pass`, the two ends of a move, or any legal route, with `-` or `:` between the cells.
    fn parse_move(&self, text: &str) -> Result<Move, ParseMoveError> {
        let cells = read_cells(text)?;
        if let [from, to] = cells[..] {
            self.check(Move::new(from, to))?;
            return Ok(Move::new(from, to));
        }
        Ok(self.follow(&cells)?)
    }

    /// Writes a step as `d1-e5`, and a chain by a shortest route, as `c1:e5:g5`.
    fn move_text(&self, mv: Move) -> String {
        match &self.steps(mv)[..] {
            hops @ [first, ..] if first.over.is_some() => {
                write_chain(first.from, hops.iter().map(|hop| hop.to))
            }
            _ => mv.to_string(),
        }
    }

    fn legal_move_texts(&self) -> Vec<(Move, String)> {
        let geometry = self.geometry();
        let mut chains = BTreeMap::new();
        let mut text = |mv: Move| {
            let (from, to) = mv.ends()?;
            let piece = self.lift(from).ok()?;
            let end = geometry.slot(to).filter(|&end| !piece.is_step(piece.origin, end))?;
            let route = chains.entry(piece.origin).or_insert_with(|| piece.chains()).route(end);
            Some(write_chain(from, route[1..].iter().map(|&slot| geometry.cell(slot))))
        };
        let moves = self.legal_moves().into_iter();
        moves.map(|mv| (mv, text(mv).unwrap_or_else(|| mv.to_string()))).collect()
    }

    fn variant(name: &str) -> Option<Self> {
        name.parse().ok().map(Rules::new).map(Self::new)
    }

    fn player_name(&self, player: Player) -> String {
        format!("Seat {}", player.index() + 1)
    }

    fn refusal_message(error: &ParseMoveError) -> Message {
        error.message()
    }

    fn ending_message(ending: Self::Ending) -> Message {
        ending.message()
    }
}

#[cfg(feature = "serde")]
rules_core::serde_as_text!(Position, Move, crate::Cell, Variant, crate::HouseRule);
