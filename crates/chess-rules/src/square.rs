//! Files, ranks and squares.

use core::fmt;
use core::str::FromStr;

use crate::Side;

macro_rules! line_of_squares {
    ($(#[$doc:meta])* $name:ident, $first:literal, $($variant:ident)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs)]
        pub enum $name { $($variant),* }

        impl $name {
            /// All eight, in order.
            pub const ALL: [Self; 8] = [$(Self::$variant),*];

            /// The one with this [`index`](Self::index).
            #[inline]
            pub const fn from_index(index: usize) -> Option<Self> {
                if index < 8 { Some(Self::ALL[index]) } else { None }
            }

            /// From 0 to 7.
            #[inline]
            pub const fn index(self) -> usize {
                self as usize
            }

            /// The character that stands for it in a square's name.
            pub const fn to_char(self) -> char {
                ($first + self as u8) as char
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.to_char().fmt(f)
            }
        }
    };
}

line_of_squares! {
    /// A column of the board, from the queenside to the kingside.
    File, b'a', A B C D E F G H
}

line_of_squares! {
    /// A row of the board, from White's side to Black's.
    Rank, b'1', First Second Third Fourth Fifth Sixth Seventh Eighth
}

impl Rank {
    /// This rank as `side` counts it, from its own end of the board.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    /// use chess_rules::Rank;
    ///
    /// assert_eq!(Square::E2.rank().relative(!Side::White), Rank::Seventh);
    /// ```
    #[inline]
    #[must_use]
    pub const fn relative(self, side: Side) -> Self {
        Self::ALL[self.index() ^ (7 * side as usize)]
    }
}

/// One of the 64 squares.
///
/// ```
/// use chess_rules::{File, Rank, Square};
///
/// assert_eq!("e4".parse(), Ok(Square::E4));
/// assert_eq!(Square::at(File::E, Rank::Fourth).index(), 28);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

macro_rules! name_squares {
    ($($name:ident)*) => {
        enum Index { $($name),* }

        #[allow(missing_docs)]
        impl Square {
            $(pub const $name: Self = Self(Index::$name as u8);)*
        }
    };
}

name_squares! {
    A1 B1 C1 D1 E1 F1 G1 H1 A2 B2 C2 D2 E2 F2 G2 H2 A3 B3 C3 D3 E3 F3 G3 H3 A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5 A6 B6 C6 D6 E6 F6 G6 H6 A7 B7 C7 D7 E7 F7 G7 H7 A8 B8 C8 D8 E8 F8 G8 H8
}

impl Square {
    /// The square with this index: 0 is a1, 7 is h1 and 63 is h8.
    #[inline]
    pub const fn new(index: u8) -> Option<Self> {
        if index < 64 { Some(Self(index)) } else { None }
    }

    /// The square where a file and a rank cross.
    #[inline]
    pub const fn at(file: File, rank: Rank) -> Self {
        Self(rank as u8 * 8 + file as u8)
    }

    /// All 64, from a1 along each rank to h8.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..64).map(Self)
    }

    /// From 0 for a1, along each rank, to 63 for h8.
    #[inline]
    pub const fn index(self) -> usize {
        // The mask changes nothing, but spares every table its bounds check.
        (self.0 & 63) as usize
    }

    /// The square's file.
    #[inline]
    pub const fn file(self) -> File {
        File::ALL[self.index() % 8]
    }

    /// The square's rank.
    #[inline]
    pub const fn rank(self) -> Rank {
        Rank::ALL[self.index() / 8]
    }

    /// Whether the square is dark, as a1 is.
    #[inline]
    pub const fn is_dark(self) -> bool {
        (self.0 / 8 + self.0).is_multiple_of(2)
    }

    /// The same square as the other side sees it: e2 for e7.
    #[inline]
    #[must_use]
    pub const fn mirror(self) -> Self {
        Self(self.0 ^ 56)
    }

    /// This square as `side` sees it: itself for White, and its [mirror](Self::mirror) for Black. That
    /// is the index of a piece-square table.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// assert_eq!(Square::G8.relative(Side::Black), Square::G1);
    /// ```
    #[inline]
    #[must_use]
    pub const fn relative(self, side: Side) -> Self {
        Self(self.0 ^ (56 * side as u8))
    }

    /// How many moves a king needs to reach `other` on an empty board.
    ///
    /// ```
    /// use chess_rules::Square;
    ///
    /// assert_eq!(Square::A1.distance(Square::C7), 6);
    /// ```
    #[inline]
    pub const fn distance(self, other: Self) -> u8 {
        let files = (self.0 % 8).abs_diff(other.0 % 8);
        let ranks = (self.0 / 8).abs_diff(other.0 / 8);
        if files > ranks { files } else { ranks }
    }

    /// The square so many files towards h and ranks towards 8, if it is on the board.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// assert_eq!(Square::G1.offset(-1, 2), Some(Square::F3));
    /// assert_eq!(Square::G1.offset(2, 1), None);
    /// ```
    #[inline]
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        let file = (self.0 % 8) as i32 + files as i32;
        let rank = (self.0 / 8) as i32 + ranks as i32;
        let is_on_board = (file | rank) & !7 == 0;
        if is_on_board { Some(Self((rank * 8 + file) as u8)) } else { None }
    }

    #[inline]
    pub(crate) const fn wrapping(index: usize) -> Self {
        Self(index as u8 & 63)
    }

    /// The lowest square of a set that is not empty.
    #[inline]
    pub(crate) const fn lowest(set: u64) -> Self {
        Self::wrapping(set.trailing_zeros() as usize)
    }

    #[inline]
    pub(crate) const fn bit(self) -> u64 {
        1 << self.index()
    }

    #[inline]
    pub(crate) const fn from_ascii(file: u8, rank: u8) -> Option<Self> {
        let file = file.wrapping_sub(b'a');
        let rank = rank.wrapping_sub(b'1');
        if (file | rank) < 8 { Some(Self(rank * 8 + file)) } else { None }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file(), self.rank())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text names no square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a square is `a1` to `h8`")]
#[non_exhaustive]
pub struct ParseSquareError;

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let &[file, rank] = text.as_bytes() else { return Err(ParseSquareError) };
        Self::from_ascii(file.to_ascii_lowercase(), rank).ok_or(ParseSquareError)
    }
}
