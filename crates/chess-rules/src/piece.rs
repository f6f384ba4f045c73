//! Sides, roles and pieces.

use core::fmt;

use crate::{File, Rank, Square};

/// White, who moves first, or Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[doc(alias = "Color", alias = "Colour")]
pub enum Side {
    /// The first player.
    White,
    /// The second player.
    Black,
}

rules_core::support::two_sides!(Side { White, Black });

impl Side {
    /// The rank on which this side's king starts.
    #[inline]
    pub const fn back_rank(self) -> Rank {
        match self {
            Self::White => Rank::First,
            Self::Black => Rank::Eighth,
        }
    }

    /// What a step forward adds to a square's index, modulo 64.
    #[inline]
    pub(crate) const fn forward(self) -> usize {
        8 + 48 * self as usize
    }
}

/// The same as [`Side::opponent`].
impl core::ops::Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.opponent()
    }
}

/// A kind of piece. `Display` gives its English name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[doc(alias = "PieceType", alias = "PieceKind")]
#[allow(missing_docs)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    /// All six, from the pawn to the king.
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// From 0 for the pawn to 5 for the king.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The role with this [`index`](Self::index).
    ///
    /// ```
    /// use chess_rules::{File, Rank, Role};
    ///
    /// assert_eq!(Role::from_index(Role::Rook.index()), Some(Role::Rook));
    /// assert_eq!((File::from_index(4), Rank::from_index(8)), (Some(File::E), None));
    /// ```
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < Self::ALL.len() { Some(Self::ALL[index]) } else { None }
    }

    /// The English capital letter.
    #[inline]
    pub const fn to_char(self) -> char {
        b"PNBRQK"[self.index()] as char
    }

    /// The role with this English letter, in either case.
    #[inline]
    pub const fn from_char(letter: char) -> Option<Self> {
        Some(match letter.to_ascii_uppercase() {
            'P' => Self::Pawn,
            'N' => Self::Knight,
            'B' => Self::Bishop,
            'R' => Self::Rook,
            'Q' => Self::Queen,
            'K' => Self::King,
            _ => return None,
        })
    }

    #[inline]
    pub(crate) const fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()]
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A piece of one side. `Display` gives its English name, such as `white knight`.
///
/// ```
/// use chess_rules::prelude::*;
///
/// let knight = Piece::new(Side::Black, Role::Knight);
/// assert_eq!(Piece::from_char('n'), Some(knight));
/// assert_eq!(knight.figurine(), '♞');
/// assert_eq!(knight.to_string(), "black knight");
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

    /// The letter of FEN: a capital for White.
    #[inline]
    pub const fn to_char(self) -> char {
        match self.side {
            Side::White => self.role.to_char(),
            Side::Black => self.role.to_char().to_ascii_lowercase(),
        }
    }

    /// The piece with this letter in FEN.
    #[inline]
    pub const fn from_char(letter: char) -> Option<Self> {
        let Some(role) = Role::from_char(letter) else { return None };
        let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
        Some(Self::new(side, role))
    }

    /// The Unicode figurine.
    pub const fn figurine(self) -> char {
        let figurines = match self.side {
            Side::White => ['♙', '♘', '♗', '♖', '♕', '♔'],
            Side::Black => ['♟', '♞', '♝', '♜', '♛', '♚'],
        };
        figurines[self.role.index()]
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", ["white", "black"][self.side as usize], self.role)
    }
}

/// The side of the board to which a king castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias = "CastlingSide")]
pub enum Wing {
    /// Towards the h-file: `O-O`.
    Kingside,
    /// Towards the a-file: `O-O-O`.
    Queenside,
}

impl Wing {
    /// Both, the kingside first.
    pub const ALL: [Self; 2] = [Self::Kingside, Self::Queenside];

    #[inline]
    pub(crate) const fn of(king: Square, rook: Square) -> Self {
        if rook.index() > king.index() { Self::Kingside } else { Self::Queenside }
    }

    /// Where the king and the rook end.
    #[inline]
    pub(crate) const fn targets(self, side: Side) -> (Square, Square) {
        let (king, rook) = match self {
            Self::Kingside => (File::G, File::F),
            Self::Queenside => (File::C, File::D),
        };
        (Square::at(king, side.back_rank()), Square::at(rook, side.back_rank()))
    }
}

impl fmt::Display for Wing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["kingside", "queenside"][*self as usize])
    }
}
