//! Sets of squares.

use core::fmt;
use core::iter::FusedIterator;
use core::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

use crate::tables::{FILE_A, RANK_1, has_several};
use crate::{File, Rank, Square};

/// A set of squares, one bit each, with a1 the lowest. It combines by `&`, `|`, `^` and `!`, and
/// `-` gives the difference.
///
/// ```
/// use chess_rules::prelude::*;
/// use chess_rules::File;
///
/// let e_file = Position::default().occupied() & Bitboard::from(File::E);
/// assert!(e_file.into_iter().eq([Square::E1, Square::E2, Square::E7, Square::E8]));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const FULL: Self = Self(!0);
    /// The dark squares.
    pub const DARK: Self = Self(0xaa55_aa55_aa55_aa55);

    /// Whether `square` is in the set.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        self.0 & square.bit() != 0
    }

    /// How many squares there are.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no square.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The square with the lowest index.
    #[inline]
    pub const fn first(self) -> Option<Square> {
        Square::new(self.0.trailing_zeros() as u8)
    }

    /// The square with the highest index.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let rooks = Position::default().by_role(Role::Rook);
    /// assert_eq!((rooks - Square::H8.into()).last(), Some(Square::A8));
    /// assert!(rooks.has_several());
    /// ```
    #[inline]
    pub const fn last(self) -> Option<Square> {
        match self.0.checked_ilog2() {
            Some(index) => Square::new(index as u8),
            None => None,
        }
    }

    /// Whether there is more than one square.
    #[inline]
    #[doc(alias = "more_than_one")]
    pub const fn has_several(self) -> bool {
        has_several(self.0)
    }

    /// Every square moved so many files towards h and ranks towards 8. What leaves the board is lost.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let pawns = Bitboard::from_iter([Square::A2, Square::E4]);
    /// assert_eq!(pawns.shift(-1, 1), Square::D5.into());
    /// ```
    #[inline]
    #[must_use]
    pub const fn shift(self, files: i8, ranks: i8) -> Self {
        let across = files.unsigned_abs() as u32;
        let along = 8 * ranks.unsigned_abs() as u32;
        let moved = if files < 0 {
            (self.0 & (FILE_A * 0xff_u8.unbounded_shl(across) as u64)).unbounded_shr(across)
        } else {
            (self.0 & (FILE_A * 0xff_u8.unbounded_shr(across) as u64)).unbounded_shl(across)
        };
        Self(if ranks < 0 { moved.unbounded_shr(along) } else { moved.unbounded_shl(along) })
    }

    /// The same set as the other side sees it.
    #[inline]
    #[must_use]
    pub const fn mirror(self) -> Self {
        Self(self.0.swap_bytes())
    }
}

/// The operators and conversions, for `const` code.
///
/// ```
/// use chess_rules::{Bitboard, File, Rank, Square};
///
/// const EDGES: Bitboard = Bitboard::of_file(File::A).or(Bitboard::of_file(File::H));
/// const CORNERS: Bitboard = EDGES.and(Bitboard::of_rank(Rank::ALL[0]));
/// const H1: Bitboard = CORNERS.without(Bitboard::of_square(Square::A1));
/// assert_eq!(H1, Square::H1.into());
/// assert_eq!(EDGES.xor(EDGES.complement()), Bitboard::FULL);
/// ```
impl Bitboard {
    /// `square.into()`.
    #[inline]
    #[must_use]
    pub const fn of_square(square: Square) -> Self {
        Self(square.bit())
    }

    /// `file.into()`.
    #[inline]
    #[must_use]
    pub const fn of_file(file: File) -> Self {
        Self(FILE_A << file.index())
    }

    /// `rank.into()`.
    #[inline]
    #[must_use]
    pub const fn of_rank(rank: Rank) -> Self {
        Self(RANK_1 << (8 * rank.index()))
    }

    /// `self & other`.
    #[inline]
    #[must_use]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// `self | other`.
    #[inline]
    #[must_use]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// `self ^ other`.
    #[inline]
    #[must_use]
    pub const fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    /// `self - other`.
    #[inline]
    #[must_use]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// `!self`.
    #[inline]
    #[must_use]
    pub const fn complement(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! operator {
    ($name:ident $method:ident, $assign_name:ident $assign:ident) => {
        impl $name for Bitboard {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assign_name for Bitboard {
            #[inline]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign);
operator!(BitOr bitor, BitOrAssign bitor_assign);
operator!(BitXor bitxor, BitXorAssign bitxor_assign);

impl Sub for Bitboard {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl SubAssign for Bitboard {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl From<Square> for Bitboard {
    #[inline]
    fn from(square: Square) -> Self {
        Self::of_square(square)
    }
}

impl From<File> for Bitboard {
    #[inline]
    fn from(file: File) -> Self {
        Self::of_file(file)
    }
}

impl From<Rank> for Bitboard {
    #[inline]
    fn from(rank: Rank) -> Self {
        Self::of_rank(rank)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        Self(squares.into_iter().fold(0, |set, square| set | square.bit()))
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        Squares(self.0)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The squares of a [`Bitboard`], from a1 towards h8.
#[derive(Clone, Debug)]
pub struct Squares(u64);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        let square = Square::lowest(self.0);
        self.0 &= self.0 - 1;
        Some(square)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = Bitboard(self.0).len();
        (len, Some(len))
    }
}

impl DoubleEndedIterator for Squares {
    #[inline]
    fn next_back(&mut self) -> Option<Square> {
        let square = Square::wrapping(self.0.checked_ilog2()? as usize);
        self.0 ^= square.bit();
        Some(square)
    }
}

impl ExactSizeIterator for Squares {}
impl FusedIterator for Squares {}
