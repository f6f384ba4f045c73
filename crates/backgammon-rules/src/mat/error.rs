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
