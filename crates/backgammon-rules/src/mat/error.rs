//! What can be wrong with a match file.

use alloc::boxed::Box;
use alloc::string::String;

use rules_core::input::LineError;
use rules_core::support::counted;

use super::{MAX_COMMENTS, MAX_ENTRIES, Record};
use crate::{InvalidPosition, ParseMoveError, ParsePositionError, Roll, Side};

/// A game that could not be read. The reader goes on with the next one.
///
/// ```
/// use backgammon_rules::mat::Reader;
/// use backgammon_rules::prelude::*;
///
/// let text = " 1 point match\n Game 1\n Ann : 0      Bob : 0\n 1) 31: 8/5 6/1\n";
/// let error = Reader::new(text.as_bytes()).next().unwrap().unwrap_err();
/// assert_eq!(error.line(), 4);
/// assert_eq!(error.partial().map(|game| game.name(Side::O)), Some("Ann"));
/// ```
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct ReadError {
    pub(super) line: u64,
    pub(super) fault: Fault,
    pub(super) partial: Option<Box<Record>>,
}

impl ReadError {
    /// The line of the fault, counting from 1.
    pub const fn line(&self) -> u64 {
        self.line
    }

    /// What is wrong.
    pub const fn fault(&self) -> &Fault {
        &self.fault
    }

    /// The game up to the fault, if it had begun.
    pub fn partial(&self) -> Option<&Record> {
        self.partial.as_deref()
    }
}

fn column(side: &Side) -> &'static str {
    if *side == Side::O { "left" } else { "right" }
}

/// What is wrong with a game in a match file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The input failed, is not text, or has a line that is too long.
    #[error(transparent)]
    Input(#[from] LineError),
    /// The file, or a match in it, has no game.
    #[error("there is no game: match text has a line such as `7 point match`, then `Game 1`")]
    NoGame,
    /// No line before the game gives a usable match length.
    #[error(
        "a line such as `7 point match`, with a length of 0 to 32767, must come before the game"
    )]
    NoLength,
    /// This text stands where a `Game` line should.
    #[error("`{0}` belongs to no game: a line such as `Game 1` must come first")]
    OutsideGame(String),
    /// The line after `Game` does not give the players and the score.
    #[error("`Game` must be followed by a line such as `Ann : 0    Bob : 0`")]
    NoScore,
    /// A tag that decides the rules has an unknown value.
    #[error("the tag `{0}` has a value that is not supported")]
    Tag(String),
    /// This text is no entry of a game.
    #[error("`{0}` is not a roll and play, a cube action or a result")]
    Entry(String),
    /// A line has entries for more than the two players.
    #[error("a line holds at most one entry for each player")]
    TooManyColumns,
    /// An entry is in the column of the player whose turn it is not.
    #[error("`{entry}` is in the {} column, but it is the other player's turn", column(.side))]
    #[non_exhaustive]
    OutOfTurn {
        /// The start of the entry.
        entry: String,
        /// Whose column it is in.
        side: Side,
    },
    /// An entry breaks a rule, or its play cannot be read.
    #[error("`{entry}`: {error}")]
    #[non_exhaustive]
    Move {
        /// The start of the entry.
        entry: String,
        /// Why it is refused.
        error: ParseMoveError,
    },
    /// The game goes on after this roll, which could be played in several ways and was not.
    #[error("the roll of {0} before this entry can be played, but no play is given")]
    Unplayed(Roll),
    /// A double names another value than the cube's next.
    #[error("the cube is offered at {stated}, but its next value is {computed}")]
    #[non_exhaustive]
    CubeValue {
        /// The value in the file.
        stated: u32,
        /// The value by the rules.
        computed: u32,
    },
    /// This side is said to win a game that it lost, or to lose one that it won.
    #[error("the result contradicts the game in the {} column", column(.0))]
    Winner(Side),
    /// The points stated are not what the game is worth.
    #[error("the result gives {}, but the game is worth {computed}", counted(*stated, "point"))]
    #[non_exhaustive]
    Points {
        /// The points in the file.
        stated: u32,
        /// The nearest value by the rules.
        computed: u32,
    },
    /// The score, a set-up board or the board after an illegal play makes no position.
    #[error(transparent)]
    Position(#[from] ParsePositionError),
    /// A board is set up in the middle of a game.
    #[error("a position can be set up only before the first entry of a game")]
    LateSetUp,
    /// The game has more entries than the limit.
    #[error("the game has more than the limit of {MAX_ENTRIES} rolls, plays and cube actions")]
    TooLong,
    /// The header or the game has more comments than the limit.
    #[error("the comments are longer than the limit of {MAX_COMMENTS} bytes")]
    TooManyComments,
    /// The game has lost its columns, and nothing else shows whose entry this is.
    #[error(
        "the columns are lost, and neither the play nor the score shows whose `{0}` is: \
         use the original file, or line the entries up under the players' names"
    )]
    NoColumn(String),
}

impl From<InvalidPosition> for Fault {
    fn from(error: InvalidPosition) -> Self {
        Self::Position(error.into())
    }
}

/// Something odd in a game that was read all the same.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// The score before this game is not the last game's plus its points. The line is trusted.
    #[error("line {0}: the score does not follow from the game before")]
    Score(u64),
    /// The loser has a play that was never made: one after the last checker came off, or a copy of
    /// the winner's in place of a resignation. It is left out.
    #[error("line {0}: the loser's last play cannot have been made, and is left out")]
    PhantomPlay(u64),
    /// A roll with only one legal play had none written, and that one was played.
    #[error("line {0}: the forced play before this entry is not written, and is supplied")]
    ForcedPlay(u64),
    /// The file records an illegal play that stood.
    #[error("line {0}: an illegal play was allowed to stand")]
    IllegalPlay(u64),
    /// The spacing does not show whose column an entry is in, as in pasted text. Its player follows
    /// from the order of turns, the end of the game or the score. This is the first such line.
    #[error("line {0}: the columns are lost, so the players are worked out from play and score")]
    LostColumns(u64),
    /// The game has no result, or the file ends before its `Wins` entry is complete.
    #[error("line {0}: the game stops without a complete result, so the file may be cut short")]
    CutShort(u64),
    /// A resignation or forfeit is paid more than a backgammon, and counts as a backgammon.
    #[error(
        "line {line}: {stated} points is more than a resignation can cost, so {computed} count"
    )]
    #[non_exhaustive]
    Overstated {
        /// The line of the result.
        line: u64,
        /// The points in the file.
        stated: u32,
        /// Three times the cube.
        computed: u32,
    },
    /// A game of a Backgammon Galaxy `16 point match` is legal only for money, and is read so.
    #[error("line {0}: Backgammon Galaxy's `16 point match` is read as a money game")]
    MoneyGame(u64),
    /// Text after the result, such as a signature, is kept as a comment.
    #[error("line {0}: the text after the result is no part of the game, and is kept as a comment")]
    StrayText(u64),
    /// This line is not UTF-8 and no encoding was named, so its letters may be wrong.
    #[error("line {0}: the text is not UTF-8, and is read as Windows-1252: name its encoding")]
    EncodingGuessed(u64),
}

impl Warning {
    /// The line that it is about, counting from 1.
    ///
    /// ```
    /// use backgammon_rules::mat::Reader;
    ///
    /// let text = "1 point match\nGame 1\nAnn : 0  Bob : 0\n1) 31: 8/5 6/5  65: 24/13";
    /// let record = Reader::new(text.as_bytes()).next().ok_or("no game")??;
    /// assert_eq!(record.warnings()[0].line(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn line(&self) -> u64 {
        match *self {
            Self::Score(line)
            | Self::PhantomPlay(line)
            | Self::ForcedPlay(line)
            | Self::IllegalPlay(line)
            | Self::LostColumns(line)
            | Self::CutShort(line)
            | Self::Overstated { line, .. }
            | Self::MoneyGame(line)
            | Self::StrayText(line)
            | Self::EncodingGuessed(line) => line,
        }
    }
}
