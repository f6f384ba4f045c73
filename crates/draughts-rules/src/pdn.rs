//! Portable Draughts Notation: a streaming reader that checks every move, a game tree, and a
//! writer.
//!
//! ```
//! # #[cfg(feature = "std")] {
//! use draughts_rules::Variant;
//! use draughts_rules::pdn::{self, Pdn, Reader};
//!
//! let file = "[GameType \"20\"]\n1. 32-28 19-23 2. 28x19 1-0\n\n1. c3-d4 f6-e5 2. d4:f6 *";
//! let format = Pdn::default().with_variant(Variant::Russian);
//! let mut games = Reader::with_format(file.as_bytes(), format);
//!
//! let international = games.next().unwrap()?;
//! assert!(pdn::write(&international).contains("[Result \"2-0\"]"));
//!
//! let russian = games.next().unwrap()?;
//! assert_eq!(russian.to_game()?.position().rules(), Variant::Russian);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A `File` is read the same way. [`Record::to_game`](rules_record::Record::to_game) and
//! `Record::from(&game)` lead to and from [`Game`](rules_core::Game). `1-0` and `2-0` say that White
//! won, or in pool Black unless the `GameType` says that White starts.

use alloc::format;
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

use crate::notation::{Counts, read_position};
use crate::{Move, ParseMoveError, ParsePositionError, Position, Side, Variant};

/// An annotated game of draughts.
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
pub fn write(record: &Record) -> String {
    Pdn::default().write(record)
}

/// The format, for code that is generic over [`Format`]. By default, a game that names no variant is
/// international.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pdn {
    untagged: Variant,
    /// Whether the game is of pool, and White starts it.
    is_white_first: bool,
}

impl Pdn {
    /// This format, in which a game that names no variant is of `variant`. The [module page](self) has
    /// an example.
    #[must_use]
    pub const fn with_variant(mut self, variant: Variant) -> Self {
        self.untagged = variant;
        self
    }

    /// The variant that a `GameType` tag names by its number, or a `Variant` tag by its name.
    ///
    /// ```
    /// use draughts_rules::Variant;
    /// use draughts_rules::pdn::Pdn;
    ///
    /// assert_eq!(Pdn::variant_of("20,W,10,10,N2,0"), Some(Variant::International));
    /// assert_eq!(Pdn::variant_of("Frysk!"), Some(Variant::Frysk));
    /// assert_eq!(Pdn::variant_of("21"), None);
    /// ```
    pub fn variant_of(tag: &str) -> Option<Variant> {
        // What follows the number describes the board, and is often wrong.
        let first = tag.split(',').next().unwrap_or_default().trim();
        if let Ok(number) = first.parse::<u8>() {
            return Variant::ALL.iter().copied().find(|variant| variant.game_type() == number);
        }
        let letters = tag.chars().filter(|letter| letter.is_alphanumeric());
        let name: String = letters.map(|letter| letter.to_ascii_lowercase()).collect();
        let short = name.trim_end_matches("checkers").trim_end_matches("draughts");
        name.parse().or_else(|_| short.parse()).ok()
    }

    fn variant(&self, tags: &Tags) -> Result<Variant, Error> {
        if self.is_white_first {
            return Ok(Variant::Pool);
        }
        if let Some(game_type) = known(tags, "GameType") {
            return Self::variant_of(game_type).ok_or_else(|| Error::GameType(excerpt(game_type)));
        }
        let says_nothing = |name: &str| {
            ["standard", "normal", "from position"].iter().any(|it| name.eq_ignore_ascii_case(it))
        };
        match known(tags, "Variant").filter(|name| !says_nothing(name)) {
            Some(name) => Self::variant_of(name).ok_or_else(|| Error::Variant(excerpt(name))),
            None => Ok(self.untagged),
        }
    }
}

/// Why the draughts in a PDN game is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The `GameType` tag names another game.
    #[error(
        "game type `{0}` is not supported: draughts has 20, 22 to 27, 29, 30, 40 and 96 to 98, \
         and checkers has 21"
    )]
    GameType(String),
    /// The `Variant` tag names an unknown game.
    #[error("the variant `{0}` is not supported")]
    Variant(String),
    /// The `FEN` tag, or the `Counts` tag that goes with it, is refused.
    #[error("invalid FEN tag: {0}")]
    Fen(ParsePositionError),
    /// A setup among the moves is refused.
    #[error("invalid setup: {0}")]
    Setup(ParsePositionError),
    /// A move is refused.
    #[error(transparent)]
    Move(#[from] ParseMoveError),
}

fn known<'a>(tags: &'a Tags, name: &str) -> Option<&'a str> {
    tags.get(name).map(str::trim).filter(|text| !matches!(*text, "" | "?"))
}

/// Reads a position that must be of the game's variant.
fn read_fen(text: &str, variant: Variant) -> Result<Position, ParsePositionError> {
    let position = read_position(text, variant)?;
    if position.variant != variant {
        return Err(ParsePositionError::Repeated(position.variant.to_string()));
    }
    Ok(position)
}

/// The same pieces with `side` to move, as a setup would give them.
fn with_turn(position: &Position, side: Side) -> Result<Position, Error> {
    let fen = position.with_turn(side).fen();
    read_fen(&fen, position.variant).map_err(Error::Setup)
}

impl Format for Pdn {
    type Position = Position;
    type Error = Error;

    const DIALECT: Dialect = Dialect::Pdn;
    const START_TAGS: &'static [&'static str] = &["GameType", "Variant", "Setup", "FEN", "Counts"];

    fn read_start(&self, tags: &Tags) -> Result<Position, Error> {
        let mut start = Position::new(self.variant(tags)?);
        if self.is_white_first {
            start = with_turn(&start, Side::White)?;
        }
        let text = match (known(tags, "FEN"), known(tags, "Counts")) {
            (None, None) => return Ok(start),
            (Some(fen), counts) => format!("{fen} {}", counts.unwrap_or_default()),
            (None, Some(counts)) => format!("{} {counts}", start.fen()),
        };
        read_fen(&text, start.variant).map_err(Error::Fen)
    }

    fn write_start(&self, start: &Position, tags: &mut Tags) {
        let mut set = |name, value: &str| {
            let named = tags.set(name, value);
            debug_assert!(named.is_ok());
        };
        set("GameType", &start.variant.game_type().to_string());
        if start.without_draw_counts() != Position::new(start.variant) {
            // Programs of the time of PDN 2.0 look for this before they read the FEN.
            set("Setup", "1");
            set("FEN", &start.fen());
        }
        let counts = Counts(start).to_string();
        if !counts.is_empty() {
            set("Counts", counts.trim_start());
        }
    }

    #[inline]
    fn read_move(&self, position: &Position, word: &[u8]) -> Result<Move, Error> {
        Ok(position.read_move(word)?)
    }

    fn readings(&self, position: &Position, word: &[u8]) -> Vec<Move> {
        position.captures_over(word)
    }

    #[cfg(feature = "std")]
    fn for_game(&self, game: &RawGame<'_>) -> Option<Self> {
        let game_type = game.tag("GameType")?.decode();
        let is_white_first = match Self::variant_of(&game_type)? {
            Variant::Pool => matches!(game_type.split(',').nth(1)?.trim(), "W" | "w"),
            // PlayStrategy gives its pool, which White starts, the number of Canadian draughts.
            Variant::Canadian => Self::variant_of(&game.tag("Variant")?.decode())? == Variant::Pool,
            _ => false,
        };
        Some(Self { is_white_first, ..*self })
    }

    fn sides(&self) -> Sides {
        if self.is_white_first { Sides::SecondStarts } else { Sides::Usual }
    }

    fn play_null(&self, position: &Position) -> Result<Position, Error> {
        with_turn(position, position.side.opponent())
    }

    fn read_setup(&self, position: &Position, fen: &str) -> Result<Position, Error> {
        match Fen::new(fen).ok().filter(Fen::is_turn_only) {
            Some(turn) => with_turn(position, Side::new(turn.is_white_to_move())),
            None => read_fen(fen, position.variant).map_err(Error::Setup),
        }
    }

    fn write_setup(&self, position: &Position) -> String {
        format!("{}{}", position.fen(), Counts(position))
    }

    fn counts_two_points(&self, start: &Position) -> bool {
        start.variant.table().counts_two_points
    }
}
