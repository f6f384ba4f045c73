//! `rules replay`: opening the files and choosing their formats.

use std::fs;
use std::io::Read;
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use rules_core::input::{TextReader, decode};

use super::saved;
use crate::args;
use crate::failure::{Context, Failure, Result};
use crate::files::{self, Replacement};
use crate::formats::{FileFormat, Options, Replay};
use crate::games::Kind;

/// How much of the input is looked at to tell its format.
const SAMPLE: u64 = 1 << 14;

/// Smaller files are read before a progress bar could be seen.
const LARGE_FILE: u64 = 8 << 20;

fn formats() -> impl Iterator<Item = FileFormat> {
    [saved::FORMAT].into_iter().chain(Kind::ALL.into_iter().filter_map(|game| game.facts().format))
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
        .ok_or_else(|| {
            format!("the format is not recognized; it must be one of {}", known_formats())
        })
        .at(files::name(path))
}

fn open_output(input: &Path, path: &Path) -> Result<(FileFormat, Replacement)> {
    let refuse = |why| Failure::Usage(format!("--output {}: {why}", path.display()));
    let format = by_extension(path).ok_or_else(|| {
        refuse(format!("unknown extension; the format must be one of {}", known_formats()))
    })?;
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
    let path = &options.file;
    let name = files::name(path);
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
    let options = Options {
        file: path,
        json: options.json,
        output: options.output.as_deref(),
        language: options.language.as_deref(),
    };
    let output = options.output.map(|output| open_output(path, output)).transpose()?;
    let mut replay = Replay::new(options, output, progress);
    (format.replay)(&mut sample.as_slice().chain(input), &mut replay)?;
    replay.finish()
}
