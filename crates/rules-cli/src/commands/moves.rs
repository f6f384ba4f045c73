//! `rules moves`.

use std::io::{self, Write};

use rules_core::input::{LineError, Lines};
use rules_core::{Dice, OpenError, Start};
use rules_games::{AnyPosition, Games};
use serde_json::{Value, json};

use super::facts::Facts;
use super::shared::describe;
use crate::args::Moves;
use crate::failure::{Context, Result, tell};

pub(super) fn list(position: &AnyPosition) -> Result<()> {
    let mut out = io::stdout().lock();
    for mv in position.legal_moves().iter() {
        writeln!(out, "{mv}")?;
    }
    if let Some(outcome) = position.outcome() {
        tell(format_args!("The game is over: {}", describe(position, &outcome)));
    }
    Ok(())
}

/// A refused line is answered like any other, so it does not make the command fail.
pub(super) fn batch(games: &Games, options: &Moves) -> Result<()> {
    let facts = Facts::new(options)?;
    if let Some(mebibytes) = options.solve_memory {
        games.set_solver_memory((mebibytes as usize).saturating_mul(1 << 20));
    }
    let mut unused = Dice::new(0);
    let mut out = io::stdout().lock();
    for line in Lines::new(io::stdin().lock()) {
        let position = match line {
            Ok(line) => {
                games.position(&Start::new(&options.start.game).with_position(line), &mut unused)
            }
            Err(LineError::Io(error)) => return Err(error).at("standard input"),
            Err(error) => Err(OpenError::Position(error.to_string())),
        };
        let answer = match position {
            Ok(position) => answer(&position, &facts, options.actions)?,
            Err(OpenError::Position(why)) => json!({ "error": why }),
            Err(other) => return Err(other).at("standard input"),
        };
        out.write_all(format!("{answer}\n").as_bytes())?;
    }
    Ok(())
}

fn answer(position: &AnyPosition, facts: &Facts, with_actions: bool) -> Result<Value> {
    let mut moves = Vec::new();
    for mv in position.legal_moves().iter() {
        let mut entry = json!({ "move": mv.to_string(), "after": mv.after().to_string() });
        if let Some(weight) = mv.weight() {
            entry["weight"] = weight.into();
        }
        moves.push(entry);
    }
    if with_actions {
        for (entry, actions) in moves.iter_mut().zip(position.actions().at("--actions")?) {
            entry["actions"] = actions.into();
        }
    }
    let outcome = position.outcome().map(|outcome| {
        json!({ "ranks": outcome.ranks(), "reason": outcome.reason(), "points": outcome.points() })
    });
    let mut line = json!({ "position": position.to_string(), "moves": moves, "outcome": outcome });
    facts.add(position, &mut line)?;
    Ok(line)
}
