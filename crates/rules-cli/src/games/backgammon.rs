//! Backgammon for the command.

use std::io::Read;

use backgammon_rules::mat::{Reader, Record, Warning, Writer};
use backgammon_rules::{Position, Side};
use rules_core::Notation;
use serde_json::Value;

use super::cli_game::{CliGame, Exporter};
use crate::failure::Result;
use crate::formats::{FileFormat, Remark, Replay, Report};

impl CliGame for Position {
    type Evaluation = rules_search::Heuristic;
    const FORMATS: &'static [FileFormat] = &[FileFormat {
        name: "backgammon match text",
        game: Some(Self::NAME),
        extensions: &["mat", "txt"],
        recognize: |sample| {
            sample.split(['\n', '\r']).any(|line| {
                let line = line.trim().to_ascii_lowercase();
                line.starts_with(|first: char| first.is_ascii_digit())
                    && line.ends_with("point match")
            })
        },
        has_tags: false,
        replay,
    }];

    fn annotate(&self, _wanted: &super::Wanted, line: &mut Value) {
        line["gnu_id"] = self.gnu_id().to_string().into();
    }

    fn exporter() -> Exporter<Self> {
        let mut writer = Writer::new(Vec::new());
        Box::new(move |game| text(&mut writer, &Record::from(game)))
    }
}

fn text(writer: &mut Writer<Vec<u8>>, record: &Record) -> std::result::Result<String, String> {
    writer.write(record).map_err(|error| error.to_string())?;
    String::from_utf8(std::mem::take(writer.get_mut())).map_err(|error| error.to_string())
}

fn replay(input: &mut dyn Read, replay: &mut Replay<'_>) -> Result<()> {
    let options = replay.options;
    let mut writer = Writer::new(Vec::new());
    for read in Reader::new(input) {
        let mut report = report(read.as_ref().map_or_else(|error| error.partial(), Some));
        match &read {
            // The writer counts the games of a match, so it must see only those that are kept.
            Ok(_) if report.is_faulty(options) => {}
            Ok(record) => {
                report.copy = options.copy(|| text(&mut writer, record), || record.to_game())
            }
            Err(error) => report.error = Some(Remark::new(error.line(), error.fault())),
        }
        replay.report(report)?;
    }
    Ok(())
}

/// `winner` is the column of the file, and `ranks` are by seat.
fn report(record: Option<&Record>) -> Report {
    let column = record.and_then(Record::winner).map(|side| u8::from(side == Side::X));
    let outcome = record.and_then(Record::outcome);
    let points = outcome.as_ref().map(|outcome| outcome.points());
    Report {
        plies: record.map_or(0, |record| record.entries().len() as u64),
        position: record.map(|record| record.position().to_string()),
        ranks: outcome.map(|outcome| outcome.ranks().to_vec()),
        warnings: record.iter().flat_map(|record| record.warnings()).map(remark).collect(),
        extra: vec![("winner", column.into()), ("points", points.into())],
        ..Report::default()
    }
}

/// The text of every warning starts with its line.
fn remark(warning: &Warning) -> Remark {
    let text = warning.to_string();
    Remark::new(warning.line(), text.split_once(": ").map_or(&*text, |(_, message)| message))
}
