//! Any board and rules, then any run of moves entered hop by hop: every position is valid and reads
//! back.
#![no_main]

use checkers_rules::prelude::*;
use libfuzzer_sys::fuzz_target;
use rules_core::Symmetry;
use rules_core::testing::Line;

fuzz_target!(|line: Line<Position>| {
    rules_fuzz::follow(&line, |position, mv| {
        let moves = position.legal_moves();
        let replies = moves.iter().map(|&mv| position.play_unchecked(mv).count_moves() as u64);
        assert_eq!(position.perft(2), replies.sum());
        assert_eq!(position.image(Symmetry::HALF_TURN).unwrap().count_moves(), moves.len());

        let mut draft = position.draft();
        let mut finished = None;
        for step in position.steps(mv) {
            finished = draft.choose(Choice::step(step.from, step.to)).unwrap();
        }
        assert_eq!(finished, Some(mv));
        let next = position.play(mv).unwrap();
        assert_eq!(Position::from_setup(&next.to_setup()), Ok(next));
    });
});
