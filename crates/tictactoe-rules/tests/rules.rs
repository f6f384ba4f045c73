//! Every known figure of the game, by enumeration.

use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use rules_core::testing::check_notation;
use tictactoe_rules::prelude::*;
use tictactoe_rules::{Symmetry, Value};

fn all_positions() -> HashSet<Position> {
    let (mut seen, mut waiting) = (HashSet::new(), vec![Position::default()]);
    while let Some(position) = waiting.pop() {
        if seen.insert(position) {
            waiting.extend(position.legal_moves().iter().map(|&mv| position.play_unchecked(mv)));
        }
    }
    seen
}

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

/// The rules read off the text, without bits or tables.
fn naive_moves(position: &Position) -> Vec<Move> {
    let marks: Vec<char> = position.to_string().chars().filter(|&mark| mark != '/').collect();
    let lines = [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)];
    let is_won = lines.into_iter().any(|(first, step)| {
        marks[first] != '.' && (1..3).all(|nth| marks[first + nth * step] == marks[first])
    });
    Cell::all().filter(|cell| !is_won && marks[cell.index()] == '.').map(Move::new).collect()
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

#[test]
fn every_position_passes_the_conformance_kit() {
    check_notation(all_positions()).unwrap();
    assert_eq!("XO./.X./...".parse::<Position>().unwrap().key(), 0o021_002);
}

proptest! {
    #[test]
    fn generator_agrees_with_the_naive_one_on_any_side_of_the_board(seed: u64, turn in 0..8_usize) {
        let symmetry = Symmetry::ALL[turn];
        for position in rules_core::testing::random_positions(&Position::default(), seed).take(10) {
            let image = position.transform(symmetry);
            prop_assert_eq!(image.legal_moves().to_vec(), naive_moves(&image));
            prop_assert_eq!((image.transform(symmetry.inverse()), image.outcome()), (position, position.outcome()));
        }
    }
}

#[cfg(feature = "serde")]
#[test]
fn stored_forms_of_version_1_still_open() {
    let game: Game<Position> = serde_json::from_str(include_str!("fixtures/save-v1.json")).unwrap();
    let values = (*game.position(), game.moves().next().unwrap().1, game.outcome().unwrap());
    let json =
        r#"["OOX/.X./X..","b2",{"ranks":[1,2],"points":1,"reason":{"rules":"three-in-a-row"}}]"#;
    assert_eq!(serde_json::to_string(&values).unwrap(), json);
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&values).unwrap()), Ok(values));
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&game).unwrap()), Ok(game));
}
