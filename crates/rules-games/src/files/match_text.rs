//! Backgammon match text.

use std::sync::Arc;

use backgammon_rules::Side;
use backgammon_rules::mat::{Reader, Record};
use rules_core::{AnyGame, Game};

use super::found::{Reading, Whole};
use super::writer::Form;
use super::{Converted, FileFormat, Input, Remark, Report, Source};

/// A longer session is read as several, so that memory does not grow with the file.
const MOST_GAMES: usize = 128;

pub(super) fn fits(sample: &str) -> bool {
    sample.split(['\n', '\r']).any(|line| {
        let line = line.trim().to_ascii_lowercase();
        line.starts_with(|first: char| first.is_ascii_digit()) && line.ends_with("point match")
    })
}

pub(super) fn read(input: Input<'_>) -> Source<'_> {
    let mut so_far: Vec<Arc<Record>> = Vec::new();
    Box::new(Reader::new(input).map(move |read| match read {
        Ok(record) => {
            if so_far.len() == MOST_GAMES || !so_far.last().is_some_and(|last| record.follows(last))
            {
                so_far.clear();
            }
            let report = report(&record);
            let game = InMatch { earlier: so_far.clone(), record: Arc::new(record) };
            so_far.push(Arc::clone(&game.record));
            Reading::valid(report, game).found()
        }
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

/// A game with those before it in its match.
struct InMatch {
    earlier: Vec<Arc<Record>>,
    record: Arc<Record>,
}

impl Whole for InMatch {
    fn game(self: Box<Self>) -> Result<Box<dyn AnyGame>, String> {
        Ok(Box::new(self.record.to_game().map_err(|why| why.to_string())?))
    }

    fn game_in_match(self: Box<Self>) -> Result<Box<dyn AnyGame>, String> {
        let after = |game: Game<_>, previous: Option<Game<_>>| match previous {
            Some(previous) => game.following(&previous),
            None => game,
        };
        let mut previous = None;
        for record in &self.earlier {
            // A game in which an illegal play stood cannot be held, so the match starts after it.
            previous = record.to_game().ok().map(|game| after(game, previous));
        }
        let game = self.record.to_game().map_err(|why| why.to_string())?;
        Ok(Box::new(after(game, previous)))
    }

    fn convert(&self, format: FileFormat) -> Option<Converted> {
        if format != FileFormat::MatchText {
            return None;
        }
        Some(Converted {
            form: Form::Match(vec![Record::clone(&self.record)]),
            warnings: Vec::new(),
        })
    }
}
