//! Sides and pieces.

use core::fmt;

/// One of the two sides. [`Variant::player`](crate::Variant::player) tells which moves first.
///
/// ```
/// use draughts_rules::Side;
///
/// assert_eq!(Side::ALL.map(Side::opponent), [Side::Black, Side::White]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Side {
    /// Starts at the bottom of a diagram.
    White,
    /// Starts at the top.
    Black,
}

impl Side {
    /// Both, White first.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// The other side.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }

    #[inline(always)]
    pub(crate) const fn new(is_white: bool) -> Self {
        if is_white { Self::White } else { Self::Black }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::White { "White" } else { "Black" })
    }
}

/// What a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Role {
    /// Never steps backward.
    Man,
    /// A crowned piece. In every variant but the Italian it flies over empty squares.
    King,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Man { "man" } else { "king" })
    }
}

/// A man or king of one side.
///
/// ```
/// use draughts_rules::prelude::*;
///
/// assert_eq!(Piece::new(Side::White, Role::King).to_string(), "White's king");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Piece {
    /// Whose it is.
    pub side: Side,
    /// What it is.
    pub role: Role,
}

impl Piece {
    /// The piece of this side and role.
    #[inline]
    pub const fn new(side: Side, role: Role) -> Self {
        Self { side, role }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}'s {}", self.side, self.role)
    }
}
