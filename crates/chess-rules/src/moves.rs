//! Moves and lists of them.

use core::fmt;

use arrayvec::ArrayVec;

use crate::{Role, Square};

/// The bits of a [`Move`] that hold its two squares.
pub(crate) const SQUARE_BITS: u16 = 0xfff;

/// A move in two bytes: two squares, and what a pawn becomes.
///
/// Castling is the king moving onto its own rook, in orthodox chess too, so a move means the same
/// whatever the start position. `Display` and `FromStr` use UCI text in that convention (`e1h1`).
/// [`Position::uci`](crate::Position::uci) writes `e1g1`, and
/// [`Position::find_move`](crate::Position::find_move) takes either pair of squares.
///
/// ```
/// use chess_rules::prelude::*;
///
/// let mv = Move::new(Square::E7, Square::E8).with_promotion(Role::Queen);
/// assert_eq!(mv.to_string(), "e7e8q");
/// assert_eq!(Move::from_bits(mv.to_bits()), Some(mv));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Move(u16);

impl Move {
    /// The move between two squares.
    #[inline]
    pub const fn new(from: Square, to: Square) -> Self {
        Self((from.index() | (to.index() << 6)) as u16)
    }

    /// The same move, with the pawn becoming `role`.
    #[inline]
    #[must_use]
    pub const fn with_promotion(self, role: Role) -> Self {
        let promotion = (role as u16 + 1) << 12;
        Self((self.0 & SQUARE_BITS) | promotion)
    }

    /// Where the piece stands.
    #[inline]
    pub const fn from(self) -> Square {
        Square::wrapping(self.0 as usize)
    }

    /// Where it goes or, in castling, where the rook stands.
    #[inline]
    pub const fn to(self) -> Square {
        Square::wrapping(self.0 as usize >> 6)
    }

    /// What the pawn becomes.
    #[inline]
    pub const fn promotion(self) -> Option<Role> {
        match self.0 >> 12 {
            code @ 1..=6 => Some(Role::ALL[code as usize - 1]),
            _ => None,
        }
    }

    /// The move packed for a table: `from` in bits 0 to 5, `to` in 6 to 11, and above them 0, or
    /// one more than the [index](Role::index) of the promotion.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let mv = Move::new(Square::E7, Square::E8).with_promotion(Role::Knight);
    /// assert_eq!(Move::from_bits(mv.to_bits()), Some(mv));
    /// ```
    #[inline]
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The move that [`to_bits`](Self::to_bits) packed, if these bits are one.
    #[inline]
    pub const fn from_bits(bits: u16) -> Option<Self> {
        if bits >> 12 <= 6 { Some(Self(bits)) } else { None }
    }

    #[inline]
    pub(crate) const fn is_promotion(self) -> bool {
        self.0 > SQUARE_BITS
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())?;
        match self.promotion() {
            Some(role) => role.to_char().to_ascii_lowercase().fmt(f),
            None => Ok(()),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A side has 16 men at most, and none has more moves than a queen's 27. The king has 8, castling
/// adds 2, and a vector store needs 8 slots past the end.
pub(crate) const CAPACITY: usize = 15 * 27 + 8 + 2 + 8;

/// A list of moves, used as a slice. It holds those of any position, and never allocates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveList(pub(crate) ArrayVec<Move, CAPACITY>);

impl MoveList {
    /// Adds a move at the end.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let mut tried = MoveList::default();
    /// tried.push(Move::new(Square::E2, Square::E4));
    /// assert_eq!(tried.len(), 1);
    /// tried.clear();
    /// assert!(tried.is_empty());
    /// ```
    ///
    /// # Panics
    ///
    /// If the list is full. It has room for 423 moves, which is more than any position has.
    #[inline]
    pub fn push(&mut self, mv: Move) {
        self.0.push(mv);
    }

    /// Removes every move.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Keeps only the moves that `keep` accepts, in their order.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// let mut moves = start.legal_moves();
    /// moves.retain(|mv| start.role_at(mv.from()) == Some(Role::Knight));
    /// assert_eq!(moves.len(), 4);
    /// ```
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        self.0.retain(|mv| keep(*mv));
    }
}

impl Default for MoveList {
    #[inline]
    fn default() -> Self {
        Self(ArrayVec::new())
    }
}

rules_core::support::inline_list!(MoveList, [Move; CAPACITY], IntoIter);
