//! What the test files share.

use chess_rules::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rules_core::Reason;

pub(crate) const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
pub(crate) const CASTLES: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
pub(crate) const PROMOTES: &str = "3r3k/2P5/8/8/8/8/8/K7 w - - 0 1";

pub(crate) fn at(fen: &str) -> Position {
    fen.parse().unwrap()
}

pub(crate) fn play(game: &mut Game<Position>, moves: &str) {
    for text in moves.split(' ') {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
}

pub(crate) fn reason(game: &Game<Position>) -> Option<Reason<Ending>> {
    game.outcome().map(|outcome| *outcome.reason())
}

pub(crate) fn positions() -> impl Strategy<Value = Position> {
    any::<Position>()
}

pub(crate) fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut moves: Vec<Move> = moves.into_iter().collect();
    moves.sort();
    moves
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
