//! Files of chess positions. Each line is a game of no plies.

use std::convert::Infallible;
use std::io::Read;

use chess_rules::epd::Epd;
use chess_rules::pgn::{self, Record, WarningKind};
use chess_rules::prelude::*;
use chess_rules::variant::{self, Variant};
use rules_core::input::Lines;

use crate::failure::Result;
use crate::formats::{FileFormat, Options, Remark, Replay, Report};

pub(super) const FORMAT: FileFormat = FileFormat {
    name: "EPD",
    game: Some(Position::NAME),
    extensions: &["epd", "fen"],
    recognize: |sample| {
        let first_line = sample.split(['\n', '\r']).find(|line| !says_nothing(line));
        if first_line.is_some_and(|line| line.parse::<variant::Position>().is_ok()) {
            return true;
        }
        let board = first_line.and_then(|line| line.split_whitespace().next());
        board.is_some_and(|board| {
            let is_board = board.chars().all(|letter| "12345678/pnbrqkPNBRQK".contains(letter));
            is_board && board.split('/').count() == 8
        })
    },
    has_tags: false,
    replay,
};

fn says_nothing(line: &str) -> bool {
    let line = line.trim();
    line.is_empty() || line.starts_with(['#', '%', ';']) || line.starts_with("//")
}

fn replay(input: &mut dyn Read, replay: &mut Replay<'_>) -> Result<()> {
    let mut lines = Lines::new(input);
    while let Some(line) = lines.next() {
        let number = lines.number();
        let mut report = match line {
            Ok(line) if says_nothing(&line) => continue,
            Ok(line) if names_variant(&line) => report_variant(&line, number, replay.options),
            Ok(line) => report(&line, number, replay.options),
            Err(error) => Report::fault(number, error),
        };
        if lines.is_encoding_guessed() {
            report.warnings.push(Remark::new(number, WarningKind::GuessedEncoding));
        }
        replay.report(report)?;
    }
    Ok(())
}

/// Whether the line is a position's text that ends in a variant. EPD has no variants, but the
/// operand of its last operation could be such a word.
fn names_variant(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let variant = words.next_back().and_then(|word| word.parse::<Variant>().ok());
    let has_operations =
        words.skip(4).any(|word| word.contains(char::is_alphabetic) && word != "chess960");
    variant.is_some_and(|variant| variant != Variant::Standard) && !has_operations
}

fn report_variant(line: &str, number: u64, options: &Options<'_>) -> Report {
    let position = match line.parse::<variant::Position>() {
        Ok(position) => position,
        Err(error) => return Report::fault(number, error),
    };
    let text = || match options.output {
        Some(format) if format.name == FORMAT.name => Ok(format!("{position}\n")),
        _ => Ok(variant::pgn::write(&variant::pgn::Record::new(position))),
    };
    Report {
        position: Some(position.to_string()),
        ranks: position.outcome().map(|outcome| outcome.ranks().to_vec()),
        copy: options.copy(text, || Ok::<_, Infallible>(Game::new(position))),
        ..Report::default()
    }
}

fn report(line: &str, number: u64, options: &Options<'_>) -> Report {
    let (epd, warnings) = match Epd::read(line) {
        Ok(read) => read,
        Err(error) => return Report::fault(number, error),
    };
    let position = variant::Position::from(*epd.position());
    let text = || match options.output {
        Some(format) if format.name == FORMAT.name => Ok(format!("{epd}\n")),
        _ => Ok(as_pgn(&epd)),
    };
    Report {
        position: Some(position.to_string()),
        ranks: position.outcome().map(|outcome| outcome.ranks().to_vec()),
        warnings: warnings.iter().map(|warning| Remark::new(number, warning)).collect(),
        copy: options.copy(text, || Ok::<_, Infallible>(Game::new(position))),
        ..Report::default()
    }
}

/// PGN has no place for the operations but comments.
fn as_pgn(epd: &Epd) -> String {
    let mut record = Record::new(*epd.position());
    let root = record.root();
    for (opcode, operands) in epd.operations() {
        record[root].comments.push(format!("{opcode} {}", operands.join(" ")));
    }
    pgn::write(&record)
}
