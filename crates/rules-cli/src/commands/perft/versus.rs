//! `rules perft chess --engine`: finding where a UCI engine's move generator goes wrong.

use std::io::{self, Write};
use std::time::Duration;

use chess_rules::variant::prelude::*;
use chess_rules::{FenStyle, File};
use indicatif::ProgressBar;
use rules_core::perft::Difference;
use rules_games::AnyPosition;

use super::counting::Counting;
use super::engine::Engine;
use super::suite;
use crate::args::Perft;
use crate::failure::{Failure, Result};

pub(super) fn run(
    start: &AnyPosition,
    command: &str,
    counting: &Counting,
    options: &Perft,
) -> Result<()> {
    as_chess(start)?;
    let mut engine = Engine::start(command, options.engine_timeout.map(Duration::from_secs))?;
    if let Some(path) = &options.suite {
        return suite::check(start, path, options.max_nodes, counting, |position, depth| {
            let difference = compare(&mut engine, counting, position, depth)?;
            Ok(difference.map(|difference| format!("the engine differs\n{difference}")))
        });
    }
    let depth = options.depth.unwrap_or(0);
    let Some(difference) = compare(&mut engine, counting, start, depth)? else {
        let total = counting.count(start, depth, "")?;
        return Ok(writeln!(io::stdout(), "the engine agrees to depth {depth}\n{total}")?);
    };
    // A closed pipe must not hide a failed check.
    let _ = writeln!(io::stdout(), "{difference}");
    Err(Failure::Input("the engine's move generator differs".into()))
}

fn as_chess(position: &AnyPosition) -> Result<&Position> {
    position.downcast_ref().ok_or_else(|| Failure::Usage("--engine is only for chess".into()))
}

fn compare(
    engine: &mut Engine,
    counting: &Counting,
    start: &AnyPosition,
    depth: u32,
) -> Result<Option<Difference<Position, String>>> {
    let start = as_chess(start)?;
    let is_chess960 = needs_chess960(start);
    engine.set_chess960(is_chess960)?;
    engine.set_variant(start.rules())?;
    let fen = start.fen(FenStyle::default());
    // Under `UCI_Chess960`, all castling is written as the king taking its rook.
    let name = |position: &Position, mv: Move| {
        if is_chess960 { mv.to_string() } else { position.uci(mv).to_string() }
    };
    let spinner = ProgressBar::new_spinner();
    spinner.enable_steady_tick(Duration::from_millis(200));
    let divide = |line: &[String], depth| {
        spinner.set_message(format!("comparing at depth {depth} {}", line.join(" ")));
        engine.divide(&fen, line, depth)
    };
    let found = counting.with(|counter| {
        let counter = counter.downcast_ref().expect("the counter was made for this game");
        counter.compare(start, depth, name, divide)
    });
    spinner.finish_and_clear();
    found.map_err(|error| Failure::Input(error.to_string()))
}

fn needs_chess960(position: &Position) -> bool {
    Side::ALL.into_iter().any(|side| {
        let mut rooks = (position.castling_rooks() & position.by_side(side)).into_iter();
        let king = position.by_piece(Piece::new(side, Role::King)).first();
        let is_king_home = king.is_some_and(|king| king.file() == File::E);
        rooks.any(|rook| !is_king_home || !matches!(rook.file(), File::A | File::H))
    })
}
