//! Portable Draughts Notation: a streaming reader that checks every move, a game tree, and a
//! writer.
//!
//! ```
//! # #[cfg(feature = "std")] {
//! use checkers_rules::pdn::{self, Reader};
//!
//! let file = "[Black \"Ann\"]\n1. 11-15 {the best} 23-19 (22-18!) 1-0\n\n1. 9-13 13-17 *";
//! let mut games = Reader::new(file.as_bytes());
//!
//! let record = games.next().unwrap()?;
//! assert_eq!(record.tags.get("Black"), Some("Ann"));
//! assert!(pdn::write(&record).ends_with("1. 11-15 { the best } 1... 23-19 (1... 22-18 $1) *\n\n"));
//!
//! let error = games.next().unwrap().unwrap_err();
//! assert_eq!(
//!     error.to_string(),
//!     "game 2, line 4, at `13-17`: the piece on 13 is Black's, but it is White's turn"
//! );
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A `File` is read the same way. [`Record::to_game`](rules_record::Record::to_game) and
//! `Record::from(&game)` lead to and from [`Game`](rules_core::Game). `1-0` says that Black won.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rules_core::support::excerpt;
use rules_record::pdn::Fen;
use rules_record::{self as record, Dialect};
pub use rules_record::{
    Evaluation, Format, NodeId, Ply, Score, Sides, Tags, ToGameError, Warning, WarningKind, limits,
};
#[cfg(feature = "std")]
pub use rules_record::{Fault, RawGame, Summary, Text, Visitor};

use crate::notation::{read_fen, read_path, side};
use crate::{Move, ParseMoveError, ParsePositionError, Position, Rules, Side, Square};

/// An annotated game of checkers.
pub type Record = record::Record<Position>;

/// A position of a [`Record`], with the move that led to it and the notes on that move.
pub type Node = record::Node<Position>;

/// A streaming reader of PDN.
#[cfg(feature = "std")]
pub type Reader<R> = record::Reader<R, Pdn>;

/// A faulty game: its line, its token and the rule that it breaks.
#[cfg(feature = "std")]
pub type ReadError = record::ReadError<Error>;

/// The game as PDN 3.0.
///
/// ```
/// use checkers_rules::pdn::{self, Record};
/// use checkers_rules::prelude::*;
///
/// let mut game = Game::new(Position::default());
/// game.play("11-15".parse()?)?;
/// assert!(pdn::write(&Record::from(&game)).contains("1. 11-15 *"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write(record: &Record) -> String {
    Pdn::default().write(record)
}

/// The format, for code that is generic over [`Format`]. Make one with `Pdn::default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pdn {
    /// Whether White starts, on a board that is turned round, as in the files of PlayStrategy.
    is_turned: bool,
}

/// PlayStrategy's name for the game.
#[cfg(feature = "std")]
const TURNED_VARIANT: &str = "American/English";

/// Why the checkers in a PDN game is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The `GameType` tag names another game of draughts.
    #[error("game type `{0}` is not supported: English draughts is 21")]
    GameType(String),
    /// The `Variant` tag names an unknown game.
    #[error("the variant `{0}` is not supported")]
    Variant(String),
    /// The `QuietPlies` tag holds this, which is no count.
    #[error("the QuietPlies tag must be a whole number, not `{0}`")]
    QuietPlies(String),
    /// The `FEN` tag is refused.
    #[error("invalid FEN tag: {0}")]
    Fen(ParsePositionError),
    /// A setup among the moves is refused.
    #[error("invalid setup: {0}")]
    Setup(ParsePositionError),
    /// A move is refused.
    #[error(transparent)]
    Move(#[from] ParseMoveError),
}

fn with_variant(rules: Rules, variant: &str) -> Result<Rules, Error> {
    variant.split(',').try_fold(rules, |rules, part| {
        let letters = part.chars().filter(|letter| letter.is_alphanumeric());
        let name: String = letters.map(|letter| letter.to_ascii_lowercase()).collect();
        match name.trim_end_matches("checkers").trim_end_matches("draughts") {
            "" | "english" | "american" | "americanenglish" | "standard" | "normal"
            | "fromposition" => Ok(rules),
            "giveaway" | "suicide" | "losing" => Ok(rules.with_giveaway(true)),
            "optionalcapture" => Ok(rules.with_optional_capture(true)),
            _ => Err(Error::Variant(excerpt(variant))),
        }
    })
}

/// The same pieces with `side` to move, as a setup would give them.
fn with_turn(mut position: Position, side: Side) -> Position {
    if side != position.side {
        core::mem::swap(&mut position.board.us, &mut position.board.them);
    }
    Position { side, quiet: 0, ..position }
}

impl Format for Pdn {
    type Position = Position;
    type Error = Error;

    const DIALECT: Dialect = Dialect::Pdn;
    const START_TAGS: &'static [&'static str] =
        &["GameType", "Variant", "Setup", "FEN", "QuietPlies"];

    fn read_start(&self, tags: &Tags) -> Result<Position, Error> {
        let known = |name| tags.get(name).map(str::trim).filter(|text| !matches!(*text, "" | "?"));
        if let Some(game_type) = known("GameType")
            && game_type.split(',').next().map(str::trim) != Some("21")
        {
            return Err(Error::GameType(excerpt(game_type)));
        }
        let start = known("FEN").map_or(Ok(Position::default()), str::parse);
        let mut start = start.map_err(Error::Fen)?;
        if self.is_turned && known("FEN").is_some() {
            start = start.rotate();
        }
        if let Some(variant) = known("Variant") {
            start.rules = with_variant(start.rules, variant)?;
        }
        if let Some(count) = known("QuietPlies") {
            start.quiet = count.parse().map_err(|_| Error::QuietPlies(excerpt(count)))?;
        }
        Ok(start)
    }

    fn write_start(&self, start: &Position, tags: &mut Tags) {
        let mut set = |name, value: String| {
            let named = tags.set(name, value);
            debug_assert!(named.is_ok());
        };
        set("GameType", "21".into());
        match (start.rules.is_giveaway(), start.rules.is_capture_optional()) {
            (false, false) => {}
            (true, false) => set("Variant", "Giveaway".into()),
            (false, true) => set("Variant", "Optional capture".into()),
            (true, true) => set("Variant", "Giveaway, Optional capture".into()),
        }
        let is_usual = Position { quiet: 0, ..*start } == Position::new(start.rules);
        if !is_usual {
            // Programs of the time of PDN 2.0 look for this before they read the FEN.
            set("Setup", "1".into());
            set("FEN", start.fen());
        }
        if start.quiet > 0 {
            set("QuietPlies", start.quiet.to_string());
        }
    }

    #[inline]
    fn read_move(&self, position: &Position, word: &[u8]) -> Result<Move, Error> {
        if self.is_turned {
            return Ok(
                position.move_along(&read_path(word)?.into_iter().map(Square::rotate).collect())?
            );
        }
        Ok(position.read_move(word)?)
    }

    fn readings(&self, position: &Position, word: &[u8]) -> Vec<Move> {
        let Ok(mut path) = read_path(word) else { return Vec::new() };
        if self.is_turned {
            path = path.into_iter().map(Square::rotate).collect();
        }
        let [from, ref landings @ .., to] = path[..] else { return Vec::new() };
        let mut fitting: Vec<Move> = Vec::new();
        for &mv in position.captures().iter().filter(|mv| (mv.from(), mv.to()) == (from, to)) {
            let mut route = mv.steps().skip(1).map(|step| step.from);
            let fits = landings.iter().all(|&landing| route.any(|square| square == landing));
            if fits && fitting.iter().all(|other| other.taken() != mv.taken()) {
                fitting.push(mv);
            }
        }
        // PDN has a game of checkers spell out a jump that has a rival, so later moves settle none.
        if fitting.len() > 1 { Vec::new() } else { fitting }
    }

    #[cfg(feature = "std")]
    fn for_game(&self, game: &RawGame<'_>) -> Option<Self> {
        let is_turned = game.tag("Variant")?.decode().trim().eq_ignore_ascii_case(TURNED_VARIANT);
        Some(Self { is_turned })
    }

    fn sides(&self) -> Sides {
        if self.is_turned { Sides::Exchanged } else { Sides::Usual }
    }

    fn play_null(&self, position: &Position) -> Result<Position, Error> {
        Ok(with_turn(*position, position.side.opponent()))
    }

    fn read_setup(&self, position: &Position, fen: &str) -> Result<Position, Error> {
        match Fen::new(fen).ok().filter(Fen::is_turn_only) {
            Some(turn) => Ok(with_turn(*position, side(turn.is_white_to_move()))),
            None => read_fen(fen, position.rules).map_err(Error::Setup),
        }
    }

    fn write_setup(&self, position: &Position) -> String {
        position.fen()
    }
}
