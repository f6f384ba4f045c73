//! The doubling cube.

use core::fmt;

use crate::Side;

/// The exponent of the highest cube, which is the most that a GNU Match ID can hold.
pub(crate) const MAX_LOG: u8 = 15;

/// The doubling cube. The default shows 1 and is centred.
///
/// ```
/// use backgammon_rules::prelude::*;
///
/// let mut position = Position::default();
/// for text in ["31", "8/5 6/5", "double", "take"] {
///     position = position.play(position.parse_move(text)?)?;
/// }
/// assert_eq!(position.cube().value(), 2);
/// assert_eq!(position.cube().owner(), Some(Side::X));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cube {
    pub(crate) log: u8,
    pub(crate) owner: Option<Side>,
}

impl Cube {
    /// A cube of this value, if that is a power of two up to 32,768. No owner means centred.
    pub const fn new(value: u32, owner: Option<Side>) -> Option<Self> {
        if value.is_power_of_two() && value <= 1 << MAX_LOG {
            Some(Self { log: value.ilog2() as u8, owner })
        } else {
            None
        }
    }

    /// What a single game is worth.
    #[inline]
    pub const fn value(self) -> u32 {
        1 << self.log
    }

    /// The side that alone may double, or `None` while the cube is centred.
    #[inline]
    pub const fn owner(self) -> Option<Side> {
        self.owner
    }

    /// The cube after `times` offers in a turn of `doubler` have been taken.
    #[inline]
    pub(crate) const fn taken(self, doubler: Side, times: u8) -> Self {
        if times == 0 {
            self
        } else {
            Self { log: self.log + times, owner: Some(doubler.opponent()) }
        }
    }
}

impl fmt::Debug for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cube").field("value", &self.value()).field("owner", &self.owner).finish()
    }
}

/// An offer to double the stake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Offer {
    /// A double by the side on roll.
    Double,
    /// The opponent's redouble of that.
    Beaver,
    /// The doubler's redouble of a beaver.
    Raccoon,
}

impl Offer {
    /// How many offers of this turn came before this one, and were taken.
    #[inline]
    pub(crate) const fn earlier(self) -> u8 {
        self as u8
    }
}

impl fmt::Display for Offer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Double => "double",
            Self::Beaver => "beaver",
            Self::Raccoon => "raccoon",
        })
    }
}
