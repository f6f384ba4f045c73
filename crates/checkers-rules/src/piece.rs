//! Sides and pieces.

use core::fmt;

use rules_core::Player;

/// One of the two sides.
///
/// ```
/// use checkers_rules::prelude::*;
///
/// assert_eq!(Position::default().side_to_move(), Side::Black);
/// assert_eq!(Side::Black.player(), Player::FIRST);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Side {
    /// Starts on the low numbers and moves first. It is also called Red.
    Black,
    /// Starts on the high numbers.
    White,
}

impl Side {
    /// Both, Black first.
    pub const ALL: [Self; 2] = [Self::Black, Self::White];

    /// The other side.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// The player who has this side. Black is the first.
    #[inline]
    pub const fn player(self) -> Player {
        Player::new(self as u8)
    }

    /// The side of a player, if the game has that player.
    #[inline]
    pub const fn from_player(player: Player) -> Option<Self> {
        match player.index() {
            0 => Some(Self::Black),
            1 => Some(Self::White),
            _ => None,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Black { "Black" } else { "White" })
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
    /// Moves and jumps forward only.
    Man,
    /// A crowned piece, which also goes backward.
    King,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Man { "man" } else { "king" })
    }
}

/// A man or king of one side.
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
