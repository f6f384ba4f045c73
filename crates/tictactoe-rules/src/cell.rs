//! The board's geometry, and the two sides.

use core::fmt;
use core::str::FromStr;

/// X, who moves first, or O.
///
/// ```
/// use tictactoe_rules::prelude::*;
///
/// let next = Position::default().play("b2".parse()?)?;
/// assert_eq!(next.side_to_move(), Side::X.opponent());
/// assert_eq!(next.turn(), Turn::Move(Side::O.player()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Crosses: the first player.
    X,
    /// Noughts: the second player.
    O,
}

rules_core::support::two_sides!(Side { X, O });

/// One of the nine cells, from `a1` at the bottom left to `c3`. Parsing also takes `1` to `9` in
/// reading order.
///
/// ```
/// use tictactoe_rules::prelude::*;
///
/// let corner: Cell = "a1".parse()?;
/// assert_eq!((corner.row(), corner.column()), (2, 0));
/// assert_eq!(corner, "7".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(crate) u8);

impl Cell {
    /// The cell with this index, from 0 at the top left to 8 in reading order.
    pub const fn new(index: u8) -> Option<Self> {
        if index < 9 { Some(Self(index)) } else { None }
    }

    /// The nine cells in reading order.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..9).map(Self)
    }

    /// From 0 at the top left to 8, in reading order.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// From 0 at the left to 2.
    pub const fn column(self) -> u8 {
        self.0 % 3
    }

    /// From 0 at the top to 2.
    pub const fn row(self) -> u8 {
        self.0 / 3
    }

    #[inline]
    pub(crate) const fn bit(self) -> u16 {
        1 << self.0
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column()), 3 - self.row())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text names no cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a cell is `a1` to `c3`, or `1` to `9` in reading order")]
#[non_exhaustive]
pub struct ParseCellError;

impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match *text.trim().as_bytes() {
            [number @ b'1'..=b'9'] => Ok(Self(number - b'1')),
            [file @ (b'a'..=b'c' | b'A'..=b'C'), rank @ b'1'..=b'3'] => {
                let row = b'3' - rank;
                let column = file.to_ascii_lowercase() - b'a';
                Ok(Self(row * 3 + column))
            }
            _ => Err(ParseCellError),
        }
    }
}
