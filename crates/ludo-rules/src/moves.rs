//! Rolls and moves, lists of them, and why one is refused.

use core::fmt;

use arrayvec::ArrayVec;

use crate::{Seat, Spot};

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
    pub const PASS: Self = Self { first: PASS_TAG, second: 0 };

    /// The move of a piece from one spot to its final one, after any jump, flight or bounce.
    #[inline]
    pub const fn new(from: Spot, to: Spot) -> Self {
        Self { first: from.0, second: to.0 }
    }

    /// The roll of 1 to 6 `pips`.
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

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.ends(), self.pips()) {
            (Some((from, to)), _) => write!(f, "{from}-{to}"),
            (_, Some(pips)) => write!(f, "{pips}"),
            _ => f.write_str("pass"),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move({self})")
    }
}

/// The rule that a move breaks. Spots are as the mover counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The die has not been rolled.
    #[error("the die must be rolled first, and a roll is 1 to 6")]
    RollDue,
    /// The last roll has not been played.
    #[error("the die already shows {pips}, which must be played before the next roll")]
    #[non_exhaustive]
    MoveDue {
        /// What the die shows.
        pips: u8,
    },
    /// A player who can move must do so.
    #[error("a player may pass only when no piece can move")]
    MustMove,
    /// Under `three-sixes`, this roll is forfeited.
    #[error("the third 6 in a row is not played, so the only move is a pass (three-sixes)")]
    ThirdSix,
    /// The mover has no piece there.
    #[error("{seat} has no piece on {spot}")]
    #[non_exhaustive]
    NoPiece {
        /// The mover.
        seat: Seat,
        /// Where the move starts.
        spot: Spot,
    },
    /// The roll does not enter a piece.
    #[error("a piece leaves the yard only on a 6, and the die shows {pips}")]
    #[non_exhaustive]
    NeedsSix {
        /// What the die shows.
        pips: u8,
    },
    /// Under `even-entry`, the roll does not enter a piece.
    #[error("a piece leaves the yard only on a 2, 4 or 6, and the die shows {pips}")]
    #[non_exhaustive]
    NeedsEven {
        /// What the die shows.
        pips: u8,
    },
    /// The piece is at the end of its way.
    #[error("the piece on {spot} is home and never moves again")]
    #[non_exhaustive]
    AlreadyHome {
        /// Where it stands.
        spot: Spot,
    },
    /// The roll would take the piece beyond home.
    #[error("home needs the exact number, and a {pips} from {from} overshoots it")]
    #[non_exhaustive]
    Overshoots {
        /// Where the piece stands.
        from: Spot,
        /// What the die shows.
        pips: u8,
    },
    /// Under `blocks`, a rival's block is in the way.
    #[error("{owner} has a block on {spot}, which can be neither landed on nor passed")]
    #[non_exhaustive]
    Blocked {
        /// Where the block is.
        spot: Spot,
        /// Whose it is.
        owner: Seat,
    },
    /// On `maedn`, the piece would land on another of its seat.
    #[error("the mover's own piece occupies {spot}, and pieces never share a square on this board")]
    #[non_exhaustive]
    OwnPiece {
        /// Where it would land.
        spot: Spot,
    },
    /// On `maedn`, entering goes before other moves.
    #[error("a piece waiting in the yard must enter when it can")]
    MustEnter,
    /// On `maedn`, clearing the entry goes before other moves.
    #[error("the piece on 0 must move off to clear the start while another waits in the yard")]
    MustClear,
    /// The piece can move, but ends elsewhere.
    #[error("a {pips} takes the piece from {from} to {lands}, not to {to}")]
    #[non_exhaustive]
    WrongEnd {
        /// Where the piece stands.
        from: Spot,
        /// The end that was given.
        to: Spot,
        /// Where the piece really ends.
        lands: Spot,
        /// What the die shows.
        pips: u8,
    },
}

/// A list of moves or rolls, used as a slice. It never allocates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(pub(crate) ArrayVec<Move, 6>);

rules_core::__inline_list!(MoveList, [Move; 6], IntoIter);
