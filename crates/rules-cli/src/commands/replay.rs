//! `rules replay`: opening the files and choosing their formats.

use std::io::Read;
use std::path::Path;
use std::{fs, thread};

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
    let own_formats = Kind::ALL.into_iter().flat_map(|game| game.facts().formats);
    [saved::FORMAT].into_iter().chain(own_formats.copied())
}

fn by_extension(path: &Path) -> Option<FileFormat> {
    let extension = files::extension(path);
    formats().find(|format| format.extensions.contains(&extension.as_str()))
}

fn known_formats() -> String {
    let entry =
        |format: FileFormat| format!("{} (.{})", format.name, format.extensions.join(", ."));
    let mut entries: Vec<String> = formats().map(entry).collect();
    entries.dedup();
    entries.join(", ")
}

/// A `.txt` file may hold anything, so there the content goes first.
fn input_format(path: &Path, sample: &str) -> Result<FileFormat> {
    let by_content = || formats().find(|format| (format.recognize)(sample));
    let is_compressed = files::COMPRESSED.contains(&&*files::extension(path));
    let inner = if is_compressed { path.with_extension("") } else { path.to_owned() };
    let format = match files::extension(&inner).as_str() {
        "txt" => by_content().or_else(|| by_extension(&inner)),
        _ => by_extension(&inner).or_else(by_content),
    };
    format
        .ok_or_else(|| {
            format!("the format is not recognized; it must be one of {}", known_formats())
        })
        .at(files::name(path))
}

fn output_format(input: &Path, from: FileFormat, path: &Path) -> Result<FileFormat> {
    let refuse = |why| Failure::Usage(format!("--output {}: {why}", path.display()));
    let format = by_extension(path).ok_or_else(|| {
        refuse(format!("unknown extension; the format must be one of {}", known_formats()))
    })?;
    if files::is_input(path, input) {
        return Err(refuse("that is the input, whose faulty games would be lost".into()));
    }
    let Some(game) = format.game.and_then(Kind::named).map(Kind::facts) else { return Ok(format) };
    if let Some(other) = from.game.filter(|&other| other != game.name) {
        return Err(refuse(format!("{} cannot hold a game of {other}", format.name)));
    }
    let holds_games = game.formats.first().is_some_and(|main| main.name == format.name);
    if !holds_games && from.name != format.name {
        return Err(refuse(format!("{} holds positions, not games", format.name)));
    }
    Ok(format)
}

fn check_flags(args: &args::Replay, format: FileFormat, name: &str) -> Result<()> {
    let misfit = if args.language.is_some() && format.name != "PGN" {
        "--language is for PGN"
    } else if args.variant.is_some() && !format.has_tags {
        "--variant is for PGN and PDN"
    } else if !args.wanted_tags.is_empty() && !format.has_tags {
        "--where is for PGN and PDN"
    } else {
        return Ok(());
    };
    Err(Failure::Usage(format!("{misfit}, but {name} is {}", format.name)))
}

fn progress_bar(path: &Path) -> ProgressBar {
    let size = fs::metadata(path).map_or(0, |file| file.len());
    let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}, {eta} left");
    match style {
        Ok(style) if size >= LARGE_FILE => ProgressBar::new(size).with_style(style),
        _ => ProgressBar::hidden(),
    }
}

pub(crate) fn run(args: &args::Replay) -> Result<()> {
    let path = &args.file;
    let name = files::name(path);
    let progress = progress_bar(path);
    let bytes = files::decompressed(progress.wrap_read(files::open(path)?)).at(&name)?;
    let mut input = match args.encoding {
        Some(encoding) => TextReader::with_encoding(bytes, encoding),
        None => TextReader::new(bytes),
    };
    let mut sample = Vec::new();
    input.by_ref().take(SAMPLE).read_to_end(&mut sample).at(&name)?;
    if sample.trim_ascii().is_empty() && (sample.len() as u64) < SAMPLE {
        return Err(Failure::Input(format!("{name} is empty")));
    }
    let format = input_format(path, &decode(&sample))?;
    check_flags(args, format, &name)?;
    let output = args.output.as_deref();
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let options = Options {
        name: &name,
        json: args.json,
        strict: args.strict,
        output: output.map(|output| output_format(path, format, output)).transpose()?,
        language: args.language.as_deref(),
        variant: args.variant.as_deref(),
        wanted_tags: &args.wanted_tags,
        threads: args.threads.map_or_else(cores, usize::from),
    };
    let mut replay = Replay::new(&options, output.map(Replacement::new).transpose()?, progress);
    (format.replay)(&mut sample.as_slice().chain(input), &mut replay)?;
    replay.finish()
}
