//! Backgammon match text.

use backgammon_rules::Side;
use backgammon_rules::mat::{Reader, Record};
use rules_core::AnyGame;

use super::found::{Reading, Whole};
use super::writer::Form;
use super::{Converted, FileFormat, Input, Remark, Report, Source};

pub(super) fn fits(sample: &str) -> bool {
    sample.split(['\n', '\r']).any(|line| {
        let line = line.trim().to_ascii_lowercase();
        line.starts_with(|first: char| first.is_ascii_digit()) && line.ends_with("point match")
    })
}

pub(super) fn read(input: Input<'_>) -> Source<'_> {
    Box::new(Reader::new(input).map(|read| match read {
        Ok(record) => Reading::valid(report(&record), record).found(),
        Err(error) => {
            let mut report = error.partial().map(report).unwrap_or_default();
            report.error = Some(Remark::new(error.line(), error.fault()));
            Reading::faulty(report).found()
        }
    }))
}

fn report(record: &Record) -> Report {
    Report {
        names: Side::ALL.map(|side| record.name(side).into()).into(),
        plies: record.entries().len() as u64,
        position: Some(record.position().to_string()),
        outcome: record.outcome().map(|outcome| outcome.map_reason(drop)),
        warnings: record.warnings().iter().map(Remark::of).collect(),
        ..Report::default()
    }
}

impl Whole for Record {
    fn game(self: Box<Self>) -> Result<Box<dyn AnyGame>, String> {
        Ok(Box::new(self.to_game().map_err(|why| why.to_string())?))
    }

    fn convert(&self, format: FileFormat) -> Option<Converted> {
        if format != FileFormat::MatchText {
            return None;
        }
        Some(Converted(Form::Match(Box::new(self.clone()))))
    }
}
