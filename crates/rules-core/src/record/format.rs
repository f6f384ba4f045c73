//! What differs between the games that are recorded this way.

use alloc::string::String;
use core::error::Error;
use core::fmt;

use super::{Record, Tags};
use crate::{Notation, Outcome, Player};

/// Which of the two grammars a file has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// Portable Game Notation: `;` starts a comment, and so does `%` at the start of a line. The
    /// seven standard tags are always written, and the result ends the moves.
    Pgn,
    /// Portable Draughts Notation 3.0: `%` starts a comment anywhere, moves start with digits, and a
    /// setup may stand among them. Games are written with `*` between them and the result in a tag.
    Pdn,
}

/// A game's part in reading and writing [`Record`]s.
pub trait Format {
    /// The game's position. Its default is where a game without tags starts.
    type Position: Notation + Default;
    /// Why a start, a move or a setup is refused.
    type Error: Error + Send + Sync + 'static;

    /// The grammar of the files.
    const DIALECT: Dialect;
    /// The tags that decide the start position.
    const START_TAGS: &'static [&'static str];

    /// The start position that these tags give.
    ///
    /// # Errors
    ///
    /// If they name an unknown variant or a position that is refused.
    fn read_start(&self, tags: &Tags) -> Result<Self::Position, Self::Error>;

    /// Adds to `tags` those that give `start`. It holds none of the [`START_TAGS`](Self::START_TAGS).
    fn write_start(&self, start: &Self::Position, tags: &mut Tags);

    /// Reads a legal move from a word of the file, in the file's own encoding.
    ///
    /// # Errors
    ///
    /// If the word is not a legal move.
    fn read_move(
        &self,
        position: &Self::Position,
        word: &[u8],
    ) -> Result<<Self::Position as crate::GameState>::Move, Self::Error>;

    /// A legal move as a word of the file.
    fn write_move(
        &self,
        position: &Self::Position,
        mv: <Self::Position as crate::GameState>::Move,
    ) -> String {
        position.move_text(mv)
    }

    /// The position after a null move, which only hands over the turn.
    ///
    /// # Errors
    ///
    /// If the game does not allow one here.
    fn play_null(&self, position: &Self::Position) -> Result<Self::Position, Self::Error>;

    /// The position that a setup among the moves puts in place of `position`.
    ///
    /// # Errors
    ///
    /// If `fen` is refused.
    fn read_setup(
        &self,
        _position: &Self::Position,
        fen: &str,
    ) -> Result<Self::Position, Self::Error> {
        let mut tags = Tags::default();
        tags.push("FEN", fen.into());
        self.read_start(&tags)
    }

    /// The text of a setup among the moves.
    fn write_setup(&self, position: &Self::Position) -> String {
        alloc::format!("{position}")
    }

    /// The number of the first move from `start`.
    fn first_move_number(&self, _start: &Self::Position) -> u32 {
        1
    }

    /// The game as text in export format, ending in an empty line so that games can be joined.
    ///
    /// No tag or comment can turn into anything else: a tag's line breaks become spaces, and a
    /// comment that holds a `}` is written on a `%` line.
    fn write(&self, record: &Record<Self::Position>) -> String {
        super::writer::write(self, record)
    }
}

/// The result as a file states it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Score {
    /// `*`: unfinished or unknown.
    #[default]
    Unknown,
    /// `1-0`: the player who moves first in the usual start won. That is White in chess and Black in
    /// checkers.
    FirstWins,
    /// `0-1`: the other player won.
    SecondWins,
    /// `1/2-1/2`.
    Draw,
    /// `0-0`: both lose.
    BothLose,
}

impl Score {
    /// The score of a finished game of two.
    pub fn from_outcome<E>(outcome: &Outcome<E>) -> Self {
        match outcome.ranks() {
            [1, 2] => Self::FirstWins,
            [2, 1] => Self::SecondWins,
            [1, 1] => Self::Draw,
            [2, 2] => Self::BothLose,
            _ => Self::Unknown,
        }
    }

    /// The result, if it is known.
    pub fn outcome(self) -> Option<Outcome<()>> {
        match self {
            Self::Unknown => None,
            Self::FirstWins => Some(Outcome::win(Player::FIRST, ())),
            Self::SecondWins => Some(Outcome::win(Player::SECOND, ())),
            Self::Draw => Some(Outcome::draw(())),
            Self::BothLose => Outcome::from_ranks(&[2, 2], ()).ok(),
        }
    }

    /// Reads any spelling, those of two-point scoring included.
    pub(super) fn read(text: &[u8]) -> Option<Self> {
        Some(match text {
            b"*" => Self::Unknown,
            b"1-0" | b"2-0" | b"1\xe2\x80\x930" | b"1\x960" => Self::FirstWins,
            b"0-1" | b"0-2" | b"0\xe2\x80\x931" | b"0\x961" => Self::SecondWins,
            b"1/2-1/2" | b"1/2" | b"1-1" | b"\xc2\xbd-\xc2\xbd" | b"\xbd-\xbd" => Self::Draw,
            b"1/2\xe2\x80\x931/2" | b"\xc2\xbd\xe2\x80\x93\xc2\xbd" | b"\xbd\x96\xbd" => Self::Draw,
            b"0-0" => Self::BothLose,
            _ => return None,
        })
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Unknown => "*",
            Self::FirstWins => "1-0",
            Self::SecondWins => "0-1",
            Self::Draw => "1/2-1/2",
            Self::BothLose => "0-0",
        })
    }
}
