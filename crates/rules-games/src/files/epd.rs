//! Chess positions as EPD or FEN.

use chess_rules::epd::Epd;
use chess_rules::pgn::{self, Record};
use chess_rules::variant::{Position, Variant};
use rules_core::{AnyGame, Game, GameState};

use super::found::{Reading, Whole};
use super::positions::{first_line, read_lines};
use super::{Converted, FileFormat, Input, Remark, Report, Source};

pub(super) fn fits(sample: &str) -> bool {
    let Some(line) = first_line(sample) else { return false };
    let board = line.split_whitespace().next().unwrap_or_default();
    let is_board = board.chars().all(|letter| "12345678/pnbrqkPNBRQK".contains(letter));
    (is_board && board.split('/').count() == 8) || line.parse::<Position>().is_ok()
}

pub(super) fn read(input: Input<'_>) -> Source<'_> {
    read_lines(input, |text, line| {
        if names_variant(text) {
            return match text.parse() {
                Ok(position) => Reading::valid(report(&position), Line { position, epd: None }),
                Err(why) => Reading::faulty(Report::fault(line, why)),
            };
        }
        if let Some(position) = shown_variant(text) {
            return Reading::valid(report(&position), Line { position, epd: None });
        }
        match Epd::read(text) {
            Ok((epd, warnings)) => {
                let position = Position::from(*epd.position());
                let warnings =
                    warnings.into_iter().map(|it| Remark::of(&it.on_line(line))).collect();
                Reading::valid(
                    Report { warnings, ..report(&position) },
                    Line { position, epd: Some(epd) },
                )
            }
            Err(why) => Reading::faulty(Report::fault(line, why)),
        }
    })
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

/// The position of a FEN that shows its variant by pockets or checks.
fn shown_variant(line: &str) -> Option<Position> {
    let may_show = line.contains(['[', '~', '+']) || line.matches('/').count() > 7;
    let position: Position = if may_show { line.parse().ok()? } else { return None };
    (position.rules() != Variant::Standard).then_some(position)
}

fn report(position: &Position) -> Report {
    Report {
        names: vec![String::new(); 2],
        position: Some(position.to_string()),
        outcome: position.outcome().map(|outcome| outcome.map_reason(drop)),
        #[cfg(feature = "openings")]
        opening: crate::openings::of(position),
        ..Report::default()
    }
}

struct Line {
    position: Position,
    /// `None` in a variant.
    epd: Option<Epd>,
}

impl Whole for Line {
    fn game(self: Box<Self>) -> Result<Box<dyn AnyGame>, String> {
        Ok(Box::new(Game::new(self.position)))
    }

    fn convert(&self, format: FileFormat) -> Option<Converted> {
        let epd = self.epd.as_ref()?;
        match format {
            FileFormat::Epd => Some(Converted::text(format!("{epd}\n"))),
            FileFormat::Pgn => Some(Converted::text(as_pgn(epd))),
            _ => None,
        }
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
