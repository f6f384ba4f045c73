//! Position and move text.
#![no_main]

use tictactoe_rules::Position;

libfuzzer_sys::fuzz_target!(|text: &str| rules_fuzz::conforming_text::<Position>(text));
