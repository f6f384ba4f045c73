//! Move text: `pass`, or cells joined by `-` or `:`.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use rules_core::support::excerpt;

use crate::{Cell, IllegalMove, Move};

/// Why a text is not a legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMoveError {
    /// The text is not cells joined by `-` or `:`, nor `pass`.
    #[error("{0:?} is not a move such as `d1-e5`, `c1:e5:g5` or `pass`")]
    Syntax(String),
    /// A route was given without a position to check it in.
    #[error("without a position, a move is just its two ends, such as `c1-g5`")]
    Route,
    /// The move breaks a rule.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ends() {
            Some((from, to)) => write!(f, "{from}-{to}"),
            None => f.write_str("pass"),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move({self})")
    }
}

pub(super) fn write_chain(from: Cell, landings: impl Iterator<Item = Cell>) -> String {
    landings.fold(from.to_string(), |text, landing| format!("{text}:{landing}"))
}

/// The cells that a move's text names: none for a pass, and otherwise at least two.
pub(super) fn read_cells(text: &str) -> Result<Vec<Cell>, ParseMoveError> {
    if text.trim().eq_ignore_ascii_case("pass") {
        return Ok(Vec::new());
    }
    let cells: Option<Vec<Cell>> = text.split(['-', ':']).map(|cell| cell.parse().ok()).collect();
    cells.filter(|cells| cells.len() >= 2).ok_or_else(|| ParseMoveError::Syntax(excerpt(text)))
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match read_cells(text)?[..] {
            [] => Ok(Self::PASS),
            [from, to] => Ok(Self::new(from, to)),
            _ => Err(ParseMoveError::Route),
        }
    }
}
