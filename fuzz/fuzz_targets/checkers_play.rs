//! Any board and rules, then any run of moves entered hop by hop: every position is valid and reads
//! back.
#![no_main]

use checkers_rules::prelude::*;
use checkers_rules::{MoveBuilder, Setup};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    let Some(([options, squares @ ..], choices)) = bytes.split_first_chunk::<33>() else { return };
    let rules = Rules::ENGLISH.with_giveaway(options & 1 != 0);
    let mut setup = Setup::new(rules.with_optional_capture(options & 2 != 0));
    for (square, byte) in Square::all().zip(squares).filter(|(_, byte)| *byte & 4 != 0) {
        let side = if byte & 1 == 0 { Side::Black } else { Side::White };
        let is_king = byte & 2 != 0 || matches!(square.row(), 0 | 7);
        setup.pieces.push((square, Piece::new(side, if is_king { Role::King } else { Role::Man })));
    }
    let mut position = Position::from_setup(&setup).unwrap();
    for &choice in choices {
        let moves = position.legal_moves();
        let replies = moves.iter().map(|&mv| position.play_unchecked(mv).count_moves() as u64);
        assert_eq!(position.perft(2), replies.sum());
        assert_eq!(position.rotate().count_moves(), moves.len());
        assert_eq!(moves.is_empty(), position.outcome().is_some());
        let Some(&mv) = moves.get(usize::from(choice) % moves.len().max(1)) else { break };
        let mut builder = MoveBuilder::new(&position);
        for step in position.steps(mv) {
            assert_eq!(builder.step(step.from, step.to), Ok(step));
        }
        assert_eq!(builder.finish(), Ok(mv));
        assert_eq!(position.parse_move(&position.move_text(mv)), Ok(mv));
        position = position.play(mv).unwrap();
        assert_eq!(Position::from_setup(&position.to_setup()), Ok(position));
    }
    assert_eq!(position.to_string().parse(), Ok(position));
});
