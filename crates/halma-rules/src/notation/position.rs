//! Position text: `BOARD ROWS TURN FINISHED [OPTION...] [left=SEATS]`.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::str::FromStr;

use rules_core::support::{Places, RepeatedWord, counted, excerpt, split_left};

use crate::cell::row_letter;
use crate::{Board, Cell, InvalidPosition, InvalidRules, Position, Rules, Seat, Setup, Variant};

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePositionError {
    /// The text ends before this field.
    #[error("{0} is missing: a position is `BOARD ROWS TURN FINISHED [OPTION...]`")]
    Missing(&'static str),
    /// The first word names no board.
    #[error("{0:?} is not a board: the boards are star, square16, square10 and square8")]
    Board(String),
    /// There are too few or too many rows.
    #[error("the {board} board has {} rows, not {found}", board.rows())]
    #[non_exhaustive]
    RowCount {
        /// The board.
        board: Board,
        /// How many rows the text has.
        found: usize,
    },
    /// A row is too short or too long.
    #[error("row {} has {}, but should have {expected}", row_letter(*row), counted(*found, "cell"))]
    #[non_exhaustive]
    RowLength {
        /// The row, from 0 at the top.
        row: u8,
        /// How many cells the text has in it.
        found: usize,
        /// How many the board has.
        expected: u8,
    },
    /// A cell holds something other than a seat or a dot.
    #[error("{cell} holds {found:?}, but a cell is `.` or a seat from 1 to 6")]
    #[non_exhaustive]
    Piece {
        /// The cell.
        cell: Cell,
        /// What stands in it.
        found: char,
    },
    /// The turn is not a seat.
    #[error("the turn is a seat from 1 to 6, not {0:?}")]
    Turn(String),
    /// The list of those who finished, or of those who left, is not seats.
    #[error("{0:?} is not a list of seats such as `412`")]
    Seats(String),
    /// A word after the fields comes twice.
    #[error("{0:?} is given twice")]
    Repeated(String),
    /// No variant has armies of these sizes.
    #[error("the piece counts by seat, {sizes:?}, fit no variant on the {board} board")]
    #[non_exhaustive]
    Armies {
        /// The board.
        board: Board,
        /// How many pieces each seat has.
        sizes: Vec<usize>,
    },
    /// An option is unknown or does not fit the board.
    #[error(transparent)]
    Rules(#[from] InvalidRules),
    /// The text is well formed, but describes no position.
    #[error(transparent)]
    Invalid(#[from] InvalidPosition),
}

impl From<RepeatedWord> for ParsePositionError {
    fn from(repeated: RepeatedWord) -> Self {
        Self::Repeated(repeated.word)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.board();
        f.write_str(board.name())?;
        for row in 0..board.rows() {
            f.write_char(if row == 0 { ' ' } else { '/' })?;
            for cell in board.row(row) {
                f.write_char(self.seat_at(cell).map_or('.', Seat::digit))?;
            }
        }
        let places = self.places.text(Rules::OPTIONS.active(&self.rules));
        write!(f, " {} {places}", self.seat_to_move().number())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

fn read_pieces(board: Board, text: &str) -> Result<Vec<(Cell, Seat)>, ParsePositionError> {
    let found = text.split('/').count();
    if found != usize::from(board.rows()) {
        return Err(ParsePositionError::RowCount { board, found });
    }
    let mut pieces = Vec::new();
    for (row, line) in (0..).zip(text.split('/')) {
        let found = line.chars().count();
        let expected = board.row_len(row);
        if found != usize::from(expected) {
            return Err(ParsePositionError::RowLength { row, found, expected });
        }
        for (cell, found) in board.row(row).zip(line.chars()) {
            if found == '.' {
                continue;
            }
            let seat = Seat::from_digit(found).ok_or(ParsePositionError::Piece { cell, found })?;
            pieces.push((cell, seat));
        }
    }
    Ok(pieces)
}

fn read_seats(text: &str) -> Result<Vec<Seat>, ParsePositionError> {
    match Places::read_seats(text, 6) {
        Some(seats) => Ok(seats.into_iter().map(Seat).collect()),
        None => Err(ParsePositionError::Seats(excerpt(text))),
    }
}

/// The variant whose number of seats and size of army the pieces show.
fn identify(
    board: Board,
    pieces: &[(Cell, Seat)],
    left: &[Seat],
) -> Result<Variant, ParsePositionError> {
    let last_seat = pieces.iter().map(|(_, seat)| seat).chain(left).max();
    let seats = last_seat.map_or(0, |seat| seat.number());
    let size = |index| pieces.iter().filter(|&&(_, seat)| seat == Seat(index)).count();
    let sizes: Vec<usize> = (0..seats).map(size).collect();
    let fits = |variant: &Variant| {
        variant.board() == board
            && variant.player_count() == seats
            && sizes.contains(&variant.pieces_each().into())
    };
    let variant = Variant::ALL.iter().copied().find(fits);
    variant.ok_or(ParsePositionError::Armies { board, sizes })
}

impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut words = text.split_whitespace();
        let mut field = |name| words.next().ok_or(ParsePositionError::Missing(name));
        let name = field("BOARD")?;
        let board = Board::ALL.into_iter().find(|board| board.name() == name);
        let board = board.ok_or_else(|| ParsePositionError::Board(excerpt(name)))?;
        let pieces = read_pieces(board, field("ROWS")?)?;
        let turn = field("TURN")?;
        let Some(turn) = turn.parse().ok().and_then(Seat::from_digit) else {
            return Err(ParsePositionError::Turn(excerpt(turn)));
        };
        let finished = match field("FINISHED")? {
            "-" => Vec::new(),
            seats => read_seats(seats)?,
        };

        let (options, left) = split_left(words)?;
        let left = match left {
            Some(seats) => read_seats(seats)?,
            None => Vec::new(),
        };
        let plain = Rules::from_options(identify(board, &pieces, &left)?, [])?;
        let rules = Rules::OPTIONS.read::<ParsePositionError>(plain, &options)?;
        Ok(Self::from_setup(&Setup { rules, pieces, turn, finished, left })?)
    }
}
