//! The two sides, and places on the board.

use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use rules_core::support::excerpt;

use crate::notation::scan::{after, number};

/// One of the two players, named as in an XGID.
///
/// ```
/// use backgammon_rules::prelude::*;
///
/// assert_eq!(Side::from_player(Player::FIRST), Some(Side::X));
/// assert_eq!(Side::X.opponent().player(), Player::SECOND);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// The first player, at the bottom of a diagram. GNU Backgammon's player 1.
    X,
    /// The second player, at the top of a diagram. GNU Backgammon's player 0.
    O,
}

rules_core::support::two_sides!(Side { X, O });

/// A place as one player counts it: the bar (25), the points 24 down to 1, and off the board (0).
///
/// ```
/// use backgammon_rules::Point;
///
/// let midpoint: Point = "13".parse()?;
/// assert_eq!(midpoint.opposite(), Point::new(12));
/// assert_eq!(Point::BAR.to_string(), "bar");
/// # Ok::<(), backgammon_rules::ParsePointError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(pub(crate) u8);

/// A text that names no point.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a point: write 1 to 24, `bar` or `off`")]
pub struct ParsePointError(pub(crate) String);

impl Point {
    /// Where a checker waits after it is hit.
    pub const BAR: Self = Self(25);
    /// Where a checker goes when it is borne off.
    pub const OFF: Self = Self(0);

    /// The place with this number, from 0 to 25.
    #[inline]
    pub const fn new(number: u8) -> Option<Self> {
        if number <= 25 { Some(Self(number)) } else { None }
    }

    /// The number, which is also how many pips a checker there has to go.
    #[inline]
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The same point as the other player counts it. The bar and off are each player's own, and
    /// have none.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// assert_eq!("24".parse::<Point>()?.opposite(), Point::new(1));
    /// assert_eq!(Point::BAR.opposite(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn opposite(self) -> Option<Self> {
        if matches!(self.0, 1..=24) { Some(Self(25 - self.0)) } else { None }
    }

    /// All 26 places in the direction of play, from the bar to off.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..26).rev().map(Self)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BAR => f.pad("bar"),
            Self::OFF => f.pad("off"),
            Self(number) => number.fmt(f),
        }
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Point({self})")
    }
}

impl FromStr for Point {
    type Err = ParsePointError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some(point) = number(text).and_then(Self::new) {
            return Ok(point);
        }
        let is = |name| text.eq_ignore_ascii_case(name);
        if is("bar") || is("b") {
            Ok(Self::BAR)
        } else if is("off") || is("o") {
            Ok(Self::OFF)
        } else {
            Err(ParsePointError(excerpt(text)))
        }
    }
}

/// A place on a picture of the board, which is the same whoever is on roll.
///
/// Its text is a side and a point in that side's numbering, such as `X13` or `Obar`. `X13` and
/// `O12` are one cell. A point without a side is X's.
///
/// ```
/// use backgammon_rules::Cell;
/// use backgammon_rules::prelude::*;
///
/// let midpoint: Cell = "X13".parse()?;
/// assert_eq!(midpoint, "O12".parse()?);
/// assert_eq!(midpoint.point(Side::O), Point::new(12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    side: Side,
    point: Point,
}

impl Cell {
    /// The place that `side` calls `point`.
    #[inline]
    pub const fn new(side: Side, point: Point) -> Self {
        match (side, point.opposite()) {
            (Side::O, Some(point)) => Self { side: Side::X, point },
            _ => Self { side, point },
        }
    }

    /// What `side` calls this place, unless it is the other side's bar or tray.
    #[inline]
    pub fn point(self, side: Side) -> Option<Point> {
        if side == self.side { Some(self.point) } else { self.point.opposite() }
    }

    /// The place that is to the other side what this one is to its own.
    pub(crate) const fn for_opponent(self) -> Self {
        Self::new(self.side.opponent(), self.point)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.side, self.point)
    }
}

impl FromStr for Cell {
    type Err = ParsePointError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        for (prefix, side) in [("", Side::X), ("x", Side::X), ("o", Side::O)] {
            if let Some(point) = after(text, prefix).and_then(|point| point.parse().ok()) {
                return Ok(Self::new(side, point));
            }
        }
        Err(ParsePointError(excerpt(text)))
    }
}
