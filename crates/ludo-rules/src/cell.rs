//! The cells of the grid that a board is drawn on.

use core::fmt;
use core::str::FromStr;

/// A cell of the grid that a board is drawn on, with x to the right and y downwards.
///
/// Its name is a column letter and a row number, from `a1` at the top left. Moves are written with
/// [`Spot`](crate::Spot)s instead, which each seat counts for itself.
///
/// ```
/// use ludo_rules::prelude::*;
///
/// let cell: Cell = "b7".parse()?;
/// assert_eq!((cell.x(), cell.y()), (1, 6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub(crate) y: u8,
    pub(crate) x: u8,
}

impl Cell {
    /// The cell in column `x` and row `y`, both from 0, or `None` beyond 15 × 15.
    pub const fn new(x: u8, y: u8) -> Option<Self> {
        if x < 15 && y < 15 { Some(Self { x, y }) } else { None }
    }

    /// The column, from 0 at the left.
    pub const fn x(self) -> u8 {
        self.x
    }

    /// The row, from 0 at the top.
    pub const fn y(self) -> u8 {
        self.y
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.x), self.y + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text names no cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a cell is a column from `a` to `o` and a row from 1 to 15, such as `b7`")]
#[non_exhaustive]
pub struct ParseCellError;

impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (letter, y) = match *text.trim().as_bytes() {
            [letter, ones @ b'1'..=b'9'] => (letter, ones - b'1'),
            [letter, b'1', ones @ b'0'..=b'9'] => (letter, ones - b'0' + 9),
            _ => return Err(ParseCellError),
        };
        Self::new(letter.to_ascii_lowercase().wrapping_sub(b'a'), y).ok_or(ParseCellError)
    }
}
