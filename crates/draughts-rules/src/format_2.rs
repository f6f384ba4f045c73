//! The rulings of save formats 1 and 2, by which the events of such saves are still judged.
//!
//! A capture that brought another limit into force started the endgame's count again.

use rules_core::GameState;
use rules_core::support::Format2;

use crate::{Move, Position};

pub(crate) const RULINGS: Format2<Position> = Format2 { play_unchecked, ..Format2::UNCHANGED };

fn play_unchecked(position: &Position, mv: Move) -> Position {
    let mut next = position.play_unchecked(mv);
    let before = position.endgame_limits();
    let after = next.endgame_limits();
    for (count, plies) in next.endgame_plies.iter_mut().enumerate() {
        if before[count] != after[count] {
            *plies = 0;
        }
    }
    next
}

#[cfg(test)]
mod tests {
    use alloc::string::{String, ToString};

    use rules_core::Notation;

    use super::*;

    fn after(text: &str, moves: &str) -> String {
        let play = |position: Position, mv| {
            (Position::FORMAT_2.play_unchecked)(&position, position.parse_move(mv).unwrap())
        };
        moves.split_whitespace().fold(text.parse().unwrap(), play).to_string()
    }

    #[test]
    fn capture_that_brings_a_shorter_limit_starts_the_count_again() {
        for (text, moves, expected) in [
            ("W:WK11,K33,K42:BK15 endgame=30", "42-47 15x38", "W:WK11,K47:BK38"),
            ("B:WKc1,Ke1,Kg5:BKh6 russian endgame=28", "h6:f4", "W:WK30,K31:BK19 russian"),
            ("B:WK10,K50:BK4 frisian endgame=12", "4x15", "W:WK50:BK15 frisian"),
        ] {
            assert_eq!(after(text, moves), expected);
        }
    }

    #[test]
    fn count_on_the_long_diagonal_starts_from_nothing() {
        let next = after("B:WKc1,Ke1,Kg5,h2:BKh4 russian endgame=28", "h4:f6");
        assert_eq!(next, "W:W28,K30,K31:BK11 russian");
    }

    #[test]
    fn count_runs_on_under_the_same_limit() {
        assert_eq!(after("B:W10,K50:BK4 endgame=4", "4x15"), "W:WK50:BK15 endgame=5");
    }
}
