//! The names of cells and seats.

use core::fmt;
use core::str::FromStr;

use rules_core::Player;

/// The name of a cell: its row letter from the top and its place in the row from the left.
///
/// The same name means different cells on different boards, and none on some. Cells sort in reading
/// order.
///
/// ```
/// use halma_rules::{Board, Cell};
///
/// let centre: Cell = "i5".parse()?;
/// assert_eq!((centre.row(), centre.column()), (8, 4));
/// assert!(Board::Star.contains(centre) && !Board::Square8.contains(centre));
/// # Ok::<(), halma_rules::ParseCellError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Cell(pub(crate) u16);

impl Cell {
    /// One more than the highest code that a cell holds.
    pub(crate) const CODES: usize = 17 * 16;

    /// The cell in this row and column, both from 0, or `None` beyond 17 rows and 16 columns.
    #[inline]
    pub const fn new(row: u8, column: u8) -> Option<Self> {
        if row < 17 && column < 16 { Some(Self(row as u16 * 16 + column as u16)) } else { None }
    }

    /// The row, from 0 at the top.
    #[inline]
    pub const fn row(self) -> u8 {
        (self.0 / 16) as u8
    }

    /// The place in the row, from 0 at its left end.
    #[inline]
    pub const fn column(self) -> u8 {
        (self.0 % 16) as u8
    }
}

pub(crate) fn row_letter(row: u8) -> char {
    char::from(b'a' + row)
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", row_letter(self.row()), self.column() + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text names no cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a cell is a row letter from `a` to `q` and a place from 1 to 16, such as `e5`")]
#[non_exhaustive]
pub struct ParseCellError;

impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (letter, column) = match *text.trim().as_bytes() {
            [letter, ones @ b'1'..=b'9'] => (letter, ones - b'1'),
            [letter, b'1', ones @ b'0'..=b'9'] => (letter, ones - b'0' + 9),
            _ => return Err(ParseCellError),
        };
        Self::new(letter.to_ascii_lowercase().wrapping_sub(b'a'), column).ok_or(ParseCellError)
    }
}

/// A place at the table, numbered clockwise from 1 at the top or the top left. Seat 1 is player 0, and
/// so on.
///
/// ```
/// use halma_rules::prelude::*;
///
/// let start = Position::default();
/// assert_eq!(start.seat_at("a1".parse()?), Some(Seat::FIRST));
/// assert_eq!(Seat::new(2).map(Seat::player), Some(Player::SECOND));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub(crate) u8);

rules_core::support::numbered_seats!(Seat, 6);

impl Seat {
    /// The player in this seat.
    #[inline]
    pub const fn player(self) -> Player {
        Player::new(self.0)
    }

    #[inline]
    pub(crate) const fn bit(self) -> u8 {
        1 << self.0
    }

    pub(crate) fn digit(self) -> char {
        char::from(b'0' + self.number())
    }

    pub(crate) fn from_digit(digit: char) -> Option<Self> {
        Self::new(digit.to_digit(10)? as u8)
    }
}
