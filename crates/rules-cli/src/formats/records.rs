//! Replaying PGN and PDN, which the library reads alike.

use std::io::Read;

use rules_core::record::{Format, Ply, ReadError, Reader, Record};

use super::replay::{Replay, Report};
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

fn report_fault<E: std::fmt::Display>(error: &ReadError<E>, replay: &mut Replay<'_>) -> Result<()> {
    let message = match error.token() {
        "" => error.fault().to_string(),
        token => format!("at `{token}`: {}", error.fault()),
    };
    let position = error.position();
    replay.report(Report {
        plies: error.plies(),
        position: position.as_ref().map(|text| text as _),
        error: Some((error.line(), message)),
        extra: Vec::new(),
    })
}

fn main_line_plies<F: Format>(record: &Record<F::Position>) -> u64 {
    record.main_line().filter(|&node| record[node].ply() != Some(Ply::Setup)).count() as u64
}

/// Reads in `format`, and writes in the same format with its default options.
pub(crate) fn replay<F: Format + Default>(
    format: F,
    input: &mut dyn Read,
    replay: &mut Replay<'_>,
) -> Result<()> {
    let mut reader = Reader::with_format(input, format);
    if replay.options.output.is_none() {
        while let Some(game) = reader.check_game() {
            match game {
                Ok(game) => replay.report(Report::sound(game.plies, &game.position))?,
                Err(error) => report_fault(&error, replay)?,
            }
        }
        return Ok(());
    }
    for game in reader {
        match game {
            Ok(record) => {
                let as_game = || record.to_game().map_err(|error| error.to_string());
                replay.write(|| Ok(F::default().write(&record)), as_game)?;
                let end = record[record.end()].position();
                replay.report(Report::sound(main_line_plies::<F>(&record), end))?;
            }
            Err(error) => report_fault(&error, replay)?,
        }
    }
    Ok(())
}
