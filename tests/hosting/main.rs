//! Hosting, tried on every game.

mod clocks;
mod codes;
mod conduct;
mod registry;
mod requests;
mod rulings;
mod simulation;
mod stored;
mod table_rules;
mod tables;

use std::time::Duration;

use rules_core::{Action, AnyGame, Coded, Dice, Player, Registry, Settings, Start};

const ANN: Player = Player::FIRST;
const BOB: Player = Player::SECOND;
const CY: Player = Player::new(2);

/// Seat 1 can finish seat 3 with `f8-f10`, by filling the last cell of its target. Seat 3 can
/// finish itself with `f9-f10`.
const HALMA_ENDING: &str = "star ./1./.../.1../...2.....3333/.2.....13.33/.2.......33/...2.2...3/\
    ........./2.....2.../1......1.../2..2......../............./21../1../11/1 1 - anti-spoiling";

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn registry() -> Registry {
    Registry::new()
        .with::<chess_rules::Position>()
        .with::<backgammon_rules::Position>()
        .with::<checkers_rules::Position>()
        .with::<draughts_rules::Position>()
        .with::<halma_rules::Position>()
        .with::<ludo_rules::Position>()
        .with::<tictactoe_rules::Position>()
}

fn settings(lines: &[&str]) -> Settings {
    serde_json::from_value(lines.into()).unwrap()
}

fn open_start(start: &Start, lines: &[&str]) -> Box<dyn AnyGame> {
    registry().open(start, settings(lines), &mut Dice::new(1)).unwrap()
}

fn open(game: &str, lines: &[&str]) -> Box<dyn AnyGame> {
    open_start(&Start::new(game), lines)
}

fn play(game: &mut dyn AnyGame, moves: &str) {
    for mv in moves.split_whitespace() {
        game.play(mv).unwrap();
    }
}

/// The code with which an action is refused.
fn refusal(game: &mut dyn AnyGame, player: Player, action: Action<String>) -> String {
    game.act(player, action).unwrap_err().message().code
}

fn result(game: &dyn AnyGame) -> (Vec<u8>, String) {
    let outcome = game.outcome().unwrap();
    (outcome.ranks().to_vec(), outcome.reason().to_string())
}

fn times(game: &dyn AnyGame) -> Vec<u64> {
    let clock = game.clock().unwrap();
    Player::all(game.player_count()).map(|player| clock.remaining(player).as_secs()).collect()
}
