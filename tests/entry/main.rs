//! Move entry, tried on every game.

mod allocation;
mod board;
mod kit;
mod pictures;
mod playing;
mod text;

use rules_core::entry::AnyEntry;
use rules_core::{AnyGame, Dice, Registry, Settings, Start};

fn registry() -> Registry {
    Registry::new()
        .with_svg::<chess_rules::variant::Position>()
        .with_svg::<backgammon_rules::Position>()
        .with_svg::<checkers_rules::Position>()
        .with_svg::<halma_rules::Position>()
        .with_svg::<ludo_rules::Position>()
        .with_svg::<tictactoe_rules::Position>()
}

/// A new game of every variant of every game.
fn every_start(registry: &Registry) -> Vec<Box<dyn AnyGame>> {
    let mut games = Vec::new();
    for info in registry.games() {
        for variant in &info.variants {
            let start = Start::new(info.name).with_variant(variant.name);
            games.push(registry.open(&start, Settings::default(), &mut Dice::new(1)).unwrap());
        }
    }
    games
}

fn entry(game: &str, position: &str) -> Box<dyn AnyEntry> {
    registry().entry(game, position).unwrap()
}
