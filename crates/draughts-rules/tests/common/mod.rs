//! What the test files share.

use draughts_rules::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub(crate) fn position(text: &str) -> Position {
    text.parse().unwrap()
}

/// The legal moves as text, sorted.
pub(crate) fn moves(text: &str) -> Vec<String> {
    let position = position(text);
    let mut moves: Vec<_> =
        position.legal_moves().iter().map(|&mv| position.move_text(mv)).collect();
    moves.sort();
    moves
}

/// The position after some moves, parted by spaces.
pub(crate) fn after(text: &str, moves: &str) -> String {
    let play = |position: Position, mv| position.play(position.parse_move(mv).unwrap()).unwrap();
    moves.split_whitespace().fold(position(text), play).to_string()
}

pub(crate) fn refusal(text: &str, mv: &str) -> String {
    position(text).parse_move(mv).unwrap_err().to_string()
}
