//! Any board and rules, then any run of rolls, cube actions and plays entered step by step.
#![no_main]

use backgammon_rules::Cell;
use backgammon_rules::prelude::*;
use rules_core::testing::Line;

libfuzzer_sys::fuzz_target!(|line: Line<Position>| {
    rules_fuzz::follow(&line, |position, mv| {
        assert_eq!(position.legal_moves().len(), position.count_moves());
        if let Move::Play(_) = mv {
            let cell = |point| Cell::new(position.side_to_move(), point);
            let mut draft = position.draft();
            let mut finished = None;
            for step in position.steps(mv) {
                finished = draft.choose(Choice::step(cell(step.from()), cell(step.to()))).unwrap();
            }
            assert_eq!(finished, Some(mv));
        }
    });
});
