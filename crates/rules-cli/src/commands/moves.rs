//! `rules moves`.

use std::io::{self, Write};

use rules_core::input::{LineError, Lines};
use rules_learn::Encoder;
use serde_json::{Value, json};

use super::shared::describe;
use crate::args::Moves;
use crate::failure::{Context, Result, tell};
use crate::games::{CliGame, Wanted};

pub(super) fn list<P: CliGame>(position: &P) -> Result<()> {
    let mut out = io::stdout().lock();
    for (_, text) in position.legal_move_texts() {
        writeln!(out, "{text}")?;
    }
    if let Some(outcome) = position.outcome() {
        tell(format_args!("The game is over: {}", describe(position, &outcome)));
    }
    Ok(())
}

/// A refused line is answered like any other, so it does not make the command fail.
pub(super) fn batch<P: CliGame>(options: &Moves) -> Result<()> {
    let wanted = Wanted::new(options)?;
    let mut out = io::stdout().lock();
    for line in Lines::new(io::stdin().lock()) {
        let position = match line {
            Ok(line) => line.parse::<P>().map_err(|error| error.to_string()),
            Err(LineError::Io(error)) => return Err(error).at("standard input"),
            Err(error) => Err(error.to_string()),
        };
        let answer = position.map_or_else(
            |error| json!({ "error": error }),
            |p| answer(&p, &wanted, options.actions),
        );
        out.write_all(format!("{answer}\n").as_bytes())?;
    }
    Ok(())
}

fn answer<P: CliGame>(position: &P, wanted: &Wanted, with_actions: bool) -> Value {
    let encoder = with_actions.then(|| position.encoder());
    let entry = |(mv, text): (P::Move, String)| {
        let after = position.play_unchecked(mv).to_string();
        let mut entry = json!({ "move": text, "after": after });
        if position.turn().is_roll() {
            entry["weight"] = position.weight(mv).into();
        }
        if let Some(encoder) = &encoder {
            // A roll takes no action.
            entry["actions"] = encoder.actions_for(position, mv).unwrap_or_default().into();
        }
        entry
    };
    let moves: Vec<Value> = position.legal_move_texts().into_iter().map(entry).collect();
    let outcome = position.outcome().map(|outcome| {
        let reason = outcome.reason().to_string();
        json!({ "ranks": outcome.ranks(), "reason": reason, "points": outcome.points() })
    });
    let mut line = json!({ "position": position.to_string(), "moves": moves, "outcome": outcome });
    position.annotate(wanted, &mut line);
    line
}
