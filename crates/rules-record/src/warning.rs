//! What a reader mended in a game, or found doubtful.

use alloc::string::String;
use core::fmt;

use super::Score;

/// Something in a game that was mended or is doubtful, and its place.
///
/// A game has at most one warning of each kind, at the first place that calls for it.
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
    pub(crate) line: u64,
    pub(crate) token: String,
    pub(crate) kind: WarningKind,
}

impl Warning {
    /// The line, from 1.
    pub const fn line(&self) -> u64 {
        self.line
    }

    /// The start of the text in question. It is empty if something is missing.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum WarningKind {
    /// A title or other text stands before the tags or the first move.
    #[error("the text before the game is left out")]
    TextBeforeGame,
    /// A signature, a second result, the next game's title or other text follows the game.
    #[error("the text after the game is left out")]
    TextAfterGame,
    /// Text is not UTF-8, and no encoding is named.
    #[error("the text is not UTF-8 and is read as Windows-1252; name its encoding to be sure")]
    GuessedEncoding,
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
    ResultDiffersFromTag(Score),
    /// The moves end the game with this result, but the file states another, which is kept.
    #[error("the last position gives the result {0}")]
    ResultDiffersFromPosition(Score),
}
