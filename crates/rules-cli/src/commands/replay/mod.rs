//! `rules replay`.

mod ordered;
mod tally;
mod verdict;

use std::path::Path;
use std::{fs, thread};

use indicatif::{ProgressBar, ProgressStyle};
use rules_games::{Error, FileFormat, Found, Games, ReadOptions};

use self::ordered::Ordered;
use self::tally::Tally;
use self::verdict::Judge;
use crate::args::Replay;
use crate::failure::{Failure, Result};
use crate::files;
use crate::replacement::Replacement;

/// Smaller files are read before a progress bar could be seen.
const LARGE_FILE: u64 = 8 << 20;

pub(super) fn run(games: &Games, args: &Replay) -> Result<()> {
    let name = files::name(&args.file);
    let progress = progress_bar(&args.file);
    let input = progress.wrap_read(files::open(&args.file)?);
    let mut reader = games.read(input, &read_options(args)).map_err(|why| refusal(why, &name))?;
    let format = reader.format();
    let output = args.output.as_deref();
    let judge = Judge {
        name: &name,
        format,
        output: output.map(|path| output_format(games, &args.file, format, path)).transpose()?,
        json: args.json,
        strict: args.strict,
    };
    let mut tally = Tally::new(&judge, output.map(Replacement::new).transpose()?, progress);
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let threads = args.threads.map_or_else(cores, usize::from);
    let work = |found: Found<'_>| judge.verdict(found);
    Ordered::run(threads, &work, &mut |verdict| tally.record(verdict), |ordered| {
        reader.by_ref().try_for_each(|found| ordered.push(found.size(), found))
    })?;
    tally.finish(&reader)
}

fn read_options(args: &Replay) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.file_name = args.file.to_string_lossy().into();
    options.encoding = args.encoding;
    options.adds_opening_tags = args.opening_tags;
    options.language.clone_from(&args.language);
    options.variant.clone_from(&args.variant);
    options.tags.clone_from(&args.wanted_tags);
    options
}

fn refusal(error: Error, name: &str) -> Failure {
    match error {
        Error::ReadOption { option, reason, .. } => {
            let flag = match option {
                "tags" => "where",
                "adds_opening_tags" => "opening-tags",
                other => other,
            };
            Failure::Usage(format!("--{flag}: {reason}"))
        }
        Error::Empty => Failure::Input(format!("{name} is empty")),
        other => Failure::Input(format!("{name}: {other}")),
    }
}

fn output_format(games: &Games, input: &Path, from: FileFormat, path: &Path) -> Result<FileFormat> {
    let refuse = |why| Err(Failure::Usage(format!("--output {}: {why}", path.display())));
    let Some(format) = games.format_of(&path.to_string_lossy()) else {
        let known: Vec<&str> =
            games.formats().into_iter().flat_map(FileFormat::extensions).collect();
        return refuse(format!("unknown extension; it must be one of .{}", known.join(", .")));
    };
    if files::is_input(path, input) {
        return refuse("that is the input, whose faulty games would be lost".into());
    }
    let held: Vec<&str> =
        games.games().map(|game| game.name).filter(|game| games.holds(from, game)).collect();
    if !held.iter().any(|game| games.holds(format, game)) {
        return refuse(format!("{format} cannot hold a game of {}", held.join(" or ")));
    }
    if format == FileFormat::Epd && from != format {
        return refuse(format!("{format} holds positions, not games"));
    }
    Ok(format)
}

fn progress_bar(path: &Path) -> ProgressBar {
    let size = fs::metadata(path).map_or(0, |file| file.len());
    let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}, {eta} left");
    match style {
        Ok(style) if size >= LARGE_FILE => ProgressBar::new(size).with_style(style),
        _ => ProgressBar::hidden(),
    }
}
