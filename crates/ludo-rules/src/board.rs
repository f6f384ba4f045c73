//! The boards as the rules see them: seats, progress and the shared ring.

use core::fmt;
use core::str::FromStr;

use rules_core::support::excerpt;

use crate::InvalidRules;

/// A corner of the board, numbered clockwise from 1 at the top left.
///
/// A seat is not a player, since two players take seats 1 and 3. [`Rules::player`] and
/// [`Rules::seat`] convert.
///
/// ```
/// use ludo_rules::prelude::*;
///
/// let rules = Rules::new(Variant::Classic).with_players(2)?;
/// let numbers: Vec<u8> = rules.seats().map(Seat::number).collect();
/// assert_eq!(numbers, [1, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// [`Rules::player`]: crate::Rules::player
/// [`Rules::seat`]: crate::Rules::seat
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub(crate) u8);

rules_core::support::numbered_seats!(Seat, 4);

impl Seat {
    /// All four, in the order of play.
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// The colour of its pieces in a picture.
    pub(crate) const fn color_name(self) -> &'static str {
        ["Red", "Green", "Yellow", "Blue"][self.0 as usize]
    }

    #[inline]
    pub(crate) const fn bit(self) -> u8 {
        1 << self.0
    }

    /// The seat that is `count` further clockwise.
    #[inline]
    pub(crate) const fn after(self, count: u8) -> Self {
        Self((self.0 + count) % 4)
    }
}

/// Where a piece is, as its owner counts: in the yard (`y`), or at a progress from 0 at its entry.
///
/// Spots sort from the yard to home.
///
/// ```
/// use ludo_rules::Spot;
///
/// assert_eq!("y".parse(), Ok(Spot::YARD));
/// assert_eq!("27".parse::<Spot>()?.progress(), Some(27));
/// # Ok::<(), ludo_rules::ParseSpotError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot(
    /// 0 for the yard, and otherwise the progress plus one.
    pub(crate) u8,
);

impl Spot {
    /// Where pieces wait to enter.
    pub const YARD: Self = Self(0);
    /// Progress 0, where they enter.
    pub const ENTRY: Self = Self::at(0);

    /// The spot with this progress, or `None` beyond 56.
    #[inline]
    pub const fn new(progress: u8) -> Option<Self> {
        if progress <= 56 { Some(Self::at(progress)) } else { None }
    }

    /// The progress, or `None` in the yard.
    #[inline]
    pub const fn progress(self) -> Option<u8> {
        self.0.checked_sub(1)
    }

    #[inline]
    pub(crate) const fn at(progress: u8) -> Self {
        Self(progress + 1)
    }

    #[inline]
    pub(crate) const fn bit(self) -> u64 {
        1 << self.0
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.progress() {
            Some(progress) => write!(f, "{progress}"),
            None => f.write_str("y"),
        }
    }
}

impl fmt::Debug for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text names no spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a piece is on `y` for the yard, or on 0 to 56")]
#[non_exhaustive]
pub struct ParseSpotError;

impl FromStr for Spot {
    type Err = ParseSpotError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match *text.trim().as_bytes() {
            [b'y' | b'Y'] => Some(Self::YARD),
            [ones @ b'0'..=b'9'] => Self::new(ones - b'0'),
            [tens @ b'1'..=b'9', ones @ b'0'..=b'9'] => Self::new((tens - b'0') * 10 + ones - b'0'),
            _ => None,
        }
        .ok_or(ParseSpotError)
    }
}

/// The end of the home column on the aeroplane and cross boards.
pub(crate) const HOME: Spot = Spot::at(56);
/// Where the flight starts and ends, and the opposite seat's spot that it crosses.
pub(crate) const TAKE_OFF: Spot = Spot::at(18);
pub(crate) const TOUCH_DOWN: Spot = Spot::at(30);
pub(crate) const UNDER_FLIGHT: Spot = Spot::at(53);

/// A board, with the rules that are printed on it. Its text is its name in position text.
///
/// ```
/// use ludo_rules::{Board, Seat, Spot};
///
/// // Seat 3 enters the cross on the square that seat 1 counts as 26.
/// assert_eq!(Board::Cross.ring_square(Seat::ALL[2], Spot::ENTRY), Some(26));
/// assert_eq!(Board::Aeroplane.ring_square(Seat::FIRST, Spot::ENTRY), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Board {
    /// A ring of 52 with colour jumps and flights. Each entry is private and off the ring.
    Aeroplane,
    /// The classic cross, with a ring of 52.
    Cross,
    /// Mensch ärgere Dich nicht: a ring of 40, and four home squares that take one piece each.
    Maedn,
}

impl Board {
    /// The name in position text: `aeroplane`, `cross` or `maedn`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Aeroplane => "aeroplane",
            Self::Cross => "cross",
            Self::Maedn => "maedn",
        }
    }

    /// How many squares the shared ring has.
    #[inline]
    pub const fn ring_len(self) -> u8 {
        if self.is_maedn() { 40 } else { 52 }
    }

    /// The furthest that a piece can go: 56, or 43 on `maedn`.
    #[inline]
    pub const fn last_spot(self) -> Spot {
        if self.is_maedn() { Spot::at(43) } else { HOME }
    }

    /// Whether a piece on `spot` is home: on 56, or on 40 to 43 on `maedn`.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let spot = Spot::new(41).unwrap();
    /// assert!(Board::Maedn.is_home(spot));
    /// assert!(!Board::Cross.is_home(spot));
    /// ```
    #[inline]
    pub const fn is_home(self, spot: Spot) -> bool {
        if self.is_maedn() { matches!(spot.0, 41..=44) } else { spot.0 == HOME.0 }
    }

    /// The ring square that a seat's spot is on, counted from seat 1's first, or `None` off the ring.
    /// Pieces meet where these are equal.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// // Seat 2 enters where seat 1 stands after 13 squares.
    /// let entry = Board::Cross.ring_square(Seat::ALL[1], Spot::ENTRY);
    /// assert_eq!(entry, Board::Cross.ring_square(Seat::FIRST, "13".parse()?));
    /// assert_eq!(Board::Cross.ring_square(Seat::FIRST, Spot::YARD), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn ring_square(self, seat: Seat, spot: Spot) -> Option<u8> {
        let along = match (self, spot.progress()) {
            (Self::Aeroplane, Some(progress @ 1..=50)) => progress - 1,
            (Self::Cross, Some(progress @ 0..=50)) | (Self::Maedn, Some(progress @ 0..=39)) => {
                progress
            }
            _ => return None,
        };
        Some((seat.0 * (self.ring_len() / 4) + along) % self.ring_len())
    }

    /// What `seat` calls a ring square, if its way leads over it.
    #[inline]
    pub(crate) const fn spot_on(self, seat: Seat, square: u8) -> Option<Spot> {
        let len = self.ring_len();
        let along = (square + len - seat.0 * (len / 4)) % len;
        let spot = Spot::at(along + matches!(self, Self::Aeroplane) as u8);
        if self.ring_square(seat, spot).is_some() { Some(spot) } else { None }
    }

    /// Where a piece goes on to after the die has landed it on `spot`.
    pub(crate) const fn carried_to(self, spot: Spot) -> Spot {
        match (self, spot.progress()) {
            (Self::Aeroplane, Some(14)) => TOUCH_DOWN,
            (Self::Aeroplane, Some(18)) => Spot(TOUCH_DOWN.0 + 4),
            (Self::Aeroplane, Some(progress @ ..50)) if progress % 4 == 2 => Spot(spot.0 + 4),
            _ => spot,
        }
    }

    #[inline]
    pub(crate) const fn is_maedn(self) -> bool {
        matches!(self, Self::Maedn)
    }
}

/// Whether `safe-squares` protects this square of the cross.
pub(crate) const fn is_starred(square: u8) -> bool {
    matches!(square % 13, 0 | 8)
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Board {
    type Err = InvalidRules;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found =
            [Self::Aeroplane, Self::Cross, Self::Maedn].into_iter().find(|b| b.name() == text);
        found.ok_or_else(|| InvalidRules::UnknownBoard(excerpt(text)))
    }
}
