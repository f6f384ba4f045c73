//! Runs these crates and their peers on the same work, and prints how many times faster ours are.

#[cfg(not(target_family = "wasm"))]
mod backgammon;
mod checkers;
mod chess;
mod chess_engine;
mod chess_variants;
mod draughts;
mod halma;
mod ludo;
#[cfg(not(target_family = "wasm"))]
mod mating;
mod pgn;
mod platform;
#[cfg(not(target_family = "wasm"))]
mod playout;
mod race;
#[cfg(not(target_family = "wasm"))]
mod tictactoe;

use std::process::ExitCode;

use clap::Parser;
use clap::builder::PossibleValuesParser;
use race::Versus;

type Tasks = fn(&Versus);

const GAMES: &[(&str, Tasks)] = &[
    ("chess", chess::run),
    #[cfg(not(target_family = "wasm"))]
    ("dead-positions", mating::run),
    ("checkers", checkers::run),
    ("draughts", draughts::run),
    ("halma", halma::run),
    ("ludo", ludo::run),
    #[cfg(not(target_family = "wasm"))]
    ("backgammon", backgammon::run),
    #[cfg(not(target_family = "wasm"))]
    ("tictactoe", tictactoe::run),
];

/// Races these crates against their peers, on one thread and through public APIs.
#[derive(Parser)]
#[command(args_override_self = true)]
struct Args {
    /// The games to race [default: all]
    #[arg(value_parser = PossibleValuesParser::new(GAMES.iter().map(|(name, _)| name)))]
    games: Vec<String>,
    /// Race only these tasks
    #[arg(long, value_delimiter = ',')]
    task: Vec<String>,
    /// How many rounds to take the best of
    #[arg(long, default_value_t = 25, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Print one JSON line for each task, against its fastest peer
    #[arg(long)]
    json: bool,
}

fn main() -> ExitCode {
    let Args { games, task, rounds, json } = match Args::try_parse_from(platform::arguments()) {
        Ok(args) => args,
        Err(error) => {
            platform::print(&error.to_string());
            return ExitCode::from(error.exit_code() as u8);
        }
    };
    for &(game, run) in GAMES {
        if games.is_empty() || games.iter().any(|name| name == game) {
            run(&Versus { game, tasks: &task, rounds, json });
        }
    }
    ExitCode::SUCCESS
}
