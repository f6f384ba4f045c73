//! What `moves --batch` adds to the moves.

use std::io::Read;
use std::path::Path;

use chess_rules::CanMate;
use chess_rules::book::Book;
use chess_rules::prelude::*;
use chess_rules::variant;
use rules_games::{AnyPosition, Unsolved};
use rules_search::{ProbeError, Syzygy};
use serde_json::{Value, json};

use super::shared::opening_json;
use crate::args;
use crate::failure::{Context, Failure, Result};

/// The most positions that `--can-mate` keeps for one answer.
const MATING_BUDGET: u32 = 1_000_000;

const MOST_BOOK_BYTES: u64 = 2 << 30;

/// The facts that the user has asked for, besides those that are always given.
pub(super) struct Facts {
    book: Option<Vec<u8>>,
    can_mate: bool,
    syzygy: Option<Syzygy>,
    solve: bool,
}

impl Facts {
    pub(super) fn new(args: &args::Moves) -> Result<Self> {
        let needs_chess = args.book.is_some() || args.can_mate || args.syzygy.is_some();
        if needs_chess && args.start.game != Position::NAME {
            return Err(Failure::Usage(
                "--book, --can-mate and --syzygy are only for chess".into(),
            ));
        }
        Ok(Self {
            book: args.book.as_deref().map(read_book).transpose()?,
            can_mate: args.can_mate,
            syzygy: args.syzygy.as_ref().map(Syzygy::open).transpose().at("--syzygy")?,
            solve: args.solve,
        })
    }

    pub(super) fn add(&self, position: &AnyPosition, line: &mut Value) -> Result<()> {
        if let Some(chess) = position.downcast_ref() {
            annotate(chess, self, line);
            line["opening"] = opening_json(position.opening());
            if let Some(tables) = &self.syzygy {
                probe(chess, tables, line)?;
            }
        }
        if let Some(backgammon) = position.downcast_ref::<backgammon_rules::Position>() {
            line["gnu_id"] = backgammon.gnu_id().to_string().into();
        }
        if self.solve {
            line["solved"] = solve(position)?;
        }
        Ok(())
    }
}

fn solve(position: &AnyPosition) -> Result<Value> {
    match position.solve() {
        Ok(solution) => Ok(json!({ "value": solution.value.to_string(), "plies": solution.plies })),
        Err(Unsolved::TooLarge) => Ok(Value::Null),
        Err(why) => Err(Failure::Usage(format!("--solve: {why}"))),
    }
}

fn probe(position: &variant::Position, tables: &Syzygy, line: &mut Value) -> Result<()> {
    for field in ["wdl", "dtz", "syzygy_move"] {
        line[field] = Value::Null;
    }
    let Some(position) = position.as_standard() else {
        line["syzygy_error"] = "the tables are only for standard chess".into();
        return Ok(());
    };
    match tables.probe(position) {
        Ok(probe) => {
            line["wdl"] = (probe.wdl as i8).into();
            line["dtz"] = probe.dtz.into();
            line["syzygy_move"] = json!(probe.best_moves.first().map(|&mv| position.move_text(mv)));
        }
        Err(why @ ProbeError::Failed) => return Err(why).at("--syzygy"),
        Err(why) => {
            // The WDL tables alone know the result if the count is fresh, or cannot matter.
            let wdl = tables.wdl_ignoring_clock(position).ok().map(|wdl| wdl as i8);
            line["wdl"] = json!(wdl.filter(|wdl| position.halfmove_clock() == 0 || wdl.abs() < 2));
            line["syzygy_error"] = why.to_string().into();
        }
    }
    Ok(())
}

fn read_book(path: &Path) -> Result<Vec<u8>> {
    let file = std::fs::File::open(path).at(path.display())?;
    let facts = file.metadata().at(path.display())?;
    if !facts.is_file() || facts.len() > MOST_BOOK_BYTES {
        return Err("a book must be a plain file of at most 2 GiB").at(path.display());
    }
    let mut bytes = Vec::new();
    file.take(MOST_BOOK_BYTES).read_to_end(&mut bytes).at(path.display())?;
    Book::new(&bytes).check().at(path.display())?;
    Ok(bytes)
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn annotate(position: &variant::Position, wanted: &Facts, line: &mut Value) {
    line["key"] = hex(&position.key().to_be_bytes()).into();
    line["packed"] = hex(&position.pack()).into();
    if let Some(standard) = position.as_standard() {
        annotate_standard(standard, wanted, line);
    }
    if wanted.can_mate {
        line["can_mate"] = json!(Side::ALL.map(|side| can_win(position, side)));
    }
}

/// `None` if it is not known. Only standard chess is searched, so an unfinished game of a variant
/// is judged by its material.
fn can_win(position: &variant::Position, side: Side) -> Option<bool> {
    if let Some(standard) = position.as_standard() {
        return match standard.can_mate(side, MATING_BUDGET) {
            CanMate::Yes(_) => Some(true),
            CanMate::No => Some(false),
            CanMate::Unknown => None,
        };
    }
    if !position.has_moves() {
        return Some(position.outcome()?.winner() == Some(side.player()));
    }
    if position.has_winning_material(side) { None } else { Some(false) }
}

fn annotate_standard(position: &Position, wanted: &Facts, line: &mut Value) {
    line["polyglot_key"] = hex(&position.polyglot_key().to_be_bytes()).into();
    if let Some(book) = &wanted.book {
        let moves = Book::new(book).moves(position);
        line["book"] = moves
            .map(|it| json!({ "move": position.move_text(it.mv), "weight": it.weight }))
            .collect();
    }
}
