//! Every known figure of the game, by enumeration.

use std::collections::{HashMap, HashSet};

use crate::common::all_positions;
use tictactoe_rules::Value;
use tictactoe_rules::prelude::*;

/// The games that X wins, that O wins, and that are drawn.
fn games(position: Position) -> [u32; 3] {
    let mut counts = [0; 3];
    if let Some(outcome) = position.outcome() {
        counts[outcome.winner().map_or(2, Player::index)] = 1;
    }
    for mv in position.legal_moves() {
        let below = games(position.play_unchecked(mv));
        counts = [0, 1, 2].map(|result| counts[result] + below[result]);
    }
    counts
}

#[test]
fn there_are_5478_positions_765_up_to_symmetry_and_958_final() {
    let all = all_positions();
    assert_eq!(all.len(), 5478);
    assert_eq!(all.iter().map(Position::key).collect::<HashSet<_>>().len(), 5478);
    assert_eq!(all.iter().map(|p| p.canonical().0).collect::<HashSet<_>>().len(), 765);
    assert_eq!(all.iter().filter(|position| position.outcome().is_some()).count(), 958);
}

#[test]
fn there_are_255_168_games() {
    assert_eq!(games(Position::default()), [131_184, 77_904, 46_080]);
}

#[test]
fn exactly_the_reachable_boards_are_accepted() {
    let boards = (0..3_usize.pow(9)).map(|number| {
        std::array::from_fn(|cell| {
            [None, Some(Side::X), Some(Side::O)][number / 3_usize.pow(cell as u32) % 3]
        })
    });
    assert_eq!(boards.flat_map(Position::from_cells).collect::<HashSet<_>>(), all_positions());
}

#[test]
fn perfect_play_draws_and_every_value_follows_from_the_next() {
    let values: HashMap<_, _> = all_positions().into_iter().map(|p| (p, p.value())).collect();
    assert_eq!(values[&Position::default()], Value::Draw);
    for (position, &value) in values.iter().filter(|(position, _)| position.has_moves()) {
        let reply = |mv: &Move| values[&position.play_unchecked(*mv)];
        let worst = position.legal_moves().iter().map(reply).min().unwrap();
        assert_eq!(value, [Value::Win, Value::Draw, Value::Loss][worst as usize]);
        assert!(
            position
                .best_moves()
                .iter()
                .eq(position.legal_moves().iter().filter(|mv| reply(mv) == worst))
        );
    }
}

#[test]
fn winning_line_holds_the_winners_marks() {
    for position in all_positions() {
        let owners =
            position.winning_line().map(|line| line.map(|c| position.side_at(c).unwrap().player()));
        assert_eq!(owners, position.outcome().and_then(|o| o.winner()).map(|winner| [winner; 3]));
    }
}
