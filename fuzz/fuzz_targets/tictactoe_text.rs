//! Positions and moves.
#![no_main]

use tictactoe_rules::Position;

libfuzzer_sys::fuzz_target!(|text: &str| rules_fuzz::position_and_moves::<Position>(text));
