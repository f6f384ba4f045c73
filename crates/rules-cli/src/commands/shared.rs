//! What several subcommands need.

use std::fmt::Display;

use rules_core::{Dice, Outcome, Player};
use rules_games::AnyPosition;

use crate::failure::{Context, Result};

/// Dice from this seed, or else from the system.
pub(super) fn dice(seed: Option<u64>) -> Result<Dice> {
    if let Some(seed) = seed {
        return Ok(Dice::new(seed));
    }
    let mut secret = [0; 32];
    getrandom::fill(&mut secret).at("the system gives no random numbers")?;
    Ok(Dice::from_seed(secret))
}

/// Plays moves given as text, showing each to `watch` with the position before it.
pub(super) fn play_texts(
    mut position: AnyPosition,
    texts: &[String],
    mut watch: impl FnMut(&AnyPosition, &str),
) -> Result<AnyPosition> {
    for (index, text) in texts.iter().enumerate() {
        let after = position.play(text).at(format_args!("move {} (`{text}`)", index + 1))?;
        watch(&position, text);
        position = after;
    }
    Ok(position)
}

/// A result in words, with the players' names.
pub(super) fn describe(position: &AnyPosition, outcome: &Outcome<impl Display>) -> String {
    let reason = outcome.reason();
    if outcome.is_draw() {
        return format!("Draw ({reason})");
    }
    if let Some(winner) = outcome.winner() {
        let name = position.player_name(winner);
        if outcome.points() > 1 {
            return format!("{name} wins {} points ({reason})", outcome.points());
        }
        if position.player_count() == 2 {
            return format!("{name} wins ({reason})");
        }
    }
    let mut places: Vec<_> =
        outcome.ranks().iter().zip(Player::all(position.player_count())).collect();
    places.sort();
    let place = |&(rank, player)| format!("{rank}. {}", position.player_name(player));
    format!("{} ({reason})", places.iter().map(place).collect::<Vec<_>>().join(", "))
}

pub(super) fn thread_pool(threads: Option<u16>) -> Result<rayon::ThreadPool> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
    builder.stack_size(16 << 20).build().at("cannot start the threads")
}

pub(super) fn opening_json(opening: Option<rules_games::Opening>) -> serde_json::Value {
    opening.map(|it| serde_json::json!({ "eco": it.eco, "name": it.name })).into()
}
