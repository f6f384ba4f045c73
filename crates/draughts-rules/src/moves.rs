//! Moves, and lists of them.

use core::fmt;
use core::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use crate::board::Found;
use crate::geometry::Bit;
use crate::set::Set;
use crate::{Square, Squares, Variant};

/// A whole turn: a start, an end, and the set of pieces taken.
///
/// Routes that agree in those three are one move, and [`Position::steps`](crate::Position::steps)
/// gives one of them. `Display` writes only the start and the end. For text that always reads back,
/// use [`move_text`](rules_core::Notation::move_text).
///
/// ```
/// use draughts_rules::prelude::*;
///
/// let position: Position = "W:W28:B14,23".parse()?;
/// let capture = position.legal_moves()[0];
/// assert_eq!(capture.to_string(), "28x10");
/// assert!(capture.is_capture());
/// assert_eq!(capture.victims().filter_map(Square::number).collect::<Vec<_>>(), [14, 23]);
///
/// let rebuilt = Move::new(capture.variant(), capture.from(), capture.to(), capture.victims());
/// assert_eq!(rebuilt, Some(capture));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "stored::Stored", try_from = "stored::Stored")
)]
pub struct Move {
    // The victims are in two parts, so that a move takes 16 bytes.
    low_victims: u64,
    high_victims: u16,
    from: Bit,
    to: Bit,
    variant: Variant,
}

impl Move {
    /// The move with these parts, if all its squares are on the variant's board. It need not be legal
    /// anywhere.
    pub fn new(
        variant: Variant,
        from: Square,
        to: Square,
        victims: impl IntoIterator<Item = Square>,
    ) -> Option<Self> {
        let geometry = variant.geometry();
        let mut found = Found { from: geometry.bit(from)?, to: geometry.bit(to)?, victims: 0 };
        for victim in victims {
            found.victims |= u128::single(geometry.bit(victim)?);
        }
        Some(Self::from_found(variant, found))
    }

    /// The variant whose board it is on.
    #[inline]
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// Where the piece starts.
    #[inline]
    pub const fn from(self) -> Square {
        self.variant.name_of(self.from)
    }

    /// Where it ends. After a circular capture, that is where it started.
    #[inline]
    pub const fn to(self) -> Square {
        self.variant.name_of(self.to)
    }

    /// The squares of the pieces that it takes.
    #[inline]
    pub const fn victims(self) -> Squares {
        Squares { set: self.found().victims, variant: self.variant }
    }

    /// Whether it takes anything.
    #[inline]
    pub const fn is_capture(self) -> bool {
        self.found().victims != 0
    }

    #[inline(always)]
    pub(crate) fn from_found<S: Set>(variant: Variant, found: Found<S>) -> Self {
        let victims = found.victims.widened();
        Self {
            low_victims: victims as u64,
            high_victims: (victims >> 64) as u16,
            from: found.from,
            to: found.to,
            variant,
        }
    }

    #[inline(always)]
    pub(crate) const fn found(self) -> Found<u128> {
        let victims = self.low_victims as u128 | ((self.high_victims as u128) << 64);
        Found { from: self.from, to: self.to, victims }
    }

    /// What stands between its squares in text.
    pub(crate) const fn sign(self) -> char {
        if self.is_capture() { self.variant.table().capture_sign } else { '-' }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", Self::from(*self), self.sign(), self.to())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_capture() {
            write!(f, "{self} {:?}", self.victims())
        } else {
            write!(f, "{self}")
        }
    }
}

#[cfg(feature = "serde")]
mod stored {
    use alloc::vec::Vec;

    use super::{Move, Square, Variant};

    /// A move by the names of its squares, so that the layout in memory is free to change.
    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(super) struct Stored {
        variant: Variant,
        from: Square,
        to: Square,
        victims: Vec<Square>,
    }

    impl From<Move> for Stored {
        fn from(mv: Move) -> Self {
            let victims = mv.victims().collect();
            Self { variant: mv.variant(), from: mv.from(), to: mv.to(), victims }
        }
    }

    impl TryFrom<Stored> for Move {
        type Error = &'static str;

        fn try_from(stored: Stored) -> Result<Self, Self::Error> {
            Self::new(stored.variant, stored.from, stored.to, stored.victims)
                .ok_or("a square of the move is not on its variant's board")
        }
    }
}

/// One step or jump of a move. [`Position::steps`](crate::Position::steps) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// Where the piece leaves.
    pub from: Square,
    /// Where it lands.
    pub to: Square,
    /// The square of the piece that it jumps.
    pub victim: Option<Square>,
}

/// Enough for a Turkish army with four kings.
const INLINE: usize = 96;

/// A list of moves, used as a slice. It allocates only beyond 96 moves, which takes many kings.
#[derive(Clone, Default)]
pub struct MoveList(pub(crate) SmallVec<[Move; INLINE]>);

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl DerefMut for MoveList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

rules_core::support::move_list!(MoveList, Move, IntoIter);
