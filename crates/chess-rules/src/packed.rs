//! Positions in the binary form of Lichess, and moves as one byte.

use alloc::vec::Vec;

use crate::board::Board;
use crate::{Bitboard, InvalidPosition, Piece, Position, Rank, Role, Setup, Side, Square};

// The codes of a square that are more than a piece.
const PASSED_PAWN: u8 = 12;
const CASTLING_ROOK: [u8; 2] = [13, 14];
const BLACK_KING_TO_MOVE: u8 = 15;

/// Why bytes are not a packed position.
///
/// ```
/// use chess_rules::Position;
///
/// assert_eq!(Position::unpack(&[]).unwrap_err().to_string(), "White has 0 kings, not one");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UnpackError {
    /// The pawn on this square is marked as open to a capture en passant, but is not on the fourth or
    /// fifth rank, or is the second with that mark.
    #[error("the pawn on {0} cannot be the one that has just moved two squares")]
    PassedPawn(Square),
    /// The number that starts at this byte, counting from 0, is too large.
    #[error("the counter at byte {0} is too large")]
    Counter(usize),
    /// The position is of the variant with this number.
    #[error("the position is of variant {0}, which this type of position does not play")]
    Variant(u8),
    /// This byte, counting from 0, comes after the end of the position and is not 0.
    #[error("byte {0} comes after the end of the position")]
    TrailingByte(usize),
    /// The pieces cannot stand that way.
    #[error(transparent)]
    Invalid(#[from] InvalidPosition),
}

/// Reads bytes, and zeros after their end, which a writer cuts off.
pub(crate) struct Unpacker<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Unpacker<'a> {
    pub(crate) const fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0 }
    }

    pub(crate) fn byte(&mut self) -> u8 {
        self.at += 1;
        self.bytes.get(self.at - 1).copied().unwrap_or(0)
    }

    pub(crate) fn squares(&mut self) -> Bitboard {
        Bitboard(u64::from_be_bytes(core::array::from_fn(|_| self.byte())))
    }

    /// A number in LEB128 that is at most `most`.
    fn number(&mut self, most: u64) -> Result<u64, UnpackError> {
        let too_large = UnpackError::Counter(self.at);
        let mut number = 0;
        for shift in (0..35).step_by(7) {
            let byte = self.byte();
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return if number <= most { Ok(number) } else { Err(too_large) };
            }
        }
        Err(too_large)
    }

    /// The pieces, the rights and the counters. The variant's number comes next.
    pub(crate) fn setup(&mut self) -> Result<Setup, UnpackError> {
        let mut setup = Setup::default();
        let mut pair = 0;
        for (nth, square) in self.squares().into_iter().enumerate() {
            pair = if nth % 2 == 0 { self.byte() } else { pair >> 4 };
            let piece = read_code(pair & 15, square, &mut setup)?;
            setup.set(square, Some(piece));
        }
        setup.halfmove_clock = self.number(u32::MAX.into())? as u32;
        let ply = self.number(2 * u64::from(u32::MAX) - 1)?;
        setup.fullmove_number = (ply / 2 + 1) as u32;
        if ply % 2 == 1 {
            setup.side_to_move = Side::Black;
        }
        Ok(setup)
    }

    pub(crate) fn finish(self) -> Result<(), UnpackError> {
        match self.bytes.iter().skip(self.at).position(|&byte| byte != 0) {
            Some(further) => Err(UnpackError::TrailingByte(self.at + further)),
            None => Ok(()),
        }
    }
}

/// The piece that a code stands for. What else it says goes into `setup`.
fn read_code(code: u8, square: Square, setup: &mut Setup) -> Result<Piece, UnpackError> {
    let side = |code: u8| Side::ALL[usize::from(code % 2)];
    match code {
        ..PASSED_PAWN => Ok(Piece::new(side(code), Role::ALL[usize::from(code / 2)])),
        PASSED_PAWN => {
            let owner = match (square.rank(), setup.en_passant) {
                (Rank::Fourth, None) => Side::White,
                (Rank::Fifth, None) => Side::Black,
                _ => return Err(UnpackError::PassedPawn(square)),
            };
            setup.en_passant = Some(Board::passer(square));
            Ok(Piece::new(owner, Role::Pawn))
        }
        BLACK_KING_TO_MOVE => {
            setup.side_to_move = Side::Black;
            Ok(Piece::new(Side::Black, Role::King))
        }
        _ => {
            setup.castling_rooks |= square.into();
            Ok(Piece::new(side(code - CASTLING_ROOK[0]), Role::Rook))
        }
    }
}

fn code_of(setup: &Setup, square: Square, piece: Piece) -> u8 {
    let black_to_move = setup.side_to_move == Side::Black;
    if setup.en_passant.map(Board::passer) == Some(square) {
        PASSED_PAWN
    } else if setup.castling_rooks.contains(square) {
        CASTLING_ROOK[piece.side as usize]
    } else if black_to_move && piece == Piece::new(Side::Black, Role::King) {
        BLACK_KING_TO_MOVE
    } else {
        2 * piece.role as u8 + piece.side as u8
    }
}

fn write_number(mut number: u64, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

/// Packs a setup whose en passant square, if any, allows a legal capture. `variant` is the variant's
/// number and its own data, and is empty for chess.
pub(crate) fn pack(setup: &Setup, variant: &[u8]) -> Vec<u8> {
    let occupied = Bitboard(setup.men.occupied());
    let code = |square| Some(code_of(setup, square, setup.piece_at(square)?));
    let codes: arrayvec::ArrayVec<u8, 64> = occupied.into_iter().filter_map(code).collect();
    let mut out = Vec::with_capacity(32 + variant.len());
    out.extend(occupied.0.to_be_bytes());
    out.extend(codes.chunks(2).map(|pair| pair[0] | (pair.get(1).unwrap_or(&0) << 4)));
    let counters_start = out.len();

    let ply = 2 * u64::from(setup.fullmove_number.max(1) - 1) + setup.side_to_move as u64;
    let king_says_it = ply == 1 && codes.contains(&BLACK_KING_TO_MOVE) && variant.is_empty();
    write_number(setup.halfmove_clock.into(), &mut out);
    write_number(if king_says_it { 0 } else { ply }, &mut out);
    out.extend(variant);
    while out.len() > counters_start && out.last() == Some(&0) {
        out.pop();
    }
    out
}

/// Storing positions in few bytes.
impl Position {
    /// The position in the binary form that Lichess, scalachess, shakmaty and python-chess share. It
    /// loses nothing, and takes at most 24 bytes and the counters.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "8/8/4K3/8/8/8/k1n5/8 w - - 0 277".parse()?;
    /// let bytes = position.pack();
    /// assert_eq!(bytes, [0, 0, 0x10, 0, 0, 0, 5, 0, 0x3b, 0x0a, 0, 0xa8, 4]);
    /// assert_eq!(Position::unpack(&bytes), Ok(position));
    /// # Ok::<(), chess_rules::ParsePositionError>(())
    /// ```
    pub fn pack(&self) -> Vec<u8> {
        pack(&self.to_setup(), &[])
    }

    /// Reads what [`pack`](Self::pack) writes. Zeros at the end may be left out or added.
    ///
    /// # Errors
    ///
    /// If the bytes are of a variant, are malformed, or give a position that FEN could not give either.
    pub fn unpack(bytes: &[u8]) -> Result<Self, UnpackError> {
        let mut unpacker = Unpacker::new(bytes);
        let setup = unpacker.setup()?;
        match unpacker.byte() {
            // Standard chess, Chess960, and a game from a position.
            0 | 2 | 3 => unpacker.finish()?,
            other => return Err(UnpackError::Variant(other)),
        }
        Ok(Self::from_setup(&setup)?)
    }
}
