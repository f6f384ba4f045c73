//! Backgammon for the command.

use std::io::Read;

use backgammon_rules::mat::{Reader, Record, Writer};
use backgammon_rules::{Board, Phase, Point, Position, Side};
use rules_core::{GameState, Notation, Player};
use serde_json::Value;

use super::cli_game::{CliGame, Exporter, POINT};
use crate::failure::{Result, tell};
use crate::files;
use crate::formats::{FileFormat, Replay, Report};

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
    const FORMAT: Option<FileFormat> = Some(FileFormat {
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
        replay,
    });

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

    fn annotate(&self, line: &mut Value) {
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
    let mut writer = Writer::new(Vec::new());
    for read in Reader::new(input) {
        if let Ok(record) = &read {
            let game = || record.to_game().map_err(|error| error.to_string());
            replay.write(|| text(&mut writer, record), game)?;
        }
        let record = read.as_ref().map_or_else(|error| error.partial(), Some);
        let warnings: Vec<_> =
            record.iter().flat_map(|record| record.warnings()).map(ToString::to_string).collect();
        if !replay.options.json {
            for warning in &warnings {
                tell(format_args!("{}, {warning}", files::name(replay.options.file)));
            }
        }
        let column = record.and_then(Record::winner).map(|side| u8::from(side == Side::X));
        let points = record.and_then(Record::outcome).map(|outcome| outcome.points());
        let position = record.map(Record::position);
        replay.report(Report {
            plies: record.map_or(0, |record| record.entries().len() as u64),
            position: position.as_ref().map(|position| position as _),
            error: read.as_ref().err().map(|error| (error.line(), error.fault().to_string())),
            extra: vec![
                ("winner", column.into()),
                ("points", points.into()),
                ("warnings", warnings.into()),
            ],
        })?;
    }
    Ok(())
}
