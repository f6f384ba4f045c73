//! PGN in which the `Variant` tag of each game chooses its rules. All else is as in [`crate::pgn`].
//!
//! ```
//! # #[cfg(feature = "std")] {
//! use chess_rules::variant::pgn::{self, Reader};
//! use chess_rules::variant::prelude::*;
//!
//! let file = "[Variant \"zh\"]\n1. e4 d5 2. exd5 Qxd5 3. @e4 *\n\n1. e4 e5 *";
//! let records = Reader::new(file.as_bytes()).collect::<Result<Vec<_>, _>>()?;
//! let rules = |record: &pgn::Record| record[record.root()].position().rules();
//! assert!(records.iter().map(rules).eq([Variant::Crazyhouse, Variant::Standard]));
//! assert!(pgn::write(&records[0]).ends_with("3. P@e4 *\n\n"));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use alloc::string::{String, ToString};

use rules_record::{self as record, Dialect};

use super::notation::fen;
use super::{Move, Position, Variant};
use crate::notation::position::read::Castling;
use crate::notation::position::repair::has_chess960_arrays;
use crate::pgn::{Error, Format, Tags, WarningKind, bare_name, fen_tag};
use crate::{FenStyle, Language};

/// An annotated game of any variant.
pub type Record = record::Record<Position>;

/// A position of a [`Record`], with the move that led to it and the notes on that move.
pub type Node = record::Node<Position>;

/// A streaming reader of PGN. Its error is [`ReadError`](crate::pgn::ReadError).
#[cfg(feature = "std")]
pub type Reader<R> = record::Reader<R, Pgn>;

/// The game in export format with English letters. [`Pgn`] writes other languages.
pub fn write(record: &Record) -> String {
    Pgn::default().write(record)
}

/// The format, with its options: give it to `Reader::with_format`, or call its
/// [`write`](Format::write).
///
/// ```
/// use chess_rules::Language;
/// use chess_rules::pgn::Format;
/// use chess_rules::variant::pgn::{Pgn, Record};
/// use chess_rules::variant::prelude::*;
///
/// let start = Position::new(Variant::RacingKings);
/// let mut record = Record::new(start);
/// record.add_move(record.root(), start.parse_move("Nxc2")?)?;
/// let text = Pgn::default().with_language(Language::German).write(&record);
/// assert!(text.ends_with("[Variant \"Racing Kings\"]\n\n1. Sxc2 *\n\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pgn {
    standard: crate::pgn::Pgn,
}

impl Pgn {
    /// The format with this language's piece letters.
    #[must_use]
    pub const fn with_language(self, language: Language) -> Self {
        Self { standard: self.standard.with_language(language) }
    }

    #[inline(never)]
    fn read_variant_move(self, position: &Position, word: &[u8]) -> Result<Move, Error> {
        Ok(position.parse_move_in(&String::from_utf8_lossy(word), self.standard.language)?)
    }
}

/// The variant that the tags name, if it is one of the seven, and what `KQkq` means in it. A name
/// that ends in `960` has the castling of Chess960.
fn named_variant(tags: &Tags) -> Option<(Variant, Castling)> {
    let name = bare_name(tags.get("Variant")?);
    let (name, meaning) = match name.strip_suffix("960") {
        Some(name) => (name.trim_end_matches("chess"), Castling::XFen),
        None => (name.as_str(), Castling::Orthodox),
    };
    let variant = match name {
        "anti" => Variant::Antichess,
        "atomic" | "atom" => Variant::Atomic,
        "crazyhouse" | "house" | "zh" => Variant::Crazyhouse,
        "horde" => Variant::Horde,
        "kingofthehill" | "koth" => Variant::KingOfTheHill,
        "racingkings" | "racing" | "race" => Variant::RacingKings,
        "threecheck" | "3check" => Variant::ThreeCheck,
        _ => return None,
    };
    Some((variant, meaning))
}

fn read_fen(variant: Variant, text: &str, meaning: Castling) -> Result<Position, Error> {
    // A position's own text, pasted into the tag, ends in the name.
    let text = match fen::split_name(text) {
        Some((fen, named)) if named == variant => fen,
        _ => text,
    };
    let setup = fen::read(variant, text, meaning).map_err(Error::Fen)?;
    Position::from_setup(&setup).map_err(|invalid| Error::Fen(invalid.into()))
}

/// A start that standard chess refuses for `why`, and that no tag names a variant for.
#[cold]
fn read_unnamed(tags: &Tags, why: Error) -> Result<Position, Error> {
    let (Error::Fen(_), Some(text)) = (&why, fen_tag(tags)) else { return Err(why) };
    if let Some(variant) = fen::shown_variant(text) {
        return read_fen(variant, text, Castling::Orthodox);
    }
    let start = read_fen(Variant::Standard, text, Castling::Orthodox).ok();
    start.filter(|start| start.extras.is_crowded).ok_or(why)
}

impl Format for Pgn {
    type Position = Position;
    type Error = Error;

    const DIALECT: Dialect = Dialect::Pgn;
    const START_TAGS: &'static [&'static str] = crate::pgn::Pgn::START_TAGS;

    #[inline]
    fn read_start(&self, tags: &Tags) -> Result<Position, Error> {
        let Some((variant, meaning)) = named_variant(tags) else {
            return match self.standard.read_start(tags) {
                Ok(start) => Ok(start.into()),
                Err(why) => read_unnamed(tags, why),
            };
        };
        match fen_tag(tags) {
            Some(text) => read_fen(variant, text, meaning),
            None => Ok(Position::new(variant)),
        }
    }

    fn repair_start(&self, tags: &Tags) -> Option<(Position, WarningKind)> {
        let Some((variant, meaning)) = named_variant(tags) else {
            return self
                .standard
                .repair_start(tags)
                .map(|(start, warning)| (start.into(), warning));
        };
        let text = fen_tag(tags)?;
        let mut setup = fen::read(variant, text, meaning).ok()?;
        if has_chess960_arrays(&setup.base)
            && let Ok(start) = read_fen(variant, text, Castling::XFen)
        {
            return Some((start, WarningKind::UnnamedVariant("Chess960")));
        }
        setup.base = setup.base.repaired();
        Some((Position::from_setup(&setup).ok()?, WarningKind::StaleRights))
    }

    fn write_start(&self, start: &Position, tags: &mut Tags) {
        if let Some(standard) = start.as_standard() {
            return self.standard.write_start(standard, tags);
        }
        let mut set = |name, value: String| {
            let named = tags.set(name, value);
            debug_assert!(named.is_ok());
        };
        set("Variant", start.rules().title().into());
        if *start != Position::new(start.rules()) {
            set("SetUp", "1".into());
            // The tag cannot say Chess960 as well, so such rights keep their files.
            set("FEN", start.fen(FenStyle::default()));
        }
    }

    #[inline(always)]
    fn read_move(&self, position: &Position, word: &[u8]) -> Result<Move, Error> {
        match position.as_standard() {
            Some(standard) => self.standard.read_move(standard, word).map(Move),
            None => self.read_variant_move(position, word),
        }
    }

    fn write_move(&self, position: &Position, mv: Move) -> String {
        position.san_in(mv, self.standard.language).to_string()
    }

    fn play_null(&self, position: &Position) -> Result<Position, Error> {
        position.play_null().map_err(Error::NullMove)
    }
}
