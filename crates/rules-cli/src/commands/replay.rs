//! `rules replay`: choosing the format, and reporting the games that its reader finds.

use std::any::Any;
use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, Read, StdoutLock, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use rules_core::input::{TextReader, decode};
use rules_core::{Game, Notation};
use serde_json::{Value, json};

use super::saved;
use crate::args;
use crate::failure::{Context, Failure, Result, counted, tell};
use crate::files::{self, Replacement};
use crate::games::{FileFormat, GAMES};

/// How much of the input is looked at to tell its format.
const SAMPLE: u64 = 1 << 14;

/// Smaller files are read before a progress bar could be seen.
const LARGE_FILE: u64 = 8 << 20;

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
    pub(crate) options: &'a args::Replay,
    /// The exporter of the last saved game, kept so that the games of a match share one header.
    pub(super) exporter: Option<Box<dyn Any>>,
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

impl Replay<'_> {
    /// Writes a sound game to `--output`, if there is one: as `text` in the game's own format, or
    /// as `game` in JSON. Either may say why it cannot.
    pub(crate) fn write<P: Notation>(
        &mut self,
        text: impl FnOnce() -> std::result::Result<String, String>,
        game: impl FnOnce() -> std::result::Result<Game<P>, String>,
    ) -> Result<()> {
        let Some((format, file)) = &mut self.output else { return Ok(()) };
        let own = crate::games::named(P::NAME).and_then(|game| game.format());
        let written = if format.name == saved::FORMAT.name {
            game()
                .and_then(|game| serde_json::to_string(&game).map_err(|error| error.to_string()))
                .map(|json| json + "\n")
        } else if own.is_some_and(|own| own.name == format.name) {
            text()
        } else {
            return Err(Failure::Usage(format!(
                "{} cannot hold a game of {}",
                format.name,
                P::NAME
            )));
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
            let (name, game) = (files::name(&self.options.file), self.games);
            self.progress.suspend(|| tell(format_args!("{name}, line {line}, game {game}: {why}")));
        }
        Ok(())
    }

    fn finish(mut self) -> Result<()> {
        self.progress.finish_and_clear();
        self.out.flush()?;
        let name = files::name(&self.options.file);
        if self.games == 0 {
            return Err(Failure::Input(format!("{name} holds no games")));
        }
        let (sound, faulty) = (self.games - self.faulty, self.faulty);
        let (games, plies) = (counted(self.games, "game"), self.plies);
        let mut summary = format!("{games} checked: {sound} sound, {faulty} faulty, {plies} plies");
        if let Some(((_, file), path)) = self.output.zip(self.options.output.as_ref()) {
            let written = sound - self.left_out;
            if written > 0 {
                file.finish()?;
            }
            summary += &format!("; {written} written to {}", path.display());
        }
        if self.options.json {
            tell(summary);
        } else {
            writeln!(self.out, "{summary}").and_then(|()| self.out.flush())?;
        }
        match (faulty, self.left_out) {
            (0, 0) => Ok(()),
            (0, count) => Err(format!("{} could not be written", counted(count, "game"))).at(name),
            _ => Err(Failure::Input(format!("{name} has {}", counted(faulty, "faulty game")))),
        }
    }
}

fn formats() -> impl Iterator<Item = FileFormat> {
    [saved::FORMAT].into_iter().chain(GAMES.iter().filter_map(|game| game.format()))
}

fn by_extension(path: &Path) -> Option<FileFormat> {
    let extension = files::extension(path);
    formats().find(|format| format.extensions.contains(&extension.as_str()))
}

fn known_formats() -> String {
    let entry =
        |format: FileFormat| format!("{} (.{})", format.name, format.extensions.join(", ."));
    formats().map(entry).collect::<Vec<_>>().join(", ")
}

/// A `.txt` file may hold anything, so there the content goes first.
fn input_format(path: &Path, sample: &str) -> Result<FileFormat> {
    let by_content = || formats().find(|format| (format.recognize)(sample));
    let format = match files::extension(path).as_str() {
        "txt" => by_content().or_else(|| by_extension(path)),
        _ => by_extension(path).or_else(by_content),
    };
    format
        .ok_or_else(|| format!("the content is none of {}", known_formats()))
        .at(files::name(path))
}

fn open_output(input: &Path, path: &Path) -> Result<(FileFormat, Replacement)> {
    let refuse = |why| Failure::Usage(format!("--output {}: {why}", path.display()));
    let format = by_extension(path)
        .ok_or_else(|| refuse(format!("the extension is none of {}", known_formats())))?;
    if fs::canonicalize(path).is_ok_and(|path| fs::canonicalize(input).ok() == Some(path)) {
        return Err(refuse("that is the input, whose faulty games would be lost".into()));
    }
    Ok((format, Replacement::new(path)?))
}

fn progress_bar(path: &Path) -> ProgressBar {
    let size = fs::metadata(path).map_or(0, |file| file.len());
    let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}, {eta} left");
    match style {
        Ok(style) if size >= LARGE_FILE => ProgressBar::new(size).with_style(style),
        _ => ProgressBar::hidden(),
    }
}

pub(crate) fn run(options: &args::Replay) -> Result<()> {
    let (path, name) = (&options.file, files::name(&options.file));
    let progress = progress_bar(path);
    let mut input = TextReader::new(progress.wrap_read(files::open(path)?));
    let mut sample = Vec::new();
    input.by_ref().take(SAMPLE).read_to_end(&mut sample).at(&name)?;
    if sample.trim_ascii().is_empty() && (sample.len() as u64) < SAMPLE {
        return Err(Failure::Input(format!("{name} is empty")));
    }
    let format = input_format(path, &decode(&sample))?;
    if options.language.is_some() && format.name != "PGN" {
        return Err(Failure::Usage(format!(
            "--language is for PGN, but {name} is {}",
            format.name
        )));
    }
    let mut replay = Replay {
        options,
        exporter: None,
        output: options.output.as_ref().map(|output| open_output(path, output)).transpose()?,
        out: BufWriter::new(io::stdout().lock()),
        progress,
        unwritten: None,
        games: 0,
        faulty: 0,
        left_out: 0,
        plies: 0,
    };
    (format.replay)(&mut sample.as_slice().chain(input), &mut replay)?;
    replay.finish()
}
