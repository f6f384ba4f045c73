//! Any variant and board, then any run of moves entered jump by jump: every position is valid and reads
//! back.
#![no_main]

use draughts_rules::prelude::*;
use libfuzzer_sys::fuzz_target;
use rules_core::testing::Line;

fuzz_target!(|line: Line<Position>| {
    rules_fuzz::follow(&line, |position, mv| {
        let mut draft = position.draft();
        let mut entered = None;
        for step in position.steps(mv) {
            entered = draft.choose(Choice::step(step.from, step.to)).unwrap();
        }
        assert_eq!(entered, Some(mv));
        let next = position.play(mv).unwrap();
        assert_eq!(Position::from_setup(&next.to_setup()), Ok(next));
    });
});
