//! Rolls and moves, and lists of them.

use arrayvec::ArrayVec;

use crate::Spot;

/// A roll of the die, a piece's move, or a pass.
///
/// Its text is the roll's digit, the piece's origin and final spot such as `y-0` or `11-30`, or
/// `pass`. Pieces on one spot are alike, so they give one move.
///
/// ```
/// use ludo_rules::{Move, Spot};
///
/// assert_eq!(Move::new(Spot::YARD, Spot::ENTRY).to_string(), "y-0");
/// assert_eq!("4".parse::<Move>()?.pips(), Some(4));
/// # Ok::<(), ludo_rules::ParseMoveError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// A spot, or one of the two tags.
    first: u8,
    /// A spot, or the pips of a roll.
    second: u8,
}

const ROLL_TAG: u8 = 254;
const PASS_TAG: u8 = 255;

impl Move {
    /// The only move of a player who cannot play the roll.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// // With every piece in the yard, a 3 cannot be played.
    /// let rolled = Position::default().play("3".parse()?)?;
    /// assert_eq!(rolled.legal_moves()[..], [Move::PASS]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const PASS: Self = Self { first: PASS_TAG, second: 0 };

    /// The move of a piece from one spot to its final one, after any jump, flight or bounce.
    #[inline]
    pub const fn new(from: Spot, to: Spot) -> Self {
        Self { first: from.0, second: to.0 }
    }

    /// The roll of 1 to 6 `pips`.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let six = Move::roll(6).unwrap();
    /// assert_eq!(Position::default().play(six)?.die(), Some(6));
    /// assert_eq!(Move::roll(7), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn roll(pips: u8) -> Option<Self> {
        if matches!(pips, 1..=6) { Some(Self::rolled(pips)) } else { None }
    }

    /// Whether this is a pass.
    #[inline]
    pub const fn is_pass(self) -> bool {
        self.first == PASS_TAG
    }

    /// What the die shows, if this is a roll.
    #[inline]
    pub const fn pips(self) -> Option<u8> {
        if self.first == ROLL_TAG { Some(self.second) } else { None }
    }

    /// Where the piece starts and where it ends, if a piece moves.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// // The die takes the piece to 14, a jump to 18 and the flight to 30.
    /// let position: Position = "aeroplane y,y,y,11/-/y,y,y,y/- 1 3 0 -".parse()?;
    /// let mv = position.parse_move("11")?;
    /// assert_eq!(mv.ends(), Some(("11".parse()?, "30".parse()?)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn ends(self) -> Option<(Spot, Spot)> {
        if self.first < ROLL_TAG { Some((Spot(self.first), Spot(self.second))) } else { None }
    }

    /// Where the piece starts, if a piece moves.
    #[inline]
    pub fn from(self) -> Option<Spot> {
        self.ends().map(|(from, _)| from)
    }

    /// Where the piece ends, if a piece moves.
    #[inline]
    pub fn to(self) -> Option<Spot> {
        self.ends().map(|(_, to)| to)
    }

    #[inline]
    pub(crate) const fn rolled(pips: u8) -> Self {
        Self { first: ROLL_TAG, second: pips }
    }
}

/// A list of moves or rolls, used as a slice. It never allocates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(pub(crate) ArrayVec<Move, 6>);

rules_core::support::inline_list!(MoveList, [Move; 6], IntoIter);
