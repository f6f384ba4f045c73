//! What PGN and PDN share.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::Arc;

use rules_core::{AnyGame, GameState, Notation, Player};
use rules_record::{
    Dialect, Format, RawGame, ReadError, Reader, Score, Sides, Summary, Tags, WarningKind,
};

use super::found::{Reading, Unread, Whole};
use super::{Converted, FileFormat, Input, ReadOptions, Remark, Report, Source};
use crate::Error;

/// The first word of the first game that is neither a tag, a comment nor a move number.
pub(super) fn first_move(sample: &str) -> Option<&str> {
    let outside_comments = sample.split('}').map(|part| part.split('{').next().unwrap_or(""));
    let lines = outside_comments.flat_map(|part| part.split(['\n', '\r'])).map(str::trim);
    let bodies = lines
        .filter(|line| !line.starts_with(['%', ';']))
        .filter_map(|line| line.rsplit(']').next());
    let mut words = bodies.flat_map(|body| body.split([' ', '\t', '.']));
    words.find(|word| {
        !word.bytes().all(|byte| byte.is_ascii_digit())
            && !["*", "1-0", "0-1", "1/2-1/2"].contains(word)
    })
}

/// Whether the first game has a move or a setup that is legal in this format.
pub(super) fn starts_with_move(format: impl Format, sample: &str) -> bool {
    match Reader::with_format(sample.as_bytes(), format).next() {
        Some(Ok(record)) => record.main_line().next().is_some(),
        Some(Err(error)) => error.plies() > 0,
        None => false,
    }
}

/// The rules that the moves of a game are read by.
pub(super) trait Rules: Send + Sync {
    fn check(&self, game: &RawGame<'_>) -> Report;
    fn read(&self, game: &RawGame<'_>) -> Reading;
}

/// Cuts the input into games by the grammar of `format`.
pub(super) fn read<'a, F: Format + Send + 'a>(
    format: F,
    input: Input<'a>,
    options: &ReadOptions,
    rules: Arc<dyn Rules>,
) -> Source<'a> {
    let mut reader = Reader::with_format(input, format);
    let wanted = options.tags.clone();
    Box::new(std::iter::from_fn(move || {
        Some(match reader.raw_game()? {
            Ok(game) if has_tags(&game, &wanted) => {
                let game = game.into_owned();
                Some(Box::new(Cut { game, rules: Arc::clone(&rules) }) as Box<dyn Unread>)
            }
            Ok(_) => None,
            Err(error) => Reading::faulty(fault(&error)).found(),
        })
    }))
}

fn has_tags(game: &RawGame<'_>, wanted: &[(String, String)]) -> bool {
    wanted.iter().all(|(name, value)| tag(game, name).is_some_and(|found| found == value.trim()))
}

pub(super) fn tag(game: &RawGame<'_>, name: &str) -> Option<String> {
    Some(game.tag(name)?.decode().trim().to_owned())
}

/// The value of a tag, unless it says that it is unknown.
pub(super) fn known_tag(game: &RawGame<'_>, name: &str) -> Option<String> {
    tag(game, name).filter(|value| !matches!(&**value, "" | "?"))
}

struct Cut {
    game: RawGame<'static>,
    rules: Arc<dyn Rules>,
}

impl Unread for Cut {
    fn size(&self) -> usize {
        self.game.bytes().len()
    }

    fn read(self: Box<Self>) -> Reading {
        self.rules.read(&self.game)
    }

    fn check(self: Box<Self>) -> Report {
        self.rules.check(&self.game)
    }
}

impl<F: Format + Default + Clone + Send + Sync + 'static> Rules for WithVariant<F> {
    fn check(&self, game: &RawGame<'_>) -> Report {
        #[cfg(feature = "openings")]
        let visitor = &mut crate::openings::LastNamed::default();
        #[cfg(not(feature = "openings"))]
        let visitor = &mut ();
        match game.visit(self, visitor) {
            Ok(read) => Report {
                #[cfg(feature = "openings")]
                opening: visitor.opening,
                ..report(
                    game,
                    &read,
                    self.format.for_game(game).map_or(Sides::Usual, |own| own.sides()),
                )
            },
            Err(error) => fault(&error),
        }
    }

    fn read(&self, game: &RawGame<'_>) -> Reading {
        let report = self.check(game);
        if report.error.is_some() {
            return Reading::faulty(report);
        }
        Reading::valid(report, Checked { game: game.clone().into_owned(), format: self.clone() })
    }
}

/// A valid game. It stays text, since a tree takes many times the memory and a copy needs none.
struct Checked<F> {
    game: RawGame<'static>,
    format: WithVariant<F>,
}

impl<F: Format + Default + Send> Whole for Checked<F> {
    fn game(self: Box<Self>) -> Result<Box<dyn AnyGame>, String> {
        let record = self.game.read(&self.format).map_err(|why| why.to_string())?;
        Ok(Box::new(record.to_game().map_err(|why| why.to_string())?))
    }

    fn convert(&self, format: FileFormat) -> Option<Converted> {
        let own = if F::DIALECT == Dialect::Pgn { FileFormat::Pgn } else { FileFormat::Pdn };
        if format != own {
            return None;
        }
        #[cfg(feature = "openings")]
        if self.format.adds_opening_tags {
            let record = crate::openings::tagged(self.game.read(&self.format).ok()?);
            return Some(Converted::text(F::default().write(&record)));
        }
        self.game.rewrite(&self.format, &F::default()).ok().map(Converted::text)
    }
}

fn report<P: Notation>(game: &RawGame<'_>, summary: &Summary<P>, sides: Sides) -> Report {
    let Summary { plies, position: end, score, warnings, .. } = summary;
    // The tag that holds a player's name is called as the side is, or on PlayStrategy `P1` and `P2`.
    let name = |player: Player| {
        let by_side = known_tag(game, sides.tag_name(&end.player_name(player)));
        let number = if player == Player::FIRST { "P1" } else { "P2" };
        by_side.or_else(|| known_tag(game, number)).unwrap_or_default()
    };
    let written = match (sides, score) {
        (Sides::SecondStarts, Score::FirstWins) => Score::SecondWins,
        (Sides::SecondStarts, Score::SecondWins) => Score::FirstWins,
        _ => *score,
    };
    Report {
        names: Player::all(end.player_count()).map(name).collect(),
        plies: *plies,
        position: Some(end.to_string()),
        outcome: score.outcome().or_else(|| Some(end.outcome()?.map_reason(drop))),
        result: Some(written.to_string()),
        warnings: warnings.iter().map(Remark::of).collect(),
        ..Report::default()
    }
}

fn fault<E: Display>(error: &ReadError<E>) -> Report {
    Report {
        plies: error.plies(),
        position: error.position().map(String::from),
        error: Some(Remark::at(error.line(), error.token(), error.fault())),
        ..Report::default()
    }
}

/// A format whose games are of a given variant unless they name their own.
#[derive(Clone)]
pub(super) struct WithVariant<F> {
    pub(super) format: F,
    pub(super) variant: Option<String>,
    #[cfg(feature = "openings")]
    pub(super) adds_opening_tags: bool,
}

impl<F: Format> WithVariant<F> {
    pub(super) fn new(format: F, variant: Option<&str>) -> Result<Self, Error> {
        let with_variant = Self {
            format,
            variant: variant.map(String::from),
            #[cfg(feature = "openings")]
            adds_opening_tags: false,
        };
        match with_variant.read_start(&Tags::default()) {
            Ok(_) => Ok(with_variant),
            Err(why) => Err(Error::ReadOption { option: "variant", reason: why.to_string() }),
        }
    }

    fn completed<'t>(&self, tags: &'t Tags) -> Cow<'t, Tags> {
        let mut tags = Cow::Borrowed(tags);
        let is_named = tags.get("Variant").is_some_and(|name| !matches!(name.trim(), "" | "?"));
        if let Some(variant) = self.variant.as_deref().filter(|_| !is_named) {
            let named = tags.to_mut().set("Variant", variant);
            debug_assert!(named.is_ok());
        }
        tags
    }
}

impl<F: Format> Format for WithVariant<F> {
    type Position = F::Position;
    type Error = F::Error;

    const DIALECT: Dialect = F::DIALECT;
    const START_TAGS: &'static [&'static str] = F::START_TAGS;

    fn read_start(&self, tags: &Tags) -> Result<F::Position, F::Error> {
        self.format.read_start(&self.completed(tags))
    }

    fn repair_start(&self, tags: &Tags) -> Option<(F::Position, WarningKind)> {
        self.format.repair_start(&self.completed(tags))
    }

    fn write_start(&self, start: &F::Position, tags: &mut Tags) {
        self.format.write_start(start, tags);
    }

    #[inline]
    fn read_move(
        &self,
        position: &F::Position,
        word: &[u8],
    ) -> Result<<F::Position as GameState>::Move, F::Error> {
        self.format.read_move(position, word)
    }

    fn readings(
        &self,
        position: &F::Position,
        word: &[u8],
    ) -> Vec<<F::Position as GameState>::Move> {
        self.format.readings(position, word)
    }

    fn for_game(&self, game: &RawGame<'_>) -> Option<Self> {
        Some(Self { format: self.format.for_game(game)?, variant: self.variant.clone(), ..*self })
    }

    fn sides(&self) -> Sides {
        self.format.sides()
    }

    fn play_null(&self, position: &F::Position) -> Result<F::Position, F::Error> {
        self.format.play_null(position)
    }

    fn read_setup(&self, position: &F::Position, fen: &str) -> Result<F::Position, F::Error> {
        self.format.read_setup(position, fen)
    }
}
