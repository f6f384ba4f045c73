//! A position on the first line and moves on the others: nothing panics, and all that is accepted
//! is legal and reads back.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    rules_fuzz::position_and_moves::<draughts_rules::Position>(text);
});
