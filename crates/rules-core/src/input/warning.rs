//! What a reader repaired in a game, or found doubtful.

use alloc::string::String;
use core::fmt;

use crate::support::excerpt;

/// Something in a game that was repaired or is doubtful, and its place.
///
/// The readers of PGN, PDN, EPD and backgammon match files all give this type.
///
/// ```
/// use chess_rules::pgn::{Reader, WarningKind};
///
/// let game = Reader::new("1. e4 e5\n2. N f3 *".as_bytes()).check_game().unwrap()?;
/// let warning = &game.warnings[0];
/// assert_eq!(warning.kind(), WarningKind::SpacedMove);
/// assert_eq!((warning.line(), warning.token()), (2, "N f3"));
/// assert_eq!(warning.to_string(), "line 2, at `N f3`: these words are read as one move");
/// # Ok::<(), chess_rules::pgn::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Warning {
    line: u64,
    token: String,
    kind: WarningKind,
}

impl Warning {
    /// A warning about `token`, which is empty if the line as a whole is meant.
    ///
    /// ```
    /// use rules_core::input::{Warning, WarningKind};
    ///
    /// let warning = Warning::new(7, "", WarningKind::IllegalPlay);
    /// assert_eq!(warning.to_string(), "line 7: an illegal play was allowed to stand");
    /// ```
    pub fn new(line: u64, token: &str, kind: WarningKind) -> Self {
        Self { line, token: excerpt(token), kind }
    }

    /// The same warning on another line, for text that was read apart from its file.
    ///
    /// ```
    /// let (_, warnings) = chess_rules::epd::Epd::read("4k3/8/8/8/8/8/8/4K3 w KQ -")?;
    /// assert_eq!(warnings[0].clone().on_line(12).line(), 12);
    /// # Ok::<(), chess_rules::epd::ParseEpdError>(())
    /// ```
    #[must_use]
    pub fn on_line(self, line: u64) -> Self {
        Self { line, ..self }
    }

    /// The line, from 1.
    pub const fn line(&self) -> u64 {
        self.line
    }

    /// The start of the text in question. It is empty if something is missing, or the whole line
    /// is meant.
    pub fn token(&self) -> &str {
        &self.token
    }

    /// What was found, and what was done about it.
    pub const fn kind(&self) -> WarningKind {
        self.kind
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.token() {
            "" => write!(f, "line {}: {}", self.line, self.kind),
            token => write!(f, "line {}, at `{token}`: {}", self.line, self.kind),
        }
    }
}

/// What a [`Warning`] is about. `Display` explains it in a sentence.
///
/// ```
/// let kind = rules_core::input::WarningKind::ResultDiffersFromTag("1-0");
/// assert_eq!(kind.to_string(), "the Result tag says 1-0");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum WarningKind {
    /// Text is not UTF-8 and no encoding is named, so it is read in the one of this name.
    #[error("the text is not UTF-8 and is read as {0}; name its encoding to be sure")]
    GuessedEncoding(&'static str),

    // PGN and PDN. EPD shares the two about a position.
    /// A title or other text stands before the tags or the first move.
    #[error("the text before the game is left out")]
    TextBeforeGame,
    /// A signature, a second result, the next game's title or other text follows the game.
    #[error("the text after the game is left out")]
    TextAfterGame,
    /// A tag's value runs over several lines.
    #[error("the lines of this tag are joined")]
    WrappedTag,
    /// Two tags have the same name.
    #[error("this tag is repeated, and only its last value counts")]
    RepeatedTag,
    /// `SetUp` promises a position that no `FEN` tag gives.
    #[error("there is no FEN tag, so the game starts from the usual position")]
    MissingFen,
    /// The `FEN` tag has castling rights or an en passant square that its pieces rule out.
    #[error("castling or en passant rights that the pieces rule out are dropped")]
    StaleRights,
    /// The `FEN` tag fits only this variant, which no tag names.
    #[error("the position is a start of {0}, so the game is read as that")]
    UnnamedVariant(&'static str),
    /// A move has spaces in it.
    #[error("these words are read as one move")]
    SpacedMove,
    /// A move number goes back, or skips more moves than were played.
    #[error("the move number does not follow from the moves before it, so some may be missing")]
    MoveNumber,
    /// A comment holds a `{`, or a `;` seems to stand between moves.
    #[error("this is read as one comment, but it may hold moves of the game")]
    MovesInComment,
    /// No result ends the moves.
    #[error("no result ends the game, so it may be cut short")]
    MissingResult,
    /// The `Result` tag is in no known spelling, and no result after the moves makes up for it.
    #[error("this result is not understood")]
    UnknownResult,
    /// The result after the moves is not this one, which the `Result` tag has. The tag counts only
    /// against `*`.
    #[error("the Result tag says {0}")]
    ResultDiffersFromTag(&'static str),
    /// The moves end the game with this result, but the file states another, which is kept.
    #[error("the last position gives the result {0}")]
    ResultDiffersFromPosition(&'static str),

    /// A capture of PDN fits several routes, and the moves after it reach one position by any of them.
    #[error("this fits several captures that come to the same later, and the first is taken")]
    AmbiguousCapture,

    // EPD.
    /// An opcode comes more than once in a line of EPD.
    #[error("this opcode appears more than once, and only its last operands count")]
    RepeatedOpcode,
    /// Free text stands in a line of EPD. It goes to the first free opcode from `c0` to `c9`.
    #[error("this is not an operation, and is kept as a comment")]
    NotAnOperation,

    // Backgammon match files.
    /// The score before this game is not the last game's plus its points. The line is trusted.
    #[error("the score does not follow from the game before")]
    MatchScore,
    /// The loser has a play that was never made: one after the last checker came off, or a copy of
    /// the winner's in place of a resignation. It is left out.
    #[error("the loser's last play cannot have been made, and is left out")]
    PhantomPlay,
    /// A roll with only one legal play had none written, and that one was played.
    #[error("the forced play before this entry is not written, and is supplied")]
    ForcedPlay,
    /// A match file records an illegal play that stood.
    #[error("an illegal play was allowed to stand")]
    IllegalPlay,
    /// The spacing does not show whose column an entry is in, as in pasted text. Its player follows
    /// from the order of turns, the end of the game or the score. This is the first such line.
    #[error("the columns are lost, so the players are worked out from play and score")]
    LostColumns,
    /// A game of a match has no result, or the file ends before its `Wins` entry is complete.
    #[error("the game stops without a complete result, so the file may be cut short")]
    CutShort,
    /// A resignation or forfeit is paid more than a backgammon, and counts as a backgammon.
    #[error("{stated} points is more than a resignation can cost, so {computed} count")]
    Overstated {
        /// The points in the file.
        stated: u32,
        /// Three times the cube.
        computed: u32,
    },
    /// A game of a Backgammon Galaxy `16 point match` is legal only for money, and is read so.
    #[error("Backgammon Galaxy's `16 point match` is read as a money game")]
    MoneyGame,
    /// Text after the result in a match file, such as a signature, is kept as a comment.
    #[error("the text after the result is no part of the game, and is kept as a comment")]
    StrayText,
}
