//! The names of squares, and sets of squares.

use alloc::format;
use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use rules_core::support::excerpt;

use crate::Variant;
use crate::set::Set;

/// The highest number on the largest board.
const LAST_NUMBER: u8 = 72;

/// Where the codes of lettered squares start.
const LETTERED: u8 = 128;

/// A square by its name: a number such as `32`, or a file and a rank such as `c3`.
///
/// Where it lies depends on the [`Variant`]. The dark squares of an 8×8 board have both names. Every
/// call takes either, and gives the one that the variant's move text uses, so pass a user's square
/// through [`Variant::square`] before comparing it.
///
/// ```
/// use draughts_rules::prelude::*;
///
/// let square = Square::new(22).unwrap();
/// assert_eq!(square.number(), Some(22));
/// assert_eq!(Variant::Russian.square(square), Some("c3".parse()?));
/// assert_eq!(Variant::International.square(square), Some(square));
/// # Ok::<(), draughts_rules::ParseSquareError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square with this number, from 1 to 72.
    #[inline]
    pub const fn new(number: u8) -> Option<Self> {
        if matches!(number, 1..=LAST_NUMBER) { Some(Self(number)) } else { None }
    }

    /// Its number, unless it is named by a letter.
    #[inline]
    pub const fn number(self) -> Option<u8> {
        if self.0 < LETTERED { Some(self.0) } else { None }
    }

    /// The square on a file and a rank, both from 0 to 7.
    pub(crate) const fn lettered(file: u8, rank: u8) -> Self {
        Self(LETTERED + 8 * rank + file)
    }

    pub(crate) const fn code(self) -> usize {
        self.0 as usize
    }

    /// The square that `text` starts with, and the rest.
    #[inline]
    pub(crate) fn read(text: &[u8]) -> Option<(Self, &[u8])> {
        if let [file @ (b'a'..=b'h' | b'A'..=b'H'), rank @ b'1'..=b'8', rest @ ..] = text {
            if rest.first().is_some_and(u8::is_ascii_digit) {
                return None;
            }
            return Some((Self::lettered(file.to_ascii_lowercase() - b'a', rank - b'1'), rest));
        }
        let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let (digits, rest) = text.split_at(digits);
        let append =
            |number: u8, digit: &u8| number.saturating_mul(10).saturating_add(digit - b'0');
        Some((Self::new(digits.iter().fold(0, append))?, rest))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.checked_sub(LETTERED) {
            Some(place) => f.pad(&format!("{}{}", char::from(b'a' + place % 8), place / 8 + 1)),
            None => self.0.fmt(f),
        }
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A text that names no square of any board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a square: they are numbered from 1, or named from a1 to h8")]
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

/// Some squares of one board. It iterates row by row from the top left, as White sees the board.
///
/// ```
/// use draughts_rules::prelude::*;
///
/// let black = Position::new(Variant::Frysk).by_side(Side::Black);
/// assert_eq!(black.len(), 5);
/// assert!(black.contains("3".parse()?));
/// assert_eq!(black.filter_map(Square::number).collect::<Vec<_>>(), [1, 2, 3, 4, 5]);
/// # Ok::<(), draughts_rules::ParseSquareError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Squares {
    pub(crate) set: u128,
    pub(crate) variant: Variant,
}

impl Squares {
    /// Whether `square` is among them.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.variant.geometry().bit(square).is_some_and(|bit| self.set.contains(bit))
    }

    /// Whether there are none.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.set == 0
    }
}

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        Some(self.variant.name_of(self.set.pop()?))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.set.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Squares {}

impl fmt::Debug for Squares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.clone()).finish()
    }
}
