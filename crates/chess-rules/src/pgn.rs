//! Portable Game Notation: a streaming reader that checks every move, a game tree, and a writer.
//!
//! ```
//! # #[cfg(feature = "std")] {
//! use chess_rules::pgn::{self, Reader};
//! use chess_rules::prelude::*;
//!
//! let file = "[White \"Ann\"]\n1. e4 {best by test} e5 (1... c5!?) 1-0\n\n1. d4 Kd7 *";
//! let mut games = Reader::new(file.as_bytes());
//!
//! let mut record = games.next().unwrap()?;
//! assert_eq!(record.tags.get("White"), Some("Ann"));
//! let end = record.end();
//! let mv = record[end].position().parse_move("Nf3")?;
//! record.add_move(end, mv)?;
//! let text = pgn::write(&record);
//! assert!(text.ends_with("1. e4 { best by test } 1... e5 (1... c5 $5) 2. Nf3 1-0\n\n"));
//!
//! let error = games.next().unwrap().unwrap_err();
//! assert_eq!(
//!     error.to_string(),
//!     "game 2, line 4, at `Kd7`: the king cannot move to d7: its own pawn stands there"
//! );
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A `File` is read the same way. [`Record::to_game`](rules_record::Record::to_game) and
//! `Record::from(&game)` lead to and from [`Game`](rules_core::Game).

use alloc::string::{String, ToString};

use rules_record::{self as record, Dialect};
pub use rules_record::{
    Evaluation, Format, NodeId, Ply, Score, Tags, ToGameError, Warning, WarningKind, limits,
};
#[cfg(feature = "std")]
pub use rules_record::{Fault, RawGame, Summary, Text, Visitor};

use crate::{FenStyle, IllegalMove, Language, Move, ParseMoveError, ParsePositionError, Position};
use rules_core::support::excerpt;

/// An annotated game of chess.
pub type Record = record::Record<Position>;

/// A position of a [`Record`], with the move that led to it and the notes on that move.
pub type Node = record::Node<Position>;

/// A streaming reader of PGN.
#[cfg(feature = "std")]
pub type Reader<R> = record::Reader<R, Pgn>;

/// A faulty game: its line, its token and the rule that it breaks.
#[cfg(feature = "std")]
pub type ReadError = record::ReadError<Error>;

/// The game in export format with English letters. [`Pgn`] writes other languages.
///
/// ```
/// use chess_rules::pgn::{self, Record};
/// use chess_rules::prelude::*;
///
/// let mut record = Record::new(Position::default());
/// record.tags.set("White", "Ann")?;
/// record.add_move(record.root(), "e2e4".parse()?)?;
///
/// let text = pgn::write(&record);
/// assert!(text.contains("[White \"Ann\"]"));
/// assert!(text.contains("1. e4 *"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write(record: &Record) -> String {
    Pgn::default().write(record)
}

/// The format, with its options: give it to `Reader::with_format`, or call its
/// [`write`](Format::write).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pgn {
    pub(crate) language: Language,
}

impl Pgn {
    /// The format with this language's piece letters.
    ///
    /// ```
    /// use chess_rules::Language;
    /// use chess_rules::pgn::{Format, Pgn, Record};
    /// use chess_rules::prelude::*;
    ///
    /// let mut record = Record::new(Position::default());
    /// record.add_move(record.root(), "g1f3".parse()?)?;
    /// let german = Pgn::default().with_language(Language::German);
    /// assert!(german.write(&record).contains("1. Sf3"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub const fn with_language(mut self, language: Language) -> Self {
        self.language = language;
        self
    }

    #[inline(never)]
    fn read_rarer_move(self, position: &Position, word: &[u8]) -> Result<Move, Error> {
        Ok(position.parse_move_in(&String::from_utf8_lossy(word), self.language)?)
    }
}

/// Why the chess in a PGN game is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The `Variant` tag names this game, which this format does not know. Besides chess and
    /// Chess960, the format of the `variant` module knows the variants of Lichess.
    #[error("the variant `{0}` is not supported")]
    Variant(String),
    /// The `FEN` tag is refused.
    #[error("invalid FEN tag: {0}")]
    Fen(ParsePositionError),
    /// A move is refused.
    #[error(transparent)]
    Move(#[from] ParseMoveError),
    /// A null move is played in check.
    #[error("a null move is not allowed: {0}")]
    NullMove(IllegalMove),
}

/// Names of games with the usual rules, in the form that [`bare_name`] gives.
#[rustfmt::skip]
const ORTHODOX_NAMES: [&str; 36] = [
    "", "standard", "classical", "classic", "normal", "orthodox", "regular", "traditional", "fide",
    "fromposition", "position", "setup", "custom", "customposition", "thematic", "illegal",
    "odds", "oddsgame", "materialodds", "handicap", "nocastle", "nocastling", "blindfold",
    "ultrabullet", "bullet", "lightning", "blitz", "rapid", "correspondence", "untimed",
    // The numbers of FICS for the usual rules from another start.
    "wild2", "wild3", "wild4", "wild5", "wild8", "wild8a",
];

#[rustfmt::skip]
const CHESS960_NAMES: [&str; 16] = [
    "chess960", "960", "frc", "dfrc", "fischerandom", "fischerrandom", "fischer", "fisherrandom",
    "fisherandom", "doublefischerrandom", "freestyle", "chess9lx", "wildfr", "fischerrandom960",
    "doublechess960", "schach960",
];

/// A variant's name in lower case, without spaces, punctuation or a final `chess`.
pub(crate) fn bare_name(variant: &str) -> String {
    let letters = variant.chars().filter(|letter| letter.is_alphanumeric());
    let mut name: String = letters.map(|letter| letter.to_ascii_lowercase()).collect();
    name.truncate(name.trim_end_matches("chess").len());
    name
}

/// The `FEN` tag, unless it is blank.
#[inline]
pub(crate) fn fen_tag(tags: &Tags) -> Option<&str> {
    tags.get("FEN").filter(|fen| !matches!(fen.trim(), "" | "?"))
}

fn is_chess960(tags: &Tags) -> Result<bool, Error> {
    let Some(variant) = tags.get("Variant") else { return Ok(false) };
    let name = bare_name(variant);
    let name = name.as_str();
    if ORTHODOX_NAMES.contains(&name) {
        Ok(false)
    } else if CHESS960_NAMES.contains(&name) {
        Ok(true)
    } else {
        Err(Error::Variant(excerpt(variant)))
    }
}

impl Format for Pgn {
    type Position = Position;
    type Error = Error;

    const DIALECT: Dialect = Dialect::Pgn;
    const START_TAGS: &'static [&'static str] = &["Variant", "SetUp", "FEN"];

    #[inline]
    fn read_start(&self, tags: &Tags) -> Result<Position, Error> {
        let is_chess960 = is_chess960(tags)?;
        match fen_tag(tags) {
            Some(fen) if is_chess960 => Position::from_x_fen(fen).map_err(Error::Fen),
            Some(fen) => fen.parse().map_err(Error::Fen),
            None => Ok(Position::default()),
        }
    }

    fn repair_start(&self, tags: &Tags) -> Option<(Position, WarningKind)> {
        Position::from_faulty_fen(tags.get("FEN")?, is_chess960(tags).ok()?)
    }

    fn write_start(&self, start: &Position, tags: &mut Tags) {
        let mut set = |name, value: String| {
            let named = tags.set(name, value);
            debug_assert!(named.is_ok());
        };
        if !start.to_setup().has_orthodox_rights() {
            set("Variant", "Chess960".into());
        }
        set("SetUp", "1".into());
        set("FEN", start.fen(FenStyle::default().with_x_fen()));
    }

    #[inline(always)]
    fn read_move(&self, position: &Position, word: &[u8]) -> Result<Move, Error> {
        if self.language == Language::English
            && let Some(mv) = position.parse_usual_move(word)
        {
            return Ok(mv);
        }
        self.read_rarer_move(position, word)
    }

    fn write_move(&self, position: &Position, mv: Move) -> String {
        position.san_in(mv, self.language).to_string()
    }

    fn play_null(&self, position: &Position) -> Result<Position, Error> {
        position.play_null().map_err(Error::NullMove)
    }
}
