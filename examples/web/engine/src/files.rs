//! Opening a file or a pasted text: a save, a position, or games in one of the games' own formats.

use std::io::Read;
use std::iter;

use rules_core::input::{TextReader, decode};
use rules_core::support::excerpt;
use rules_core::{
    AnyGame, Dice, GameInfo, ImportError, Imported, Player, SavedGame, Settings, Start,
};
use serde::Serialize;

use crate::Result;
use crate::games::REGISTRY;
use crate::limits::{MAX_GAMES, check_size};

pub(crate) type Found = Imported<Box<dyn AnyGame>>;
type Attempt = std::result::Result<Found, ImportError>;
type Games<'a> = Box<dyn Iterator<Item = Attempt> + 'a>;

/// A file, or a pasted text.
#[derive(Clone, Copy, Debug)]
pub struct File<'a> {
    /// Its name, which is empty for a pasted text.
    pub name: &'a str,
    /// Its contents.
    pub bytes: &'a [u8],
    /// The game that it is taken for if it fits several, or none.
    pub likely_game: &'a str,
}

/// One game of a file, in the list that a person picks from.
#[derive(Debug, Serialize)]
pub(crate) struct Listing {
    text: String,
    is_faulty: bool,
}

impl<'a> File<'a> {
    pub(crate) fn list(self) -> Result<Vec<Listing>> {
        let listing = |read: Attempt| match read {
            Ok(found) => Listing { text: summary(&found), is_faulty: false },
            Err(error) => Listing { text: error.to_string(), is_faulty: true },
        };
        let listings: Vec<_> = self.games()?.take(MAX_GAMES + 1).map(listing).collect();
        if listings.len() > MAX_GAMES {
            return Err(format!("the file has more than the limit of {MAX_GAMES} games").into());
        }
        Ok(listings)
    }

    pub(crate) fn game(self, index: usize) -> Result<Found> {
        Ok(self.games()?.nth(index).ok_or("the file has no such game")??)
    }

    fn games(self) -> Result<Games<'a>> {
        check_size("the file", self.bytes)?;
        let mut bytes = Vec::new();
        TextReader::new(self.bytes).read_to_end(&mut bytes)?;
        let text = decode(&bytes);
        let text = text.trim();
        if text.is_empty() {
            return Err("there is nothing to open: the text is empty".into());
        }
        // PGN may begin with a brace too, as a comment.
        if text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) {
            return Ok(saves(text));
        }
        let why_no_position = match self.position(text) {
            Ok(found) => return Ok(Box::new(iter::once(Ok(found)))),
            Err(why) => why,
        };
        match self.best_format() {
            Some((extension, progress)) if progress.plies > 0 || looks_like_record(text) => {
                self.records(extension)
            }
            _ => Err(why_no_position),
        }
    }

    /// The games of the registry, with the likely one first.
    fn candidates(self) -> Vec<&'static GameInfo> {
        let likely = REGISTRY.games().filter(|game| game.name == self.likely_game);
        let others = REGISTRY.games().filter(|game| game.name != self.likely_game);
        likely.chain(others).collect()
    }

    /// The text as a position of the first game that takes it.
    fn position(self, text: &str) -> Result<Found> {
        let mut first_refusal = None;
        for game in self.candidates() {
            let start = Start::new(game.name).with_position(text);
            match REGISTRY.open(&start, Settings::default(), &mut Dice::new(0)) {
                Ok(game) => return Ok(unnamed(game)),
                Err(why) => first_refusal.get_or_insert_with(|| format!("in {}, {why}", game.name)),
            };
        }
        Err(first_refusal.unwrap_or_default().into())
    }

    /// The format whose reader gets furthest in the first games. The file's name decides a tie.
    fn best_format(self) -> Option<(&'static str, Progress)> {
        const SAMPLE: usize = 3;

        let own_extension = self.name.rsplit('.').next().unwrap_or_default();
        let formats = self.candidates().into_iter().filter_map(|game| {
            let sample = REGISTRY.import(game.name, self.bytes).ok()?.take(SAMPLE);
            Some((game.file_extension?, sample.map(|read| Progress::of(&read)).max()?))
        });
        // Of equals, `max_by_key` takes the last.
        formats.rev().max_by_key(|&(extension, progress)| {
            (progress.plies, extension.eq_ignore_ascii_case(own_extension), progress)
        })
    }

    /// Several games can share a format, and even a file. Each reads the file, and for each of its
    /// games the reader that gets furthest counts.
    fn records(self, extension: &str) -> Result<Games<'a>> {
        let mut readers = Vec::new();
        for game in self.candidates() {
            if game.file_extension == Some(extension) {
                readers.push(REGISTRY.import(game.name, self.bytes)?);
            }
        }
        Ok(Box::new(iter::from_fn(move || {
            readers.iter_mut().rev().filter_map(Iterator::next).max_by_key(Progress::of)
        })))
    }
}

/// How far a reader got in a game. More is better, field by field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Progress {
    plies: u64,
    has_start: bool,
    is_whole: bool,
}

impl Progress {
    fn of(read: &Attempt) -> Self {
        let plies = match read {
            Ok(found) => Some(found.game.plies() as u64),
            Err(error) => error.plies(),
        };
        Self { plies: plies.unwrap_or(0), has_start: plies.is_some(), is_whole: read.is_ok() }
    }
}

/// A position is one line, with neither tags nor move numbers.
fn looks_like_record(text: &str) -> bool {
    text.contains(['\n', '\r']) || text.starts_with('[') || text.starts_with("1.")
}

fn unnamed(game: Box<dyn AnyGame>) -> Found {
    let no_warnings: [&str; 0] = [];
    Imported::new(game, Vec::new(), &no_warnings)
}

/// One save, or several in a row, as the `rules` command writes them.
fn saves(text: &str) -> Games<'static> {
    let saves = serde_json::Deserializer::from_slice(text.as_bytes()).into_iter::<SavedGame>();
    let saves: Vec<_> = saves.take(MAX_GAMES + 1).collect();
    Box::new(saves.into_iter().map(|saved| {
        let saved = saved.map_err(|why| ImportError::new(format!("the save: {why}"), None))?;
        REGISTRY.load(&saved).map(unnamed).map_err(|why| ImportError::new(why, None))
    }))
}

fn summary(found: &Found) -> String {
    let game = &*found.game;
    let name = |player: Player| match found.names.get(player.index()) {
        Some(name) if !name.is_empty() => excerpt(name),
        _ => game.player_name(player),
    };
    let names: Vec<String> = Player::all(game.player_count()).map(name).collect();
    let result = match game.outcome().map(|outcome| outcome.winner()) {
        Some(Some(winner)) => format!("{} wins", name(winner)),
        Some(None) => "no winner".into(),
        None => "unfinished".into(),
    };
    let plies = if game.plies() == 1 { "1 ply".into() } else { format!("{} plies", game.plies()) };
    format!("{}: {result}, {plies}", names.join(" – "))
}
