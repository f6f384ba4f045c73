//! Position text: `BOARD PIECES TURN DIE SIXES FINISHED [OPTION...] [left=SEATS]`.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use rules_core::support::{Places, RepeatedWord, counted, excerpt, split_left};

use super::read_digit;
use crate::{Board, InvalidPosition, InvalidRules, Position, Rules, Seat, Setup, Spot};

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePositionError {
    /// The text ends before this field.
    #[error("{0} is missing: a position is `BOARD PIECES TURN DIE SIXES FINISHED [OPTION...]`")]
    Missing(&'static str),
    /// There are not four seats.
    #[error("PIECES should list four seats joined by `/`, but lists {0}")]
    SeatCount(usize),
    /// The seats in use fit no number of players.
    #[error("two players take seats 1 and 3, three take 1 to 3, and four take all")]
    Seating,
    /// A seat does not have four pieces.
    #[error("{seat} has {}, but should have four", counted(*found, "piece"))]
    #[non_exhaustive]
    PieceCount {
        /// The seat.
        seat: Seat,
        /// How many it has.
        found: usize,
    },
    /// A piece is on no spot.
    #[error("{seat} has a piece on {found:?}, but a piece is on `y` or on 0 to 56")]
    #[non_exhaustive]
    Piece {
        /// The seat.
        seat: Seat,
        /// The text of the piece.
        found: String,
    },
    /// The turn is not a seat.
    #[error("the turn is a seat from 1 to 4, not {0:?}")]
    Turn(String),
    /// The die is neither a digit nor `-`.
    #[error("the die is 1 to 6, or `-` before the roll, not {0:?}")]
    Die(String),
    /// The run of sixes is not a digit.
    #[error("the number of sixes in a row is 0 to 3, not {0:?}")]
    Sixes(String),
    /// The list of those who finished, or of those who left, is not seats.
    #[error("{0:?} is not a list of seats such as `41`")]
    Seats(String),
    /// A word after the fields comes twice.
    #[error("{0:?} is given twice")]
    Repeated(String),
    /// The board or an option is unknown, or they do not fit each other.
    #[error(transparent)]
    Rules(#[from] InvalidRules),
    /// The text is well formed, but the rules cannot produce it.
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
        write!(f, "{}", self.board())?;
        for (seat, before) in Seat::ALL.into_iter().zip([' ', '/', '/', '/']) {
            let [a, b, c, d] = self.spots(seat);
            match self.rules().player(seat) {
                Some(_) => write!(f, "{before}{a},{b},{c},{d}")?,
                None => write!(f, "{before}-")?,
            }
        }
        let die = self.die().map_or('-', |pips| char::from(b'0' + pips));
        let turn = self.seat_to_move().number();
        let places = self.places.text(Rules::OPTIONS.active(&self.rules));
        write!(f, " {turn} {die} {} {places}", self.sixes())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

/// The number of players and each seat's pieces.
fn read_pieces(text: &str) -> Result<(u8, [[Spot; 4]; 4]), ParsePositionError> {
    let found = text.split('/').count();
    if found != 4 {
        return Err(ParsePositionError::SeatCount(found));
    }
    let mut spots = [[Spot::YARD; 4]; 4];
    let mut used = 0;
    for (seat, army) in Seat::ALL.into_iter().zip(text.split('/')) {
        if army == "-" {
            continue;
        }
        let found = army.split(',').count();
        if found != 4 {
            return Err(ParsePositionError::PieceCount { seat, found });
        }
        for (spot, word) in spots[seat.index()].iter_mut().zip(army.split(',')) {
            let unreadable = |_| ParsePositionError::Piece { seat, found: excerpt(word) };
            *spot = word.parse().map_err(unreadable)?;
        }
        used |= seat.bit();
    }
    match used {
        0b0101 | 0b0111 | 0b1111 => Ok((used.count_ones() as u8, spots)),
        _ => Err(ParsePositionError::Seating),
    }
}

fn read_seats(text: &str) -> Result<Vec<Seat>, ParsePositionError> {
    match Places::read_seats(text, 4) {
        Some(seats) => Ok(seats.into_iter().map(Seat).collect()),
        None => Err(ParsePositionError::Seats(excerpt(text))),
    }
}

impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        use ParsePositionError::{Die, Missing, Sixes, Turn};

        let mut words = text.split_whitespace();
        let mut field = |name| words.next().ok_or(Missing(name));
        let board: Board = field("BOARD")?.parse()?;
        let (players, spots) = read_pieces(field("PIECES")?)?;
        let turn = field("TURN")?;
        let turn = read_digit(turn).and_then(Seat::new).ok_or_else(|| Turn(excerpt(turn)))?;
        let die = match field("DIE")? {
            "-" => None,
            die => Some(read_digit(die).ok_or_else(|| Die(excerpt(die)))?),
        };
        let sixes = field("SIXES")?;
        let sixes = read_digit(sixes).ok_or_else(|| Sixes(excerpt(sixes)))?;
        let finished = match field("FINISHED")? {
            "-" => Vec::new(),
            seats => read_seats(seats)?,
        };

        let (options, left) = split_left(words)?;
        let left = match left {
            Some(seats) => read_seats(seats)?,
            None => Vec::new(),
        };
        let plain = Rules::from_options(board, [])?.with_players(players)?;
        let rules = Rules::OPTIONS.read::<ParsePositionError>(plain, &options)?;
        Ok(Self::from_setup(&Setup { rules, spots, turn, die, sixes, finished, left })?)
    }
}
