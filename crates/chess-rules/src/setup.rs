//! Building a position, and the one validation that every position passes.

use core::fmt;

use crate::board::{Board, Men, back_rank};
use crate::tables::{BACK_RANKS, NOWHERE, has_several, is_on_sixth_rank};
use crate::{Bitboard, Piece, Position, Role, Side, Square};

/// The parts of a position, not yet checked: for board editors, and for FEN that needs repair.
///
/// The default is an empty board with White to move. `FromStr` reads FEN, or its board alone, and
/// checks only the syntax.
///
/// ```
/// use chess_rules::Setup;
/// use chess_rules::prelude::*;
///
/// let mut setup = Setup::default()
///     .with_piece(Square::E1, Piece::new(Side::White, Role::King))
///     .with_piece(Square::E8, Piece::new(Side::Black, Role::King));
/// setup.castling_rooks = Square::H1.into();
/// assert!(Position::from_setup(&setup).is_err());
///
/// let position = Position::from_setup(&setup.repaired())?;
/// assert_eq!(position.to_string(), "4k3/8/8/8/8/8/8/4K3 w - - 0 1");
/// # Ok::<(), chess_rules::InvalidPosition>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Setup {
    pub(crate) men: Men,
    pub(crate) white: u64,
    /// Whose turn it is.
    pub side_to_move: Side,
    /// The squares of the rooks that may still castle.
    pub castling_rooks: Bitboard,
    /// The square that a pawn has just passed over.
    pub en_passant: Option<Square>,
    /// The plies since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The number of the move to come. 0 is taken as 1.
    pub fullmove_number: u32,
    /// Rights that FEN gave as `KQkq` to a king that is not on the e-file.
    pub(crate) stale_rooks: u64,
}

/// Why a [`Setup`] cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message shows what its fields are")]
pub enum InvalidPosition {
    /// A side has no king, or several.
    #[error("{side} has {count} kings, not one")]
    #[non_exhaustive]
    Kings { side: Side, count: usize },
    /// A side has more than 16 pieces, pawns included. The position type of the variants takes them.
    #[error(
        "{side} has {count} pieces, but this type of position holds at most 16 a side; \
         `chess_rules::variant::Position` holds any number"
    )]
    #[non_exhaustive]
    TooManyMen { side: Side, count: usize },
    /// A pawn stands on the first or last rank.
    #[error("there is a pawn on {square}, but no pawn can stand on the first or last rank")]
    #[non_exhaustive]
    PawnOnBackRank { square: Square },
    /// The king of the side that has just moved could be taken.
    #[error("{side} is in check from {by}, but it is {}'s turn", side.opponent())]
    #[non_exhaustive]
    WaitingSideInCheck { side: Side, by: Square },
    /// A castling right lacks its rook or its king. [`Setup::repaired`] drops it.
    #[error(
        "the castling right of {rook} needs a rook on that square and its king on the same back \
         rank, with at most one castling right on each side of the king"
    )]
    #[non_exhaustive]
    CastlingRight { rook: Square },
    /// `KQkq` gives a right to a king that is not on the e-file. [`Setup::repaired`] drops it.
    #[error(
        "the castling right of {rook} needs the king on the e-file; \
         for Chess960, add the word `chess960` or name the rooks' files"
    )]
    #[non_exhaustive]
    CastlingKing { rook: Square },
    /// No double step explains the en passant square. [`Setup::repaired`] drops it.
    #[error(
        "the en passant square {square} is invalid: no pawn has just moved two squares past it"
    )]
    #[non_exhaustive]
    EnPassant { square: Square },
}

#[inline]
const fn lowest_bit(set: u64) -> u64 {
    set & set.wrapping_neg()
}

#[inline]
fn highest_bit(set: u64) -> u64 {
    set.checked_ilog2().map_or(0, |top| 1 << top)
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            men: Men::default(),
            white: 0,
            side_to_move: Side::White,
            castling_rooks: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
            stale_rooks: 0,
        }
    }
}

impl Setup {
    /// The piece on `square`.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let side = if self.white & square.bit() != 0 { Side::White } else { Side::Black };
        self.men.role_at(square).map(|role| Piece { side, role })
    }

    /// The squares that hold a piece.
    ///
    /// ```
    /// use chess_rules::Setup;
    /// use chess_rules::prelude::*;
    ///
    /// let diagram: Setup = "8/8/8/3qq3/8/8/8/R7".parse()?;
    /// assert_eq!(diagram.occupied().len(), 3);
    /// assert_eq!(diagram.by_side(Side::Black), diagram.by_role(Role::Queen));
    /// assert_eq!(diagram.pieces().next(), Some((Square::A1, Piece::new(Side::White, Role::Rook))));
    /// # Ok::<(), chess_rules::ParsePositionError>(())
    /// ```
    pub const fn occupied(&self) -> Bitboard {
        Bitboard(self.men.occupied())
    }

    /// The squares of one side's pieces. [`occupied`](Self::occupied) has an example.
    pub fn by_side(&self, side: Side) -> Bitboard {
        Bitboard(self.men_of(side))
    }

    /// The squares of both sides' pieces of one role. [`occupied`](Self::occupied) has an example.
    pub const fn by_role(&self, role: Role) -> Bitboard {
        Bitboard(self.men.of(role))
    }

    /// Every piece with its square, from a1 to h8. [`occupied`](Self::occupied) has an example.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + Clone + use<> {
        let setup = *self;
        self.occupied()
            .into_iter()
            .filter_map(move |square| Some((square, setup.piece_at(square)?)))
    }

    /// Puts a piece on `square`, in place of any that is there, or with `None` empties it.
    pub fn set(&mut self, square: Square, piece: Option<Piece>) {
        self.men.clear(square.bit());
        self.white &= !square.bit();
        if let Some(Piece { side, role }) = piece {
            self.men.put(square, role);
            if side == Side::White {
                self.white |= square.bit();
            }
        }
    }

    /// This setup with a piece on `square`.
    #[must_use]
    pub fn with_piece(mut self, square: Square, piece: Piece) -> Self {
        self.set(square, Some(piece));
        self
    }

    /// This setup without the castling rights and the en passant square that its pieces rule out.
    ///
    /// ```
    /// use chess_rules::Setup;
    /// use chess_rules::prelude::*;
    ///
    /// // The rights outlived the rooks.
    /// let setup: Setup = "4k3/8/8/8/8/8/8/4K2R w KQkq - 0 1".parse()?;
    /// assert!(Position::from_setup(&setup).is_err());
    /// let position = Position::from_setup(&setup.repaired())?;
    /// assert_eq!(position.to_string(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn repaired(mut self) -> Self {
        self.castling_rooks = Bitboard(self.valid_rooks());
        self.stale_rooks = 0;
        self.en_passant = self.en_passant.filter(|&square| self.explains(square));
        self
    }

    #[inline]
    pub(crate) fn men_of(&self, side: Side) -> u64 {
        if side == Side::White { self.white } else { self.men.occupied() ^ self.white }
    }

    /// The castling rights that have their men. Of two on one wing, the outer one stays.
    #[inline]
    fn valid_rooks(&self) -> u64 {
        let rights = self.castling_rooks.0 & self.men.of(Role::Rook);
        let mut valid = 0;
        for side in Side::ALL {
            let home = self.men_of(side) & back_rank(side);
            let Some(king) = Bitboard(self.men.kings() & home).first() else { continue };
            let west_of_king = king.bit() - 1;
            let queenside = rights & home & west_of_king;
            let kingside = rights & home & !west_of_king;
            valid |= lowest_bit(queenside) | highest_bit(kingside);
        }
        valid
    }

    /// Whether a pawn of the waiting side can just have passed this square in a double step.
    fn explains(&self, passed: Square) -> bool {
        let side = self.side_to_move;
        let origin = passed.bit().rotate_left(side.forward() as u32);
        let their_pawns = self.men.pawns() & self.men_of(side.opponent());
        let has_pawn = their_pawns & Board::passer(passed).bit() != 0;
        let way_is_clear = self.men.occupied() & (passed.bit() | origin) == 0;
        is_on_sixth_rank(passed, side) && has_pawn && way_is_clear
    }

    #[inline]
    pub(crate) fn validate(&self) -> Result<Board, InvalidPosition> {
        let mut castling = self.castling_rooks.0;
        for side in Side::ALL {
            let men = self.men_of(side);
            let kings = self.men.kings() & self.men_of(side);
            if kings == 0 || has_several(kings) {
                return Err(InvalidPosition::Kings { side, count: Bitboard(kings).len() });
            }
            if men.count_ones() > 16 {
                return Err(InvalidPosition::TooManyMen { side, count: Bitboard(men).len() });
            }
            if castling & back_rank(side) != 0 {
                castling |= kings;
            }
        }
        if let Some(square) = Bitboard(self.men.pawns() & BACK_RANKS).first() {
            return Err(InvalidPosition::PawnOnBackRank { square });
        }
        let board = Board {
            men: self.men,
            us: self.men_of(self.side_to_move),
            castling,
            passed: self.en_passant.map_or(NOWHERE, Square::index) as u8,
            side: self.side_to_move,
        };
        if let Some(by) = Bitboard(board.pass().checkers()).first() {
            return Err(InvalidPosition::WaitingSideInCheck { side: board.side.opponent(), by });
        }
        if let Some(rook) = Bitboard(self.stale_rooks).first() {
            return Err(InvalidPosition::CastlingKing { rook });
        }
        if let Some(rook) = Bitboard(self.castling_rooks.0 ^ self.valid_rooks()).first() {
            return Err(InvalidPosition::CastlingRight { rook });
        }
        if let Some(square) = self.en_passant
            && !self.explains(square)
        {
            return Err(InvalidPosition::EnPassant { square });
        }
        Ok(board)
    }

    /// The start of Chess960 with this number, which is below 960, in Scharnagl's numbering.
    pub(crate) fn chess960(number: usize) -> Self {
        const KNIGHTS: [(usize, usize); 10] =
            [(0, 0), (0, 1), (0, 2), (0, 3), (1, 1), (1, 2), (1, 3), (2, 2), (2, 3), (3, 3)];
        let mut row = [None; 8];
        row[number % 4 * 2 + 1] = Some(Role::Bishop);
        row[number / 4 % 4 * 2] = Some(Role::Bishop);
        // Each further piece takes the nth file that is still free.
        let (first, second) = KNIGHTS[number / 96];
        let chosen =
            [(number / 16 % 6, Role::Queen), (first, Role::Knight), (second, Role::Knight)];
        let forced = [Role::Rook, Role::King, Role::Rook].map(|role| (0, role));
        for (nth, role) in chosen.into_iter().chain(forced) {
            if let Some(free) = row.iter_mut().filter(|file| file.is_none()).nth(nth) {
                *free = Some(role);
            }
        }
        let mut setup = Self::default();
        for (file, role) in row.into_iter().enumerate() {
            for (index, role) in [(file, role), (file + 8, Some(Role::Pawn))] {
                let square = Square::wrapping(index);
                setup.set(square, role.map(|role| Piece::new(Side::White, role)));
                setup.set(square.mirror(), role.map(|role| Piece::new(Side::Black, role)));
            }
        }
        setup.castling_rooks = Bitboard(setup.men.of(Role::Rook));
        setup
    }
}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Setup({self})")
    }
}

impl TryFrom<Setup> for Position {
    type Error = InvalidPosition;

    fn try_from(setup: Setup) -> Result<Self, InvalidPosition> {
        Self::from_setup(&setup)
    }
}
