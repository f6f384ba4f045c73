//! Moves and their steps.

mod list;

use core::fmt;

pub use list::{IntoIter, MoveList};

use crate::Square;

/// How many bits away the neighbour in each direction is.
const OFFSETS: [i8; 4] = [4, 5, -4, -5];

/// A piece lands on every second row and column, and has nine squares between those to jump.
pub(crate) const MAX_HOPS: usize = 9;

/// The route of a step. Each hop of a jump appends its direction as two bits.
pub(crate) const NO_HOPS: u32 = 1;

/// A whole turn: a step, or a jump with all its hops.
///
/// Its text is the full path, `11-15` or `10x17x26`, and needs no position.
/// [`move_text`](rules_core::Notation::move_text) gives the short form that players write.
///
/// ```
/// use checkers_rules::prelude::*;
///
/// let jump: Move = "10x17x26".parse()?;
/// assert_eq!(jump.to().number(), 26);
/// assert_eq!(jump.victims().map(Square::number).collect::<Vec<_>>(), [14, 22]);
/// # Ok::<(), checkers_rules::ParseMoveError>(())
/// ```
// From the top: 32 bits of victims (none stands on the last row), 20 of route, 6 for each end.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u64);

/// One leg of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// Where the leg starts.
    pub from: Square,
    /// Where it lands.
    pub to: Square,
    /// The square of the piece that it takes.
    pub victim: Option<Square>,
}

/// Why squares are not the path of a move in any position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidPath {
    /// There are fewer than two squares.
    #[error("a move has at least two squares")]
    TooShort,
    /// There are more hops than the board allows.
    #[error("a move takes at most {MAX_HOPS} pieces")]
    TooLong,
    /// Two squares in a row are not one hop apart, and are not a lone step.
    #[error("{from} to {to} is not one jump along a diagonal")]
    #[non_exhaustive]
    NotAHop {
        /// Where the leg starts.
        from: Square,
        /// Where it ends.
        to: Square,
    },
    /// The path goes over this square twice (WCDF Rules 1.17 to 1.20).
    #[error("the piece on {0} cannot be jumped twice")]
    JumpedTwice(Square),
}

impl Move {
    #[inline(always)]
    pub(crate) const fn pack(from: u32, to: u32, victims: u64, route: u32) -> Self {
        let path = (route << 12) | (to << 6) | from;
        Self((victims << 32) | path as u64)
    }

    /// The move from the first square by way of each landing square.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// let path: [Square; 3] = ["20".parse()?, "11".parse()?, "4".parse()?];
    /// let jump = Move::from_path(&path)?;
    /// assert_eq!(jump.capture_count(), 2);
    /// assert!(jump.path().eq(path));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the squares are neither a step nor a chain of hops.
    pub fn from_path(path: &[Square]) -> Result<Self, InvalidPath> {
        let &[first, .., last] = path else { return Err(InvalidPath::TooShort) };
        if path.len() > MAX_HOPS + 1 {
            return Err(InvalidPath::TooLong);
        }
        let is_step = path.len() == 2 && matches!(first.0.abs_diff(last.0), 4 | 5);
        if is_step {
            return Ok(Self::pack(first.0.into(), last.0.into(), 0, NO_HOPS));
        }
        let mut victims = 0;
        let mut route = NO_HOPS;
        for leg in path.windows(2) {
            let from = leg[0];
            let to = leg[1];
            let not_a_hop = InvalidPath::NotAHop { from, to };
            let direction = OFFSETS.iter().position(|&by| from.0 as i8 + 2 * by == to.0 as i8);
            let direction = direction.ok_or(not_a_hop)?;
            let victim = Square((from.0 + to.0) / 2);
            if !Square::all().contains(victim) {
                return Err(not_a_hop);
            }
            route = (route << 2) | direction as u32;
            if victims & victim.bit() != 0 {
                return Err(InvalidPath::JumpedTwice(victim));
            }
            victims |= victim.bit();
        }
        Ok(Self::pack(first.0.into(), last.0.into(), victims, route))
    }

    /// Where the piece starts.
    #[inline]
    pub const fn from(self) -> Square {
        Square(self.0 as u8 & 63)
    }

    /// Where it ends. A king's jump may end where it began.
    #[inline]
    pub const fn to(self) -> Square {
        Square((self.0 >> 6) as u8 & 63)
    }

    /// Whether the move takes pieces.
    #[inline]
    pub const fn is_capture(self) -> bool {
        self.taken() != 0
    }

    /// How many pieces it takes.
    #[inline]
    pub const fn capture_count(self) -> usize {
        self.route().ilog2() as usize / 2
    }

    /// The start and each landing square, in order.
    pub fn path(self) -> impl Iterator<Item = Square> + Clone {
        [self.from()].into_iter().chain(self.steps().map(|step| step.to))
    }

    /// The squares of the pieces taken, in the order in which they are jumped.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// let jump: Move = "20x11x4".parse()?;
    /// assert!(jump.victims().map(Square::number).eq([16, 8]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn victims(self) -> impl Iterator<Item = Square> + Clone {
        self.steps().filter_map(|step| step.victim)
    }

    #[inline]
    pub(crate) fn steps(self) -> impl ExactSizeIterator<Item = Step> + Clone {
        let hops = self.capture_count();
        let mut at = self.from();
        (0..hops.max(1)).map(move |hop| {
            if hops == 0 {
                return Step { from: at, to: self.to(), victim: None };
            }
            let later_hops = hops - 1 - hop;
            let direction = (self.route() as usize >> (2 * later_hops)) & 3;
            let offset = OFFSETS[direction];
            let [victim, to] = [offset, 2 * offset].map(|by| Square(at.0.wrapping_add_signed(by)));
            let step = Step { from: at, to, victim: Some(victim) };
            at = to;
            step
        })
    }

    #[inline]
    pub(crate) const fn taken(self) -> u64 {
        self.0 >> 32
    }

    #[inline]
    const fn route(self) -> u32 {
        self.0 as u32 >> 12
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.is_capture() { 'x' } else { '-' };
        write!(f, "{}", self.from())?;
        for step in self.steps() {
            write!(f, "{sign}{}", step.to)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move({self})")
    }
}
