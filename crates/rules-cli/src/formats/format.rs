//! File formats, and what the user asks of their readers.

use std::fmt::Display;
use std::io::Read;

use rules_core::{Game, Notation, SavedGame};

use super::Replay;
use crate::failure::Result;

/// A kind of file that `rules replay` reads.
#[derive(Clone, Copy)]
pub(crate) struct FileFormat {
    pub(crate) name: &'static str,
    /// The first game that it holds, or `None` for saved JSON, which holds any.
    pub(crate) game: Option<&'static str>,
    /// In lower case, without the dot.
    pub(crate) extensions: &'static [&'static str],
    /// Whether a text that starts like this is of the format.
    pub(crate) recognize: fn(&str) -> bool,
    /// Whether `--where` and `--variant` apply.
    pub(crate) has_tags: bool,
    /// Reads the whole input and calls [`Replay::report`] for each game.
    pub(crate) replay: fn(&mut dyn Read, &mut Replay<'_>) -> Result<()>,
}

/// What the user asked of a replay.
pub(crate) struct Options<'a> {
    /// What messages call the input.
    pub(crate) name: &'a str,
    pub(crate) json: bool,
    pub(crate) strict: bool,
    pub(crate) output: Option<FileFormat>,
    pub(crate) language: Option<&'a str>,
    pub(crate) variant: Option<&'a str>,
    pub(crate) wanted_tags: &'a [(String, String)],
    pub(crate) threads: usize,
}

/// A game's text for `--output`, or why that format cannot hold it.
pub(crate) type Written = std::result::Result<String, String>;

impl Options<'_> {
    /// What `--output` gets, if there is one: `text` in the game's own format, or `game` in JSON.
    pub(crate) fn copy<P: Notation, E: Display>(
        &self,
        text: impl FnOnce() -> Written,
        game: impl FnOnce() -> std::result::Result<Game<P>, E>,
    ) -> Option<Written> {
        Some(match self.output?.game {
            Some(_) => text(),
            None => game().map_err(|why| why.to_string()).and_then(|game| json_line(&game.save())),
        })
    }
}

pub(crate) fn json_line(saved: &SavedGame) -> Written {
    let json = serde_json::to_string(saved).map_err(|error| error.to_string())?;
    Ok(json + "\n")
}
