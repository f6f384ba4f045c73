//! Reading FEN, with Shredder and X-FEN castling.

use alloc::string::String;
use core::str::FromStr;

use crate::board::{CODES, Men, back_rank};
use crate::notation::excerpt;
use crate::tables::FILE_A;
use crate::{Bitboard, File, InvalidPosition, Piece, Position, Role, Setup, Side, Square};

/// Why a text is not a position. Variants that hold text hold the offending field.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePositionError {
    /// The text ends before this field.
    #[error("the FEN lacks its {0}")]
    Missing(&'static str),
    /// The board has this many ranks.
    #[error("the board has {0} ranks, not 8")]
    Ranks(usize),
    /// A rank does not have eight squares.
    #[error("rank {rank} has {squares} squares, not 8")]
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
    #[error("the side to move is `w` or `b`, not `{0}`")]
    Side(String),
    /// The castling rights are not understood.
    #[error("the castling rights are `-`, or each of `KQkq` or the rooks' files once, not `{0}`")]
    Castling(String),
    /// The en passant field is not understood.
    #[error("the en passant field is a square or `-`, not `{0}`")]
    EnPassant(String),
    /// A move counter is not a number.
    #[error("a move counter is a whole number up to 4294967295, not `{0}`")]
    Counter(String),
    /// Something follows the last field.
    #[error("`{0}` follows the end of the FEN")]
    Extra(String),
    /// The text is FEN, but the position cannot be played.
    #[error(transparent)]
    Invalid(#[from] InvalidPosition),
}

// What a character leaves in its cell: a role code in the low three bits, and these.
const WHITE: u8 = 1 << 3;
const SLASH: u8 = 1 << 4;
const UNKNOWN: u8 = 1 << 5;

/// For each byte, what it leaves in its cell and how many cells it covers.
static CELLS: [(u8, u8); 256] = {
    let (mut table, mut byte) = ([(UNKNOWN, 1); 256], 0_u8);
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
/// character is. Then one multiplication gathers a bit from each of a row's cells.
#[inline]
fn read_men(text: &[u8]) -> Option<(Men, u64)> {
    const LENGTH: usize = 8 * 9 - 1;
    let (mut cells, mut at) = ([0; 128], 0);
    for &byte in text.iter().take(LENGTH + 1) {
        let (cell, width) = CELLS[usize::from(byte)];
        cells[at % 128] = cell;
        at += usize::from(width);
    }
    cells[LENGTH] = SLASH;
    let (mut planes, mut sound) = ([0; 4], at == LENGTH);
    for row in cells.as_chunks::<9>().0.iter().take(8) {
        let [squares @ .., slash] = *row;
        let squares = u64::from_le_bytes(squares);
        sound &= (slash == SLASH) & (squares & (FILE_A * u64::from(SLASH | UNKNOWN)) == 0);
        for (bit, plane) in planes.iter_mut().enumerate() {
            *plane =
                *plane << 8 | (squares >> bit & FILE_A).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        }
    }
    let [low, middle, high, white] = planes;
    sound.then_some((Men([low, middle, high]), white))
}

#[cold]
fn board_fault(text: &str) -> ParsePositionError {
    let ranks = text.split('/').count();
    for (rank, row) in (1..=8).rev().zip(text.split('/')).filter(|_| ranks == 8) {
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

#[inline]
fn read_castling(setup: &mut Setup, text: &[u8], meaning: Castling) -> Option<()> {
    for &letter in text.iter().filter(|_| text != b"-") {
        let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
        let (home, rank) = (setup.men_of(side) & back_rank(side), side.back_rank());
        let king = setup.men.kings() & home;
        let rooks = setup.men.of(Role::Rook) & home;
        let (corner, outermost) = match letter.to_ascii_lowercase() {
            b'k' => (File::H, Bitboard(rooks & king.wrapping_neg()).into_iter().next_back()),
            b'q' => (File::A, Bitboard(rooks & king.wrapping_sub(1)).first()),
            file @ b'a'..=b'h' => {
                let rook = Square::at(File::ALL[usize::from(file - b'a')], rank);
                (!setup.castling_rooks.contains(rook)).then_some(())?;
                setup.castling_rooks |= rook.into();
                continue;
            }
            _ => return None,
        };
        let rook =
            outermost.filter(|_| meaning == Castling::XFen).unwrap_or(Square::at(corner, rank));
        ((setup.castling_rooks.0 | setup.stale_rooks) & rook.bit() == 0).then_some(())?;
        if meaning == Castling::Orthodox && king != Square::at(File::E, rank).bit() {
            setup.stale_rooks |= rook.bit();
        } else {
            setup.castling_rooks |= rook.into();
        }
    }
    Some(())
}

#[inline]
pub(crate) fn read(text: &str, mut meaning: Castling) -> Result<Setup, ParsePositionError> {
    use ParsePositionError as Fault;

    let mut text = text.trim_ascii();
    if let Some(fen) = text.strip_suffix("chess960").filter(|fen| fen.ends_with([' ', '\t'])) {
        (text, meaning) = (fen, Castling::XFen);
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
    for (counter, field) in
        [&mut setup.halfmove_clock, &mut setup.fullmove_number].into_iter().zip(&mut fields)
    {
        let number = field.iter().try_fold(0_u32, |number, &digit| {
            number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?)
        });
        *counter = number.ok_or_else(|| Fault::Counter(excerpt(field)))?;
    }
    fields.next().map_or(Ok(setup), |extra| Err(Fault::Extra(excerpt(extra))))
}

impl FromStr for Setup {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        read(text, Castling::Orthodox)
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
    /// # Errors
    ///
    /// If the text is not X-FEN, or the position cannot be played.
    pub fn from_x_fen(text: &str) -> Result<Self, ParsePositionError> {
        Ok(Self::from_setup(&read(text, Castling::XFen)?)?)
    }
}
