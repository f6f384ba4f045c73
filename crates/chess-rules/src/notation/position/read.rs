//! Reading FEN, with Shredder and X-FEN castling.

use alloc::string::String;
use core::str::FromStr;

use crate::board::{CODES, Men, back_rank};
use rules_core::support::{counted, excerpt};

use crate::{Bitboard, File, InvalidPosition, Piece, Position, Role, Setup, Side, Square, Wing};

/// Why a text is not a position. Variants that hold text hold the offending field.
///
/// ```
/// use chess_rules::ParsePositionError;
/// use chess_rules::prelude::*;
///
/// let seven_ranks = "4k3/8/8/8/8/8/4K3 w - - 0 1".parse::<Position>();
/// assert_eq!(seven_ranks, Err(ParsePositionError::Ranks(7)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePositionError {
    /// The text ends before this field.
    #[error("the FEN is missing its {0}")]
    Missing(&'static str),
    /// The board has this many ranks.
    #[error("the board has {}, not 8", counted(*.0, "rank"))]
    Ranks(usize),
    /// A rank does not have eight squares.
    #[error("rank {rank} has {}, not 8", counted(*squares, "square"))]
    #[non_exhaustive]
    RankLength {
        /// Which rank, from 1 to 8.
        rank: usize,
        /// How many squares it has.
        squares: usize,
    },
    /// A rank holds a character that is neither a piece nor a count.
    #[error("rank {rank} holds {found:?}, which is neither a piece nor a count from 1 to 8")]
    #[non_exhaustive]
    Letter {
        /// Which rank, from 1 to 8.
        rank: usize,
        /// The character.
        found: char,
    },
    /// The side to move is not understood.
    #[error("the side to move must be `w` or `b`, not `{0}`")]
    Side(String),
    /// The castling rights are not understood.
    #[error(
        "the castling rights must be `-`, or letters from `KQkq` or the rooks' files \
         with none repeated, not `{0}`"
    )]
    Castling(String),
    /// The en passant field is not understood.
    #[error("the en passant field must be a square or `-`, not `{0}`")]
    EnPassant(String),
    /// A move counter is not a number.
    #[error("a move counter must be a whole number up to 4294967295, not `{0}`")]
    Counter(String),
    /// Something follows the last field.
    #[error("`{0}` follows the end of the FEN")]
    Extra(String),
    /// The text is FEN, but the position cannot be played.
    #[error(transparent)]
    Invalid(#[from] InvalidPosition),
    /// The pockets of crazyhouse are not understood.
    #[cfg(feature = "variants")]
    #[error("the pockets must be piece letters, in brackets or as a ninth rank, not `{0}`")]
    Pockets(String),
    /// The checks of three-check are not understood.
    #[cfg(feature = "variants")]
    #[error(
        "the checks must be either those given, as `+2+0` at the end, or those remaining, \
         as `1+3` before the move counters, not `{0}`"
    )]
    Checks(String),
    /// The text is FEN, but the position breaks a rule of its variant.
    #[cfg(feature = "variants")]
    #[error(transparent)]
    InvalidInVariant(crate::variant::InvalidPosition),
}

// What a character leaves in its cell: a role code in the low three bits, and these.
const WHITE: u8 = 1 << 3;
const SLASH: u8 = 1 << 4;
const UNKNOWN: u8 = 1 << 5;

/// The lowest bit of each byte.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// One bit of each of eight bytes, gathered into one byte by a multiplication.
#[inline(always)]
const fn gather(bytes: u64, bit: usize) -> u64 {
    const GATHER: u64 = 0x0102_0408_1020_4080;
    ((bytes >> bit) & LOW_BITS).wrapping_mul(GATHER) >> 56
}

/// For each byte, what it leaves in its cell and how many cells it covers.
static CELLS: [(u8, u8); 256] = {
    let mut table = [(UNKNOWN, 1); 256];
    let mut byte = 0_u8;
    while byte < 128 {
        table[byte as usize] = match (byte, Piece::from_char(byte as char)) {
            (b'/', _) => (SLASH, 1),
            (b'1'..=b'8', _) => (0, byte - b'0'),
            (_, Some(Piece { side: Side::White, role })) => (CODES[role.index()] as u8 | WHITE, 1),
            (_, Some(Piece { role, .. })) => (CODES[role.index()] as u8, 1),
            _ => (UNKNOWN, 1),
        };
        byte += 1;
    }
    table
};

/// Spreads the text over rows of nine cells, the ninth being the slash, with no branch on what a
/// character is, and then gathers each row into the bitboards. Returns the men and White's squares.
#[inline]
fn read_men(text: &[u8]) -> Option<(Men, u64)> {
    const LENGTH: usize = 8 * 9 - 1;
    let mut cells = [0; 128];
    let mut at = 0;
    for &byte in text.iter().take(LENGTH + 1) {
        let (cell, width) = CELLS[usize::from(byte)];
        cells[at % 128] = cell;
        at += usize::from(width);
    }
    cells[LENGTH] = SLASH;
    let mut planes = [0; 4];
    let mut valid = at == LENGTH;
    for row in cells.as_chunks::<9>().0.iter().take(8) {
        let [squares @ .., slash] = *row;
        let squares = u64::from_le_bytes(squares);
        let strays = squares & (LOW_BITS * u64::from(SLASH | UNKNOWN));
        valid &= (slash == SLASH) & (strays == 0);
        for (bit, plane) in planes.iter_mut().enumerate() {
            *plane = (*plane << 8) | gather(squares, bit);
        }
    }
    if !valid {
        return None;
    }
    let [low, middle, high, white] = planes;
    Some((Men([low, middle, high]), white))
}

#[cold]
fn board_fault(text: &str) -> ParsePositionError {
    let ranks = text.split('/').count();
    if ranks != 8 {
        return ParsePositionError::Ranks(ranks);
    }
    for (rank, row) in (1..=8).rev().zip(text.split('/')) {
        let mut squares = 0;
        for found in row.chars() {
            match CELLS.get(found as usize) {
                Some(&(cell, width)) if cell != UNKNOWN => squares += usize::from(width),
                _ => return ParsePositionError::Letter { rank, found },
            }
        }
        if squares != 8 {
            return ParsePositionError::RankLength { rank, squares };
        }
    }
    ParsePositionError::Ranks(ranks)
}

/// How the letters `KQkq` are meant.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Castling {
    /// A king on the e-file and a rook in the corner.
    Orthodox,
    /// The outermost rook on that wing.
    XFen,
}

/// Adds the rights of a castling field. `None` means an unknown letter or a repeated right.
#[inline]
fn read_castling(setup: &mut Setup, text: &[u8], meaning: Castling) -> Option<()> {
    if text == b"-" {
        return Some(());
    }
    for &letter in text {
        let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
        match letter.to_ascii_lowercase() {
            b'k' => add_right_by_wing(setup, side, Wing::Kingside, meaning)?,
            b'q' => add_right_by_wing(setup, side, Wing::Queenside, meaning)?,
            file @ b'a'..=b'h' => {
                let rook = Square::at(File::ALL[usize::from(file - b'a')], side.back_rank());
                if setup.castling_rooks.contains(rook) {
                    return None;
                }
                setup.castling_rooks |= rook.into();
            }
            _ => return None,
        }
    }
    Some(())
}

/// Adds the right that one of `KQkq` stands for, or returns `None` if the setup has it already.
#[inline(always)]
fn add_right_by_wing(setup: &mut Setup, side: Side, wing: Wing, meaning: Castling) -> Option<()> {
    let rank = side.back_rank();
    let home = setup.men_of(side) & back_rank(side);
    let king = setup.men.kings() & home;
    let corner = Square::at(if wing == Wing::Kingside { File::H } else { File::A }, rank);
    let rook = match meaning {
        Castling::Orthodox => corner,
        Castling::XFen => {
            let rooks = setup.men.of(Role::Rook) & home;
            outermost_rook(rooks, king, wing).unwrap_or(corner)
        }
    };
    let known_rights = setup.castling_rooks.0 | setup.stale_rooks;
    if known_rights & rook.bit() != 0 {
        return None;
    }
    if meaning == Castling::Orthodox && king != Square::at(File::E, rank).bit() {
        setup.stale_rooks |= rook.bit();
    } else {
        setup.castling_rooks |= rook.into();
    }
    Some(())
}

/// The one of `rooks` that is farthest from `king` on `wing`.
fn outermost_rook(rooks: u64, king: u64, wing: Wing) -> Option<Square> {
    let east_of_king = king.wrapping_neg();
    let west_of_king = king.wrapping_sub(1);
    match wing {
        Wing::Kingside => Bitboard(rooks & east_of_king).into_iter().next_back(),
        Wing::Queenside => Bitboard(rooks & west_of_king).first(),
    }
}

#[inline]
fn read_counter(field: &[u8]) -> Option<u32> {
    let mut number = 0_u32;
    for &byte in field {
        let digit = char::from(byte).to_digit(10)?;
        number = number.checked_mul(10)?.checked_add(digit)?;
    }
    Some(number)
}

#[inline]
pub(crate) fn read(text: &str, mut meaning: Castling) -> Result<Setup, ParsePositionError> {
    use ParsePositionError as Fault;

    let mut text = text.trim_ascii();
    if let Some(fen) = text.strip_suffix("chess960").filter(|fen| fen.ends_with([' ', '\t'])) {
        text = fen;
        meaning = Castling::XFen;
    }
    let mut fields = text.split_ascii_whitespace();
    let board = fields.next().ok_or(Fault::Missing("board"))?;
    let (men, white) = read_men(board.as_bytes()).ok_or_else(|| board_fault(board))?;
    let mut setup = Setup { men, white, ..Setup::default() };
    let mut fields = fields.map(str::as_bytes);
    setup.side_to_move = match fields.next().ok_or(Fault::Missing("side to move"))? {
        b"w" | b"W" => Side::White,
        b"b" | b"B" => Side::Black,
        other => return Err(Fault::Side(excerpt(other))),
    };
    let rights = fields.next().ok_or(Fault::Missing("castling rights"))?;
    read_castling(&mut setup, rights, meaning).ok_or_else(|| Fault::Castling(excerpt(rights)))?;
    setup.en_passant = match fields.next().ok_or(Fault::Missing("en passant field"))? {
        b"-" => None,
        &[file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Square::from_ascii(file, rank),
        other => return Err(Fault::EnPassant(excerpt(other))),
    };
    let counters = [&mut setup.halfmove_clock, &mut setup.fullmove_number];
    for (counter, field) in counters.into_iter().zip(&mut fields) {
        *counter = read_counter(field).ok_or_else(|| Fault::Counter(excerpt(field)))?;
    }
    if let Some(extra) = fields.next() {
        return Err(Fault::Extra(excerpt(extra)));
    }
    Ok(setup)
}

impl FromStr for Setup {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let board = text.trim_ascii();
        if board.is_empty() || board.contains(|letter: char| letter.is_ascii_whitespace()) {
            return read(text, Castling::Orthodox);
        }
        let (men, white) = read_men(board.as_bytes()).ok_or_else(|| board_fault(board))?;
        Ok(Self { men, white, ..Self::default() })
    }
}

/// Reads FEN of four to six fields. `KQkq` means orthodox castling unless the word `chess960`
/// follows the last field. The rooks' files, as in `HFhf`, always serve.
impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self::from_setup(&read(text, Castling::Orthodox)?)?)
    }
}

impl Position {
    /// Reads X-FEN, in which `K` and `Q` stand for the outermost rook on each side of the king.
    ///
    /// `str::parse` does not assume that, or a stale right in orthodox chess would silently turn
    /// into Chess960 castling.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let text = "1r2k3/8/8/8/8/8/8/1R2K3 w Qq - 0 1";
    /// assert!(text.parse::<Position>().is_err());
    /// assert!(Position::from_x_fen(text)?.castling_rooks().contains(Square::B1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not X-FEN, or the position cannot be played.
    pub fn from_x_fen(text: &str) -> Result<Self, ParsePositionError> {
        Ok(Self::from_setup(&read(text, Castling::XFen)?)?)
    }
}
