//! The dice.

use core::fmt;
use core::str::FromStr;

use rules_core::support::excerpt;

use crate::{ParseMoveError, Side};

/// A throw of two dice. Their order does not matter, and the text has the higher first: `52`.
///
/// ```
/// use backgammon_rules::Roll;
///
/// assert_eq!(Roll::new(2, 5), "52".parse().ok());
/// assert_eq!(Roll::ALL.iter().map(|roll| roll.weight()).sum::<u32>(), 36);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Roll {
    high: u8,
    low: u8,
}

impl Roll {
    /// The 21 rolls: 11, 21, 22, 31 and so on to 66.
    pub const ALL: [Self; 21] = {
        let mut all = [Self { high: 1, low: 1 }; 21];
        let mut at = 1;
        while at < 21 {
            let Self { high, low } = all[at - 1];
            all[at] = if low < high {
                Self { high, low: low + 1 }
            } else {
                Self { high: high + 1, low: 1 }
            };
            at += 1;
        }
        all
    };

    /// The roll of these dice, if both show 1 to 6.
    #[inline]
    pub const fn new(first: u8, second: u8) -> Option<Self> {
        match (first, second) {
            (1..=6, 1..=6) => Some(Self::sorted(first, second)),
            _ => None,
        }
    }

    const fn sorted(a: u8, b: u8) -> Self {
        if a < b { Self { high: b, low: a } } else { Self { high: a, low: b } }
    }

    /// The higher die.
    #[inline]
    pub const fn high(self) -> u8 {
        self.high
    }

    /// The lower die.
    #[inline]
    pub const fn low(self) -> u8 {
        self.low
    }

    /// Whether the dice are equal, and so are played four times.
    #[inline]
    pub const fn is_double(self) -> bool {
        self.high == self.low
    }

    /// In how many of 36 ways this roll falls: 1 for a double and otherwise 2.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// // The average roll is worth 8⅙ pips.
    /// let pips = |roll: Roll| if roll.is_double() { 4 * roll.high() } else { roll.high() + roll.low() };
    /// let total: u32 = Roll::ALL.iter().map(|&roll| roll.weight() * u32::from(pips(roll))).sum();
    /// assert_eq!(total, 8 * 36 + 6);
    /// ```
    #[inline]
    pub const fn weight(self) -> u32 {
        if self.is_double() { 1 } else { 2 }
    }

    /// The numbers to play, the higher first.
    pub(crate) fn dice(self) -> arrayvec::ArrayVec<u8, 4> {
        let count = if self.is_double() { 4 } else { 2 };
        [self.high, self.low, self.low, self.low].into_iter().take(count).collect()
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.high, self.low)
    }
}

impl fmt::Debug for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Roll({self})")
    }
}

impl FromStr for Roll {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let dice = OpeningRoll::from_digits(text);
        dice.map(OpeningRoll::roll).ok_or_else(|| ParseMoveError::Roll(excerpt(text)))
    }
}

/// The throw that starts a game: one die for each side. Its text has X's die first.
///
/// ```
/// use backgammon_rules::OpeningRoll;
/// use backgammon_rules::prelude::*;
///
/// let throw = OpeningRoll::new(2, 5).unwrap();
/// let rolled = Position::default().play(Move::OpeningRoll(throw))?;
/// assert_eq!(throw.starter(), Some(Side::O));
/// assert_eq!(rolled.side_to_move(), Side::O);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpeningRoll([u8; 2]);

impl OpeningRoll {
    /// The throw in which X has `x` and O has `o`, if both are 1 to 6.
    #[inline]
    pub const fn new(x: u8, o: u8) -> Option<Self> {
        if Roll::new(x, o).is_some() { Some(Self([x, o])) } else { None }
    }

    /// The die that `side` threw.
    #[inline]
    pub const fn die(self, side: Side) -> u8 {
        self.0[side as usize]
    }

    /// The side with the higher die, which plays both numbers.
    #[inline]
    pub const fn starter(self) -> Option<Side> {
        match self.0 {
            [x, o] if x > o => Some(Side::X),
            [x, o] if x < o => Some(Side::O),
            _ => None,
        }
    }

    /// The two numbers as a roll.
    #[inline]
    pub const fn roll(self) -> Roll {
        Roll::sorted(self.0[0], self.0[1])
    }

    /// All 36 throws, ties included.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..36).map(|nth| Self([nth / 6 + 1, nth % 6 + 1]))
    }

    pub(crate) fn from_digits(text: &str) -> Option<Self> {
        let &[x, o] = text.as_bytes() else { return None };
        Self::new(x.wrapping_sub(b'0'), o.wrapping_sub(b'0'))
    }
}

impl fmt::Display for OpeningRoll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0[0], self.0[1])
    }
}
