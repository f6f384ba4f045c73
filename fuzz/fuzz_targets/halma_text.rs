//! A position on the first line and moves on the others: nothing panics, and all that is accepted
//! keeps the conformance kit's promises.
#![no_main]

use halma_rules::prelude::*;
use halma_rules::rules_core::testing::check_notation;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let first = lines.next().unwrap_or("");
    let start = first.parse().ok().or_else(|| Position::variant(first));
    let mut position = start.unwrap_or_default();
    if start.is_some() {
        check_notation([position]).unwrap();
    }
    for line in lines.take(32) {
        if let Ok(mv) = line.parse::<Move>() {
            assert_eq!(mv.to_string().parse(), Ok(mv));
            assert_eq!(position.check(mv).is_ok(), position.legal_moves().contains(&mv));
        }
        if let Ok(mv) = position.parse_move(line) {
            assert!(position.legal_moves().contains(&mv));
            position = position.play_unchecked(mv);
        }
    }
    assert_eq!(position.to_string().parse(), Ok(position));
});
