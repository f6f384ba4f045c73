//! One game of a file, before and after it is read.

use std::fmt;

use rules_core::{AnyGame, ExportError, ImportError, Imported};

use super::{Converted, FileFormat, Report};
use crate::Games;

/// A game that has been cut out of its file. The costly part of reading it is still to do.
pub(super) trait Unread: Send {
    /// The bytes that it holds.
    fn size(&self) -> usize;

    fn read(self: Box<Self>) -> Reading;

    /// A format may have a faster way to the report than reading all.
    fn check(self: Box<Self>) -> Report {
        self.read().report
    }
}

/// A valid game with all that its file says of it.
pub(super) trait Whole: Send {
    fn game(self: Box<Self>) -> Result<Box<dyn AnyGame>, String>;

    /// The game with the earlier games of its match. A copy of the file has those already.
    fn game_in_match(self: Box<Self>) -> Result<Box<dyn AnyGame>, String> {
        self.game()
    }

    /// The game in `format`, where that keeps more than the main line does.
    fn convert(&self, _format: FileFormat) -> Option<Converted> {
        None
    }
}

impl Whole for Box<dyn AnyGame> {
    fn game(self: Box<Self>) -> Result<Box<dyn AnyGame>, String> {
        Ok(*self)
    }
}

pub(super) struct Reading {
    pub(super) report: Report,
    /// `None` if the report has an error.
    pub(super) whole: Option<Box<dyn Whole>>,
}

impl Reading {
    pub(super) fn valid(report: Report, whole: impl Whole + 'static) -> Self {
        Self { report, whole: Some(Box::new(whole)) }
    }

    pub(super) fn faulty(report: Report) -> Self {
        Self { report, whole: None }
    }

    pub(super) fn of(game: Box<dyn AnyGame>) -> Self {
        Self::valid(Report::of(&*game), game)
    }

    pub(super) fn found<'a>(self) -> Option<Box<dyn Unread + 'a>> {
        Some(Box::new(self))
    }
}

/// For the formats that cannot be cut into games without reading them.
impl Unread for Reading {
    fn size(&self) -> usize {
        /// A game keeps a position for each ply.
        const PLY_BYTES: usize = 128;
        usize::try_from(self.report.plies + 1).map_or(usize::MAX, |plies| plies * PLY_BYTES)
    }

    fn read(self: Box<Self>) -> Reading {
        *self
    }
}

/// One game of a file. Most of the work of reading it is done by the call that takes it, so games
/// can be shared among threads.
///
/// ```
/// use rules_games::{Games, ReadOptions};
///
/// let games = Games::all();
/// let file = "[White \"Ann\"]\n1. e4 e5 *\n\n[White \"Bob\"]\n1. d4 d4 *";
/// let mut reader = games.read(file.as_bytes(), &ReadOptions::default())?;
///
/// let first = reader.next().unwrap();
/// assert_eq!(first.number(), 1);
/// assert!(first.size() < file.len());
/// assert_eq!(first.open()?.names, ["Ann", ""]);
///
/// assert!(reader.next().unwrap().check().error.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Found<'a> {
    pub(super) games: &'a Games,
    pub(super) number: u64,
    pub(super) unread: Box<dyn Unread + 'a>,
}

impl Found<'_> {
    /// Its number in the file, from 1.
    pub const fn number(&self) -> u64 {
        self.number
    }

    /// About how many bytes of memory it holds.
    pub fn size(&self) -> usize {
        self.unread.size()
    }

    /// Checks every move, and keeps none. This is the fastest way through a file.
    pub fn check(self) -> Report {
        self.unread.check()
    }

    /// The main line as a game that can be played on, with its names and tags. In a match it holds
    /// the earlier games.
    ///
    /// # Errors
    ///
    /// If the game is faulty.
    pub fn open(self) -> Result<Imported<Box<dyn AnyGame>>, ImportError> {
        let Self { number, unread, .. } = self;
        let Reading { report, whole } = unread.read();
        let plies = report.position.as_ref().map(|_| report.plies);
        let Some(whole) = whole else {
            let why = report.error.map(|error| error.to_string()).unwrap_or_default();
            return Err(ImportError::new(format!("game {number}, {why}"), plies));
        };
        match whole.game_in_match() {
            Ok(game) => Ok(Imported::new(game, report.names, &report.warnings)),
            Err(why) => Err(ImportError::new(format!("game {number}: {why}"), plies)),
        }
    }

    /// Checks the game, and puts it in `format` for a [`Writer`](crate::Writer), which has an example.
    /// Its own format keeps all that it had. Another keeps the names, the tags, the main line, its clocks
    /// and its result.
    pub fn convert(self, format: FileFormat) -> (Report, Result<Converted, ExportError>) {
        let Reading { report, whole } = self.unread.read();
        let Some(whole) = whole else {
            return (report, Err(ExportError::new("the game is faulty")));
        };
        let converted = match whole.convert(format) {
            Some(converted) => Ok(converted),
            None => match whole.game() {
                Ok(game) => self.games.convert(&*game, format),
                Err(why) => Err(ExportError::new(why)),
            },
        };
        (report, converted)
    }
}

impl fmt::Debug for Found<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Found").field("number", &self.number).finish_non_exhaustive()
    }
}
