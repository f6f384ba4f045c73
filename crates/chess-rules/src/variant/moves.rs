//! Moves, drops, and lists of them.

use core::fmt;

use arrayvec::ArrayVec;

use crate::{Role, Square};

/// A move of any variant in two bytes: a [standard move](crate::Move), or a drop.
///
/// `Display` and `FromStr` use UCI text, in which castling is the king onto its rook.
///
/// ```
/// use chess_rules::variant::prelude::*;
///
/// let drop = Move::drop(Role::Knight, Square::F3);
/// assert_eq!(drop.to_string(), "N@f3");
/// assert_eq!((drop.from(), drop.dropped()), (None, Some(Role::Knight)));
///
/// let promotion = Move::new(Square::A7, Square::A8).with_promotion(Role::King);
/// assert_eq!("a7a8k".parse(), Ok(promotion));
/// assert_eq!(Move::from_bits(promotion.to_bits()), Some(promotion));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Move(pub(crate) crate::Move);

impl Move {
    /// The move between two squares.
    #[inline]
    pub const fn new(from: Square, to: Square) -> Self {
        Self(crate::Move::new(from, to))
    }

    /// The move that puts a piece from the pocket on `to`.
    #[inline]
    pub const fn drop(role: Role, to: Square) -> Self {
        Self::new(to, to).with_promotion(role)
    }

    /// The same move, with the pawn becoming `role`.
    #[inline]
    #[must_use]
    pub const fn with_promotion(self, role: Role) -> Self {
        Self(self.0.with_promotion(role))
    }

    /// Where the piece stands, or `None` for a drop.
    #[inline]
    pub const fn from(self) -> Option<Square> {
        if self.is_drop() { None } else { Some(self.0.from()) }
    }

    /// Where it goes or, in castling, where the rook stands.
    #[inline]
    pub const fn to(self) -> Square {
        self.0.to()
    }

    /// What the pawn becomes.
    #[inline]
    pub const fn promotion(self) -> Option<Role> {
        if self.is_drop() { None } else { self.0.promotion() }
    }

    /// What is dropped.
    #[inline]
    pub const fn dropped(self) -> Option<Role> {
        if self.is_drop() { self.0.promotion() } else { None }
    }

    /// The same move in standard chess, unless it is a drop.
    #[inline]
    pub const fn to_standard(self) -> Option<crate::Move> {
        if self.is_drop() { None } else { Some(self.0) }
    }

    /// The move packed as by [`crate::Move::to_bits`]. A drop has its square twice, and its role in
    /// the place of a promotion.
    #[inline]
    pub const fn to_bits(self) -> u16 {
        self.0.to_bits()
    }

    /// The move that [`to_bits`](Self::to_bits) packed, if these bits are one.
    #[inline]
    pub const fn from_bits(bits: u16) -> Option<Self> {
        match crate::Move::from_bits(bits) {
            Some(mv) => Some(Self(mv)),
            None => None,
        }
    }

    #[inline(always)]
    const fn is_drop(self) -> bool {
        self.0.is_promotion() && self.0.from().index() == self.0.to().index()
    }
}

impl From<crate::Move> for Move {
    #[inline]
    fn from(mv: crate::Move) -> Self {
        Self(mv)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.dropped() {
            Some(role) => write!(f, "{}@{}", role.to_char(), self.to()),
            None => self.0.fmt(f),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Enough for any placement of men. No man has more than 27 moves, and no square can be reached by
/// more than 16 men, so 23 men have 621 moves at most, and 24 or more leave 40 squares for 640.
/// With the drops that is 840 at most. Promotions add less than 100, and castling 2.
const CAPACITY: usize = 960;

/// A list of moves, used as a slice. It holds those of any position, and never allocates.
///
/// ```
/// use chess_rules::variant::prelude::*;
///
/// let position: Position = "2k5/8/8/8/8/8/8/4K3[QRBNP] w - - 0 1 crazyhouse".parse()?;
/// let mut moves = MoveList::default();
/// position.generate(&mut moves);
/// assert_eq!(moves.len(), 301);
///
/// moves.retain(|mv| mv.dropped().is_none());
/// assert_eq!(moves.len(), 5);
/// # Ok::<(), chess_rules::ParsePositionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveList(ArrayVec<Move, CAPACITY>);

impl MoveList {
    /// Adds a move at the end.
    ///
    /// # Panics
    ///
    /// If the list is full. It has room for 960 moves, which is more than any position has.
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
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        self.0.retain(|mv| keep(*mv));
    }

    /// Replaces the contents with the moves of a standard list.
    #[inline]
    #[allow(unsafe_code)]
    pub(crate) fn copy_from(&mut self, standard: &crate::MoveList) {
        // SAFETY: `Move` is a transparent wrapper of the standard move.
        let moves =
            unsafe { core::slice::from_raw_parts(standard.as_ptr().cast(), standard.len()) };
        self.0.clear();
        self.0.try_extend_from_slice(moves).expect("a standard list is shorter");
    }
}

impl Default for MoveList {
    #[inline]
    fn default() -> Self {
        Self(ArrayVec::new())
    }
}

rules_core::support::inline_list!(MoveList, [Move; CAPACITY], IntoIter);
