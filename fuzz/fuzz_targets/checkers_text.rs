//! A position on the first line and moves on the others: nothing panics, and all that is accepted
//! keeps the conformance kit's promises.
#![no_main]

use checkers_rules::prelude::*;
use checkers_rules::rules_core::testing::check_notation;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &str| {
    rules_fuzz::position_and_moves::<Position>(text);
    let Some(Ok(position)) = text.lines().next().map(str::parse::<Position>) else { return };
    check_notation([position]).unwrap();
    for mv in text.lines().filter_map(|line| line.parse::<Move>().ok()) {
        assert_eq!(mv.to_string().parse(), Ok(mv));
        assert_eq!(position.check(mv).is_ok(), position.legal_moves().contains(&mv));
    }
});
