//! The dark squares, and sets of them.
//!
//! A square's bit is its place in numerical order, with one unused bit after each two rows. Every
//! diagonal neighbour is then 4 or 5 bits away, and a move off the side lands on an unused bit.

use alloc::string::String;
use core::fmt;
use core::iter::FusedIterator;
use core::str::FromStr;

use rules_core::support::excerpt;

pub(crate) const BOARD: u64 = 0xff | (0xff << 9) | (0xff << 18) | (0xff << 27);
pub(crate) const TOP_ROW: u64 = 0xf;
pub(crate) const BOTTOM_ROW: u64 = 0xf << 31;

/// A dark square, numbered from 1 to 32 as in the game's literature.
///
/// Its text is the number. Algebraic names are read too: 1 is `b8` and 29 is `a1`.
///
/// ```
/// use checkers_rules::Square;
///
/// let square: Square = "f6".parse()?;
/// assert_eq!((square.number(), square.row(), square.column()), (11, 2, 5));
/// # Ok::<(), checkers_rules::ParseSquareError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(crate) u8);

impl Square {
    /// The square with this number, if the board has one.
    #[inline]
    pub const fn new(number: u8) -> Option<Self> {
        match number {
            1..=32 => Some(Self(number - 1 + (number - 1) / 8)),
            _ => None,
        }
    }

    /// The square at a [`row`](Self::row) and [`column`](Self::column), if that is a dark one.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// assert_eq!(Square::at(0, 1), Square::new(1));
    /// assert_eq!(Square::at(0, 0), None); // A light square.
    /// ```
    pub const fn at(row: u8, column: u8) -> Option<Self> {
        if row < 8 && column < 8 && (row + column) % 2 == 1 {
            Self::new(row * 4 + column / 2 + 1)
        } else {
            None
        }
    }

    /// All squares, in numerical order.
    pub const fn all() -> Squares {
        Squares(BOARD)
    }

    /// The square's number, from 1.
    #[inline]
    pub const fn number(self) -> u8 {
        self.0 - self.0 / 9 + 1
    }

    /// The row, from 0 at the top, where Black starts.
    #[inline]
    pub const fn row(self) -> u8 {
        (self.number() - 1) / 4
    }

    /// The column, from 0 at White's left.
    #[inline]
    pub const fn column(self) -> u8 {
        (self.number() - 1) % 4 * 2 + 1 - self.row() % 2
    }

    /// Where this square is once the board is turned round.
    #[must_use]
    pub const fn rotate(self) -> Self {
        Self(34 - self.0)
    }

    #[inline]
    pub(crate) const fn bit(self) -> u64 {
        1 << self.0
    }

    /// Reads the square that `text` starts with, and returns the rest.
    #[inline]
    pub(crate) fn read(text: &[u8]) -> Option<(Self, &[u8])> {
        if let [file @ (b'a'..=b'h' | b'A'..=b'H'), rank @ b'1'..=b'8', rest @ ..] = text {
            let square = Self::at(b'8' - rank, file.to_ascii_lowercase() - b'a')?;
            if rest.first().is_some_and(u8::is_ascii_digit) {
                return None;
            }
            return Some((square, rest));
        }
        let mut number = 0_u8;
        let mut rest = text;
        while let [digit @ b'0'..=b'9', tail @ ..] = rest {
            number = number.saturating_mul(10).saturating_add(digit - b'0');
            rest = tail;
        }
        Some((Self::new(number)?, rest))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Square({self})")
    }
}

/// A text that names no square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no square `{0}`: squares are 1 to 32, or dark ones such as f6")]
pub struct ParseSquareError(pub(crate) String);

impl ParseSquareError {
    pub(crate) fn new(text: impl AsRef<[u8]>) -> Self {
        Self(excerpt(text))
    }
}

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match Self::read(text.trim().as_bytes()) {
            Some((square, [])) => Ok(square),
            _ => Err(ParseSquareError::new(text.trim())),
        }
    }
}

/// A set of squares, which iterates in numerical order. Its `len` is their count.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Squares(pub(crate) u64);

impl Squares {
    /// Whether `square` is in the set.
    #[inline]
    pub const fn contains(&self, square: Square) -> bool {
        self.0 & square.bit() != 0
    }

    /// Whether the set has no square.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.0 == 0
    }

    /// The set as a bitboard in which square `n` is bit `n - 1`.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// assert_eq!(Position::default().by_side(Side::Black).to_bits(), 0xfff);
    /// ```
    #[inline]
    pub const fn to_bits(&self) -> u64 {
        // Each pair of rows moves down over the unused bits below it.
        let first = self.0 & 0xff;
        let second = (self.0 >> 1) & 0xff00;
        let third = (self.0 >> 2) & 0xff_0000;
        let fourth = (self.0 >> 3) & 0xff00_0000;
        first | second | third | fourth
    }
}

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        let square = Square(self.0.trailing_zeros() as u8);
        self.0 &= self.0 - 1;
        Some(square)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Squares {}

impl FusedIterator for Squares {}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        Self(squares.into_iter().fold(0, |set, square| set | square.bit()))
    }
}

impl fmt::Debug for Squares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.clone().map(Square::number)).finish()
    }
}
