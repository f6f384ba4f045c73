//! A position on the first line and a move on each other. A line that is no legal move picks one.
#![no_main]

use backgammon_rules::prelude::*;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines().take(64);
    let mut position: Position = lines.next().and_then(|id| id.parse().ok()).unwrap_or_default();
    for line in lines {
        let moves = position.legal_moves();
        assert_eq!(moves.len(), position.count_moves());
        if let Ok(mv) = line.parse::<Move>() {
            assert_eq!(mv.to_string().parse(), Ok(mv));
            assert_eq!(position.check(mv).is_ok(), moves.contains(&mv));
        }
        let pick = line.bytes().map(usize::from).sum::<usize>().checked_rem(moves.len());
        let Some(mv) = position.parse_move(line).ok().or(pick.map(|nth| moves[nth])) else { break };
        assert!(moves.contains(&mv));
        assert_eq!(position.parse_move(&position.move_text(mv)), Ok(mv));

        if let Move::Play(_) = mv {
            let mut turn = MoveBuilder::new(&position);
            for step in position.steps(mv) {
                assert_eq!(turn.step(step.from(), step.to()), Ok(step));
            }
            assert_eq!(turn.finish(), Ok(mv));
        }
        position = position.play(mv).expect("a listed move is legal");
        assert_eq!(position.to_string().parse(), Ok(position));
    }
});
