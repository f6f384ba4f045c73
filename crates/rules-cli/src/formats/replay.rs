//! File formats, and where their readers send the games that they find.

use std::any::Any;
use std::fmt::Display;
use std::io::{self, BufWriter, Read, StdoutLock, Write};
use std::path::Path;

use indicatif::ProgressBar;
use rules_core::support::counted;
use rules_core::{Game, Notation};
use serde_json::{Value, json};

use crate::failure::{Context, Failure, Result, count_plies, tell};
use crate::files::{self, Replacement};

/// A kind of file that `rules replay` reads.
#[derive(Clone, Copy)]
pub(crate) struct FileFormat {
    pub(crate) name: &'static str,
    /// The one game that it holds, or `None` for saved JSON, which holds any.
    pub(crate) game: Option<&'static str>,
    /// In lower case, without the dot.
    pub(crate) extensions: &'static [&'static str],
    /// Whether a text that starts like this is of the format.
    pub(crate) recognize: fn(&str) -> bool,
    /// Reads the whole input and calls [`Replay::report`] for each game. For a sound game it first
    /// calls [`Replay::write`].
    pub(crate) replay: fn(&mut dyn Read, &mut Replay<'_>) -> Result<()>,
}

/// What the user asked of a replay.
#[derive(Clone, Copy)]
pub(crate) struct Options<'a> {
    pub(crate) file: &'a Path,
    pub(crate) json: bool,
    pub(crate) output: Option<&'a Path>,
    pub(crate) language: Option<&'a str>,
}

/// What a reader found in one game.
#[derive(Default)]
pub(crate) struct Report<'a> {
    pub(crate) plies: u64,
    /// The position after the main line, or the last good one.
    pub(crate) position: Option<&'a dyn Display>,
    /// The line of the fault, and what it is.
    pub(crate) error: Option<(u64, String)>,
    /// The game's own JSON fields.
    pub(crate) extra: Vec<(&'static str, Value)>,
}

impl<'a> Report<'a> {
    pub(crate) fn sound(plies: u64, position: &'a dyn Display) -> Self {
        Self { plies, position: Some(position), ..Self::default() }
    }
}

/// Where a reader sends its games.
pub(crate) struct Replay<'a> {
    pub(crate) options: Options<'a>,
    /// The exporter of the last saved game, kept so that the games of a match share one header.
    pub(crate) exporter: Option<Box<dyn Any>>,
    output: Option<(FileFormat, Replacement)>,
    out: BufWriter<StdoutLock<'static>>,
    progress: ProgressBar,
    /// Why the game about to be reported could not be written.
    unwritten: Option<String>,
    games: u64,
    faulty: u64,
    left_out: u64,
    plies: u64,
}

impl<'a> Replay<'a> {
    pub(crate) fn new(
        options: Options<'a>,
        output: Option<(FileFormat, Replacement)>,
        progress: ProgressBar,
    ) -> Self {
        Self {
            options,
            exporter: None,
            output,
            out: BufWriter::new(io::stdout().lock()),
            progress,
            unwritten: None,
            games: 0,
            faulty: 0,
            left_out: 0,
            plies: 0,
        }
    }

    /// Writes a sound game to `--output`, if there is one: as `text` in the game's own format, or
    /// as `game` in JSON. Either may say why it cannot.
    pub(crate) fn write<P: Notation>(
        &mut self,
        text: impl FnOnce() -> std::result::Result<String, String>,
        game: impl FnOnce() -> std::result::Result<Game<P>, String>,
    ) -> Result<()> {
        let Some((format, file)) = &mut self.output else { return Ok(()) };
        let written = match format.game {
            None => game().and_then(|game| json_line(&game)),
            Some(name) if name == P::NAME => text(),
            Some(_) => {
                let why = format!("{} cannot hold a game of {}", format.name, P::NAME);
                return Err(Failure::Usage(why));
            }
        };
        match written {
            Ok(text) => file.write(&text)?,
            Err(why) => self.unwritten = Some(why),
        }
        Ok(())
    }

    pub(crate) fn report(&mut self, report: Report<'_>) -> Result<()> {
        self.games += 1;
        self.plies += report.plies;
        self.faulty += u64::from(report.error.is_some());
        if let Some(why) = self.unwritten.take() {
            self.left_out += 1;
            self.progress
                .suspend(|| tell(format_args!("game {} is not written: {why}", self.games)));
        }
        if self.options.json {
            let error = report.error.map(|(line, why)| json!({ "line": line, "message": why }));
            let position = report.position.map(ToString::to_string);
            let mut line = json!({
                "game": self.games, "plies": report.plies, "position": position, "error": error,
            });
            for (field, value) in report.extra {
                line[field] = value;
            }
            writeln!(self.out, "{line}")?;
        } else if let Some((line, why)) = report.error {
            let name = files::name(self.options.file);
            let game = self.games;
            self.progress.suspend(|| tell(format_args!("{name}, line {line}, game {game}: {why}")));
        }
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        self.progress.finish_and_clear();
        self.out.flush()?;
        let name = files::name(self.options.file);
        if self.games == 0 {
            return Err(Failure::Input(format!("{name} holds no games")));
        }
        let sound = self.games - self.faulty;
        let faulty = self.faulty;
        let games = counted(self.games, "game");
        let plies = count_plies(self.plies);
        let mut summary = format!("{games} checked: {sound} sound, {faulty} faulty, {plies}");
        if let Some(((_, file), path)) = self.output.zip(self.options.output) {
            let written = sound - self.left_out;
            if written > 0 {
                file.finish()?;
            }
            summary += &format!("; {written} written to {}", path.display());
        }
        if self.options.json {
            tell(summary);
        } else {
            writeln!(self.out, "{summary}")?;
            self.out.flush()?;
        }
        match (faulty, self.left_out) {
            (0, 0) => Ok(()),
            (0, count) => Err(format!("{} could not be written", counted(count, "game"))).at(name),
            _ => Err(Failure::Input(format!("{name} has {}", counted(faulty, "faulty game")))),
        }
    }
}

fn json_line<P: Notation>(game: &Game<P>) -> std::result::Result<String, String> {
    let json = serde_json::to_string(game).map_err(|error| error.to_string())?;
    Ok(json + "\n")
}
