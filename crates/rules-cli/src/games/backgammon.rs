//! Backgammon for the command.

use std::io::Read;

use backgammon_rules::mat::{Reader, Record, Warning, Writer};
use backgammon_rules::{Board, Phase, Point, Position, Side};
use rules_core::{GameState, Notation, Player};
use serde_json::Value;

use super::cli_game::{CliGame, Exporter, POINT};
use crate::failure::Result;
use crate::formats::{FileFormat, Remark, Replay, Report};

/// What the right to roll is worth: half of an average roll.
const ROLL_PIPS: i64 = 4;

/// How far the mover is from winning, in pips, with allowances for made points and exposed blots.
fn burden(board: &Board) -> i64 {
    let has_contact = board.has_contact();
    let enemy_back = board.flip().back_point().number();
    let cost = |point: Point| {
        let count = i64::from(board.checkers(point));
        let number = i64::from(point.number());
        let is_exposed = has_contact && point.number() + enemy_back > 25;
        match (number, count) {
            (0, _) => 0,
            (25, _) => 4 * count,
            (_, 1) if is_exposed => 2 + (25 - number) / 4,
            (3..=8, 2..) if is_exposed => count - 5,
            (7.., _) => 2 * count,
            _ => count,
        }
    };
    i64::from(board.pip_count()) + Point::all().map(cost).sum::<i64>()
}

impl CliGame for Position {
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

    fn evaluate(&self, player: Player) -> i64 {
        let (own, other) = (burden(&self.board()), burden(&self.board().flip()));
        let lead = other - own + ROLL_PIPS;
        // The longer the race, the less a lead is worth.
        let equity = POINT * lead / (lead.abs() + 4 + (own + other) / 12);
        let stake = i64::from(self.cube().value());
        // Owning the cube is worth something, or the bot would double on the slightest lead.
        let held = |owner| if owner == self.side_on_roll() { POINT / 6 } else { -POINT / 6 };
        let on_roll = match self.phase() {
            Phase::Opening => 0,
            Phase::Offered(_) if self.side_to_move() == self.side_on_roll() => {
                stake * (2 * (equity - POINT / 6)).max(-POINT)
            }
            Phase::Offered(_) => stake * (2 * (equity - POINT / 6)).min(POINT),
            _ => stake * (equity + self.cube().owner().map_or(0, held)).clamp(1 - POINT, POINT - 1),
        };
        if self.side_on_roll().player() == player { on_roll } else { -on_roll }
    }

    fn annotate(&self, _wanted: &super::Wanted, line: &mut Value) {
        line["gnu_id"] = self.gnu_id().to_string().into();
        if let Some(outcome) = self.outcome() {
            line["outcome"]["points"] = outcome.points().into();
        }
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
