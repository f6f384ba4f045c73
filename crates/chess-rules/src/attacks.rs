//! What pieces attack, for any square and any set of blockers.
//!
//! A slider attacks up to and including the first occupied square in each direction.
//!
//! ```
//! use chess_rules::{Bitboard, Square, attacks};
//!
//! let blockers = Bitboard::from_iter([Square::A3, Square::B1]);
//! let attacked = attacks::rook(Square::A1, blockers);
//! assert!(attacked.into_iter().eq([Square::B1, Square::A2, Square::A3]));
//! ```

use crate::tables::{self, SQUARES};
use crate::{Bitboard, Piece, Role, Side, Square};

/// The squares on which a pawn could capture.
///
/// ```
/// use chess_rules::attacks;
/// use chess_rules::prelude::*;
///
/// assert!(attacks::pawn(Side::Black, Square::E5).into_iter().eq([Square::D4, Square::F4]));
/// ```
#[inline]
pub const fn pawn(side: Side, from: Square) -> Bitboard {
    Bitboard(SQUARES[from.index()].pawn[side as usize])
}

/// The squares that a knight attacks.
///
/// ```
/// use chess_rules::attacks;
/// use chess_rules::prelude::*;
///
/// let own = Position::default().by_side(Side::White);
/// let mobility = attacks::knight(Square::G1) - own;
/// assert!(mobility.into_iter().eq([Square::F3, Square::H3]));
/// ```
#[inline]
pub const fn knight(from: Square) -> Bitboard {
    Bitboard(SQUARES[from.index()].knight)
}

/// The squares that a bishop attacks.
#[inline]
pub const fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(tables::slide_diagonal(from, occupied.0))
}

/// The squares that a rook attacks.
///
/// ```
/// use chess_rules::attacks;
/// use chess_rules::prelude::*;
///
/// let occupied = Position::default().occupied();
/// assert!(attacks::rook(Square::A1, occupied).into_iter().eq([Square::B1, Square::A2]));
/// assert_eq!(attacks::rook(Square::A1, Bitboard::EMPTY).len(), 14);
/// ```
#[inline]
pub const fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(tables::slide_straight(from, occupied.0))
}

/// The squares that a queen attacks.
#[inline]
pub const fn queen(from: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(bishop(from, occupied).0 | rook(from, occupied).0)
}

/// The squares that a king attacks.
#[inline]
pub const fn king(from: Square) -> Bitboard {
    Bitboard(SQUARES[from.index()].king)
}

/// The squares that any piece attacks.
#[inline(always)]
pub const fn piece(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece.role {
        Role::Pawn => pawn(piece.side, from),
        Role::Knight => knight(from),
        Role::Bishop => bishop(from, occupied),
        Role::Rook => rook(from, occupied),
        Role::Queen => queen(from, occupied),
        Role::King => king(from),
    }
}

/// The squares strictly between two, or none if they share no rank, file or diagonal.
///
/// ```
/// use chess_rules::attacks;
/// use chess_rules::prelude::*;
///
/// assert!(attacks::between(Square::B4, Square::E1).into_iter().eq([Square::D2, Square::C3]));
/// assert!(attacks::between(Square::G1, Square::F3).is_empty());
/// ```
#[inline]
pub const fn between(from: Square, to: Square) -> Bitboard {
    Bitboard(tables::between(from, to))
}

/// The whole rank, file or diagonal through two different squares, or nothing if they share none.
#[inline]
pub const fn line(from: Square, to: Square) -> Bitboard {
    Bitboard(tables::line_through(from, to) | tables::line_through(to, from))
}
