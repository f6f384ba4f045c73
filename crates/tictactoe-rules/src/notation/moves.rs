//! Move text: the name of the cell.

use core::fmt;
use core::str::FromStr;

use crate::{IllegalMove, Move, ParseCellError};

/// Why a text is not a legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMoveError {
    /// The text names no cell.
    #[error(transparent)]
    Syntax(#[from] ParseCellError),
    /// The move breaks a rule.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cell().fmt(f)
    }
}

impl FromStr for Move {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self::new)
    }
}
