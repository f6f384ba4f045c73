//! `rules perft chess --engine`: finding where a UCI engine's move generator goes wrong.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use chess_rules::variant::prelude::*;
use indicatif::ProgressBar;
use rules_core::support::counted;
use rules_core::testing::Reference;
use rules_games::AnyPosition;

use super::counting::Counting;
use super::engine::{Engine, Mode};
use super::{suite, survey};
use crate::args::Perft;
use crate::failure::{Failure, Result, tell};

const DEFAULT_SECONDS: u64 = 10;

pub(super) fn run(
    start: &AnyPosition,
    command: &str,
    counting: &Counting,
    options: &Perft,
) -> Result<()> {
    let chess = as_chess(start)?;
    let mut engine = Engine::start(command, options.engine_timeout.map(Duration::from_secs))?;
    if let Some(path) = &options.suite {
        return check_suite(&mut engine, start, path, counting, options);
    }
    let Some(depth) = options.depth else {
        let is_chosen = options.start.variant.is_some() || options.start.position.is_some();
        let time = Duration::from_secs(options.seconds.unwrap_or(DEFAULT_SECONDS));
        return survey::run(&mut engine, is_chosen.then_some(chess), time);
    };
    if let Some(report) = compare(&mut engine, counting, chess, depth)? {
        return Err(differs(report));
    }
    let total = counting.count(start, depth, "")?;
    Ok(writeln!(io::stdout(), "the engine agrees to depth {depth}\n{total}")?)
}

/// Prints the report of a difference.
pub(super) fn differs(report: impl Display) -> Failure {
    // A closed pipe must not hide a failed check.
    let _ = writeln!(io::stdout(), "{report}");
    Failure::Input("the engine's move generator differs".into())
}

fn as_chess(position: &AnyPosition) -> Result<&Position> {
    position.downcast_ref().ok_or_else(|| Failure::Usage("--engine is only for chess".into()))
}

/// A position's text, with the en passant square even if no pawn can capture there.
pub(super) fn full_text(position: &Position) -> String {
    match position.rules() {
        Variant::Standard => position.plain_text(),
        variant => format!("{} {variant}", position.plain_text()),
    }
}

fn check_suite(
    engine: &mut Engine,
    game: &AnyPosition,
    path: &Path,
    counting: &Counting,
    options: &Perft,
) -> Result<()> {
    let mut skipped = BTreeMap::<String, u64>::new();
    let mut has_compared = false;
    let checked = suite::check(game, path, options.max_nodes, counting, |position, depth| {
        let position = as_chess(position)?;
        if let Some(why) = engine.lacks(Mode::of(position)) {
            *skipped.entry(why).or_default() += 1;
            return Ok(None);
        }
        has_compared = true;
        let report = compare(engine, counting, position, depth)?;
        Ok(report.map(|report| format!("the engine differs\n{report}")))
    });
    for (why, count) in skipped {
        tell(format_args!("skipped {}: {why}", counted(count, "position")));
    }
    checked?;
    if !has_compared {
        return Err(Failure::Input("the engine can play none of the suite's positions".into()));
    }
    Ok(())
}

/// The report of the first difference up to `depth`.
fn compare(
    engine: &mut Engine,
    counting: &Counting,
    start: &Position,
    depth: u32,
) -> Result<Option<String>> {
    let mode = Mode::of(start);
    engine.set_mode(mode)?;
    let name = |position: &Position, mv| mode.move_text(position, mv);
    let spinner = ProgressBar::new_spinner();
    spinner.enable_steady_tick(Duration::from_millis(200));
    let divide = |line: &[String], depth| {
        spinner.set_message(format!("comparing at depth {depth} {}", line.join(" ")));
        engine.divide(start, line, depth)
    };
    let found = counting.with(|counter| {
        let counter = counter.downcast_ref().expect("the counter was made for this game");
        counter.compare(start, depth, name, divide)
    });
    spinner.finish_and_clear();
    let found = found.map_err(|error| Failure::Input(error.to_string()))?;
    Ok(found.map(|difference| difference.map(|position| full_text(&position)).to_string()))
}
