//! Any rules and position, then any run of moves: every position is valid and reads back.
#![no_main]

use libfuzzer_sys::fuzz_target;
use ludo_rules::prelude::*;
use rules_core::testing::Line;

fuzz_target!(|line: Line<Position>| {
    rules_fuzz::follow(&line, |position, mv| {
        assert_eq!(position.legal_moves().len(), position.count_moves());
        assert_eq!(position.move_cells(mv).is_empty(), mv.ends().is_none());
        let next = position.play(mv).unwrap();
        assert_eq!(Position::from_setup(&next.to_setup()), Ok(next));
        for player in Player::all(next.player_count()) {
            let Some(fewer) = next.after_leaving(player) else { continue };
            assert_eq!(Position::from_setup(&fewer.to_setup()), Ok(fewer));
        }
    });
});
