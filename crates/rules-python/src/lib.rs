//! The module `board_rules._native`. `_native.pyi` has its types and its documentation.

mod batch;
mod convert;
mod env;
mod files;
mod game;
mod moves;
mod position;

use std::sync::LazyLock;

use pyo3::prelude::*;
use rules_games::Games;

static GAMES: LazyLock<Games> = LazyLock::new(Games::all);

/// Each game's name, with the names of its variants.
#[pyfunction]
fn variants() -> Vec<(&'static str, Vec<&'static str>)> {
    let names =
        GAMES.games().map(|game| (game.name, game.variants.iter().map(|v| v.name).collect()));
    names.collect()
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        batch::Batch, env::Env, files::Reader, files::Samples, game::Game, moves::Move,
        moves::Moves, position::Position, variants,
    };
}
