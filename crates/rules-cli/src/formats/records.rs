//! Replaying PGN and PDN, which the library reads alike.

use std::fmt::Display;
use std::io::Read;

use rules_core::GameState;
use rules_record::{Format, Ply, RawGame, ReadError, Reader, Score, Warning};
use serde_json::Value;

use super::ordered::Ordered;
use super::report::{Remark, Report};
use super::variant::WithVariant;
use super::{Options, Replay};
use crate::failure::Result;

/// The first word of the first game that is neither a tag, a comment nor a move number.
pub(crate) fn first_move(sample: &str) -> Option<&str> {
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
pub(crate) fn starts_with_move<F: Format + Default>(sample: &str) -> bool {
    match Reader::<_, F>::new(sample.as_bytes()).next() {
        Some(Ok(record)) => record.main_line().next().is_some(),
        Some(Err(error)) => error.plies() > 0,
        None => false,
    }
}

/// Reads in `format`, and writes in the same format with its default options.
pub(crate) fn replay<F: Format + Default + Copy + Sync>(
    format: F,
    input: &mut dyn Read,
    replay: &mut Replay<'_>,
) -> Result<()> {
    let options = replay.options;
    let with_variant = WithVariant::new(format, options.variant)?;
    replay_with(format, input, replay, &|game| report(game, &with_variant, options))
}

/// Cuts the input into games by the grammar of `format`, and leaves each game to `report`.
pub(crate) fn replay_with<F: Format>(
    format: F,
    input: &mut dyn Read,
    replay: &mut Replay<'_>,
    report: &(impl Fn(&RawGame<'_>) -> Report + Sync),
) -> Result<()> {
    let options = replay.options;
    let check = |game: std::result::Result<RawGame<'_>, ReadError<F::Error>>| match game {
        Ok(game) => report(&game).judge(game.number(), options),
        Err(error) => fault(&error).judge(error.game(), options),
    };
    let mut reader = Reader::with_format(input, format);
    let mut passed_over = 0;
    Ordered::run(options.threads, &check, &mut |verdict| replay.record(verdict), |work| {
        while let Some(game) = reader.raw_game() {
            match game {
                Ok(game) if is_wanted(&game, options) => {
                    work.push(game.bytes().len(), Ok(game.into_owned()))?;
                }
                Ok(_) => passed_over += 1,
                Err(error) => {
                    let size = error.tags().iter().map(|(_, value)| value.len()).sum();
                    work.push(size, Err(error))?;
                }
            }
        }
        Ok(())
    })?;
    replay.passed_over = passed_over;
    Ok(())
}

fn is_wanted(game: &RawGame<'_>, options: &Options<'_>) -> bool {
    let has = |(name, wanted): &(String, String)| {
        game.tag(name).is_some_and(|value| value.decode().trim() == wanted.trim())
    };
    options.wanted_tags.iter().all(has)
}

pub(crate) fn report<F: Format + Default>(
    game: &RawGame<'_>,
    format: &WithVariant<'_, F>,
    options: &Options<'_>,
) -> Report {
    check(game, format, options).unwrap_or_else(|error| fault(&error))
}

fn check<F: Format + Default>(
    game: &RawGame<'_>,
    format: &WithVariant<'_, F>,
    options: &Options<'_>,
) -> std::result::Result<Report, ReadError<F::Error>> {
    if options.output.is_none() {
        let game = game.visit(format, &mut ())?;
        return Ok(sound(game.plies, &game.position, game.score, &game.warnings, options));
    }
    let record = game.read(format)?;
    let plies = record.main_line().filter(|&node| record[node].ply() != Some(Ply::Setup)).count();
    let end = record[record.end()].position();
    Ok(Report {
        copy: options.copy(|| Ok(F::default().write(&record)), || record.to_game()),
        ..sound(plies as u64, end, record.score(), record.warnings(), options)
    })
}

fn sound(
    plies: u64,
    end: &(impl GameState + Display),
    score: Score,
    warnings: &[Warning],
    options: &Options<'_>,
) -> Report {
    let remark = |warning: &Warning| Remark::at(warning.line(), warning.token(), warning.kind());
    let mut report =
        Report { plies, warnings: warnings.iter().map(remark).collect(), ..Report::default() };
    if options.json {
        let outcome = score.outcome().or_else(|| Some(end.outcome()?.map_reason(|_| ())));
        report.position = Some(end.to_string());
        report.ranks = outcome.map(|outcome| outcome.ranks().to_vec());
        report.extra = vec![("result", score.to_string().into())];
    }
    report
}

fn fault<E: Display>(error: &ReadError<E>) -> Report {
    Report {
        plies: error.plies(),
        position: error.position().map(String::from),
        error: Some(Remark::at(error.line(), error.token(), error.fault())),
        extra: vec![("result", Value::Null)],
        ..Report::default()
    }
}
