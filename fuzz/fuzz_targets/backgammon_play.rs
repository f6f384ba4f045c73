//! Any board and rules, then any run of rolls, cube actions and plays entered step by step.
#![no_main]

use backgammon_rules::prelude::*;
use rules_core::testing::Line;

libfuzzer_sys::fuzz_target!(|line: Line<Position>| {
    rules_fuzz::follow(&line, |position, mv| {
        assert_eq!(position.legal_moves().len(), position.count_moves());
        if let Move::Play(_) = mv {
            let mut turn = MoveBuilder::new(position);
            for step in position.steps(mv) {
                assert_eq!(turn.step(step.from(), step.to()), Ok(step));
            }
            assert_eq!(turn.finish(), Ok(mv));
        }
    });
});
