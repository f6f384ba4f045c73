//! Moves: rolls, cube actions and plays of the checkers.

mod list;

use core::fmt;
use core::hash::{Hash, Hasher};

pub use list::{BoardList, IntoIter, MoveList};

use crate::{Board, OpeningRoll, Point, Roll};

/// All that can happen next in a position: a roll, a play of the checkers or a cube action.
///
/// The text is that of [`move_text`](rules_core::Notation::move_text), except that an opening roll
/// is marked as one: `opening-31`. `FromStr` has no board to look at, so it takes a play's stars as
/// written, where [`parse_move`](rules_core::Notation::parse_move) works the hits out.
///
/// ```
/// use backgammon_rules::prelude::*;
///
/// let rolled = Position::default().play("opening-31".parse()?)?;
/// let Move::Play(play) = rolled.parse_move("8/5 6/5")? else {
///     panic!("a roll is followed by a play");
/// };
/// assert!(play.steps().all(|step| step.to().number() == 5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// The throw that decides who starts.
    OpeningRoll(OpeningRoll),
    /// Any later throw.
    Roll(Roll),
    /// Moves the checkers by a whole roll.
    Play(Play),
    /// Ends a turn in which nothing can be played.
    Pass,
    /// Gives up the opening numbers to throw afresh, under
    /// [`opening_reroll`](crate::Rules::opening_reroll).
    Reroll,
    /// Offers to double the stake.
    Double,
    /// Goes on to roll without doubling.
    NoDouble,
    /// Accepts a double, a beaver or a raccoon.
    Take,
    /// Refuses the offer, and loses the stake as it was before it.
    Drop,
    /// Takes a double and at once redoubles, keeping the cube.
    Beaver,
    /// Takes a beaver and at once redoubles, leaving the cube with the opponent.
    Raccoon,
}

/// One checker going from one place to another, in the mover's numbering.
///
/// ```
/// use backgammon_rules::Step;
/// use backgammon_rules::prelude::*;
///
/// let hit = Step::new("13".parse()?, "7".parse()?).unwrap().with_hit();
/// assert_eq!(hit.victim(), Some(hit.to()));
/// assert_eq!(Step::new("7".parse()?, "13".parse()?), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Step {
    pub(crate) from: Point,
    pub(crate) to: Point,
    pub(crate) hits: bool,
}

impl Step {
    /// A step that hits nothing, if it goes forwards.
    pub const fn new(from: Point, to: Point) -> Option<Self> {
        if from.0 > to.0 { Some(Self { from, to, hits: false }) } else { None }
    }

    /// This step, hitting a blot where it lands. A step that bears off stays as it is.
    #[must_use]
    pub const fn with_hit(mut self) -> Self {
        self.hits = self.to.0 > 0;
        self
    }

    /// Where the checker starts.
    #[inline]
    pub const fn from(self) -> Point {
        self.from
    }

    /// Where the checker lands.
    #[inline]
    pub const fn to(self) -> Point {
        self.to
    }

    /// The point of the blot that this step sends to the bar.
    #[inline]
    pub const fn victim(self) -> Option<Point> {
        if self.hits { Some(self.to) } else { None }
    }

    #[inline]
    pub(crate) const fn change(self) -> Board {
        Board::change(self.from.0, self.to.0, self.hits)
    }

    /// The board after a legal step, still seen by the mover.
    pub(crate) fn apply(self, board: &Board) -> Board {
        board.plus(&self.change().flip())
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}{}", self.from, self.to, if self.hits { "*" } else { "" })
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Step({self})")
    }
}

/// What a player does with the checkers in one turn: one to four [`Step`]s.
///
/// Plays that lead to the same board are equal, whatever the order and route of their steps, and a
/// step may span several dice. Hits count: `24/21*/20` is not `24/20`.
///
/// ```
/// use backgammon_rules::Move;
///
/// assert_eq!("24/18 18/13".parse::<Move>()?, "24/13".parse()?);
/// assert_ne!("24/18* 18/13".parse::<Move>()?, "24/13".parse()?);
/// # Ok::<(), backgammon_rules::ParseMoveError>(())
/// ```
//
// Sixteen bits to a step with the last step lowest: `from << 8 | to << 1 | hits`, which is never 0.
#[derive(Clone, Copy)]
pub struct Play(u64);

impl Play {
    /// The start of every play. It never leaves the crate, where it is [`Move::Pass`].
    pub(crate) const EMPTY: Self = Self(0);

    /// The play of these steps, if there are one to four. A point is hit only once, so a second
    /// hit on it is dropped.
    pub fn new(steps: impl IntoIterator<Item = Step>) -> Option<Self> {
        let mut play = Self::EMPTY;
        for mut step in steps {
            if play.len() == 4 {
                return None;
            }
            step.hits &= !play.hits(step.to);
            play = play.with(step);
        }
        if play.len() > 0 { Some(play) } else { None }
    }

    /// The steps as they were given. [`Position::steps`](crate::Position::steps) has one for each
    /// die, in an order that can be played.
    #[inline]
    pub fn steps(self) -> impl DoubleEndedIterator<Item = Step> + ExactSizeIterator + Clone {
        (0..self.len()).rev().map(move |nth| {
            let [landing, from] = ((self.0 >> (16 * nth)) as u16).to_le_bytes();
            Step { from: Point(from), to: Point(landing >> 1), hits: landing & 1 == 1 }
        })
    }

    #[inline]
    pub(crate) const fn len(self) -> u8 {
        4 - (self.0.leading_zeros() / 16) as u8
    }

    #[inline(always)]
    pub(crate) const fn with(self, step: Step) -> Self {
        let from = (step.from.0 as u64) << 8;
        let to = (step.to.0 as u64) << 1;
        Self((self.0 << 16) | from | to | step.hits as u64)
    }

    pub(crate) fn hits(self, point: Point) -> bool {
        self.steps().any(|step| step.victim() == Some(point))
    }

    #[inline(always)]
    pub(crate) const fn into_move(self) -> Move {
        if self.0 == 0 { Move::Pass } else { Move::Play(self) }
    }

    /// The sum of the steps' [changes](Board::change).
    #[inline]
    pub(crate) fn change(self) -> Board {
        self.steps().fold(Board::EMPTY, |sum, step| sum.plus(&step.change()))
    }
}

impl PartialEq for Play {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || self.change() == other.change()
    }
}

impl Eq for Play {}

impl Hash for Play {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.change().hash(state);
    }
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}
