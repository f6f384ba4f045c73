//! Position text: the rows from the top, joined by `/`.

use core::fmt;
use core::str::FromStr;

use crate::{Cell, InvalidPosition, Position, Side};

/// Why a text is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePositionError {
    /// The text is not three rows of three.
    #[error("a board is three rows of three cells, such as `XO./.X./..O`")]
    Shape,
    /// A cell holds something other than a mark or a dot.
    #[error("{cell} holds {found:?}, but a cell is `X`, `O` or `.`")]
    #[non_exhaustive]
    Mark {
        /// The cell.
        cell: Cell,
        /// What stands in it.
        found: char,
    },
    /// No game can reach the board.
    #[error(transparent)]
    Invalid(#[from] InvalidPosition),
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in Cell::all() {
            if cell.column() == 0 && cell.row() > 0 {
                f.write_str("/")?;
            }
            match self.side_at(cell) {
                Some(side) => write!(f, "{side}")?,
                None => f.write_str(".")?,
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let rows = text.trim().split('/');
        if !rows.clone().map(|row| row.chars().count()).eq([3; 3]) {
            return Err(ParsePositionError::Shape);
        }
        let mut cells = [None; 9];
        for (cell, found) in Cell::all().zip(rows.flat_map(str::chars)) {
            cells[cell.index()] = match found {
                'X' | 'x' => Some(Side::X),
                'O' | 'o' => Some(Side::O),
                '.' => None,
                _ => return Err(ParsePositionError::Mark { cell, found }),
            };
        }
        Ok(Self::from_cells(cells)?)
    }
}
