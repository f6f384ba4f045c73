//! `rules games`: what can be opened.

use std::io::{self, Write};

use rules_games::Games;

use crate::failure::Result;

pub(super) fn run(games: &Games, json: bool) -> Result<()> {
    let mut out = io::stdout().lock();
    for game in games.games() {
        if json {
            writeln!(out, "{}", serde_json::json!(game))?;
            continue;
        }
        writeln!(out, "{}", game.name)?;
        for variant in &game.variants {
            let mut line = format!("  {:<18}{} players", variant.name, variant.players);
            if let Some(numbers) = &variant.drawn {
                line += &format!(", at random from {} to {}", numbers.start(), numbers.end());
            }
            let options: Vec<String> =
                variant.options.iter().map(|(name, value)| format!("{name}={value}")).collect();
            if !options.is_empty() {
                line += &format!("; {}", options.join(" "));
            }
            writeln!(out, "{line}")?;
        }
    }
    Ok(())
}
