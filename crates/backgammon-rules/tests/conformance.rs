//! The promises that every game of the family makes.

mod common;

use backgammon_rules::prelude::*;
use common::{START, at, random_game, rolled};
use rules_core::testing::{check_notation, random_positions};

#[test]
fn every_variant_conforms() {
    for name in Position::VARIANTS {
        check_notation(random_positions(&Position::variant(name).unwrap(), 1).take(500)).unwrap();
    }
}

#[test]
fn every_option_conforms_through_whole_games() {
    for rules in [
        "money jacoby beavers automatic-doubles=2 cube-limit=16",
        "money beavers no-raccoons opening-reroll hypergammon-1",
        "money no-cube hypergammon-2",
        "match=3 nackgammon",
    ] {
        let start = Position::new(rules.parse().unwrap());
        check_notation(random_positions(&start, 2).take(400)).unwrap();
        let game = random_game(start, &mut Dice::new(3));
        check_notation(game.moves().map(|(position, _)| *position).chain([*game.position()]))
            .unwrap();
    }
}

#[test]
fn keys_never_change() {
    let positions = [Position::default(), rolled(START, "31"), at("jM/gDQDYzeAJIA:ARngAEAAEAAE")];
    assert_eq!(
        positions.map(|position| position.key()),
        [12688503942603854111, 14039872628730805930, 15289334179344454891]
    );
}

#[test]
fn values_stay_small() {
    assert_eq!((size_of::<Board>(), size_of::<Move>(), size_of::<Position>()), (32, 16, 64));
}

#[test]
fn a_diagram_marks_the_last_move_and_counts_tall_stacks() {
    let before = rolled("-b----J-B--a-A-----l-----A", "21");
    let mv = before.parse_move("bar/24 13/11").unwrap();
    let text = before.play(mv).unwrap().diagram(&View::default().with_last_move(&before, mv));
    assert_eq!(text.matches('(').count(), 4, "{text}");
    assert!(text.contains("|10 ") && text.contains("O to roll or double"), "{text}");
}

#[cfg(feature = "svg")]
#[test]
fn a_picture_shows_dice_and_cube() {
    let svg = at(&format!("{START}:6:1:1:52:0:0:0:0:10")).svg(&View::default());
    assert!(svg.contains(">64</text>") && svg.contains("X to play 52"));
}

#[cfg(feature = "serde")]
mod stored {
    use std::fmt::Debug;

    use serde::Serialize;
    use serde::de::DeserializeOwned;

    use super::*;

    fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
        assert_eq!(
            &serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(),
            value
        );
        assert_eq!(
            &postcard::from_bytes::<T>(&postcard::to_allocvec(value).unwrap()).unwrap(),
            value
        );
    }

    #[test]
    fn all_of_a_match_survives_json_and_postcard() {
        let (mut contest, mut dice) = (Match::new("match=5".parse().unwrap()), Dice::new(5));
        while let Some(start) = contest.next_game() {
            let game = random_game(start, &mut dice);
            game.moves().for_each(|(position, mv)| round_trip(&(*position, mv)));
            contest.record(&game.outcome().unwrap()).unwrap();
            round_trip(&(game.outcome(), game, contest));
        }
    }

    #[test]
    fn a_stored_match_is_checked() {
        let load = |score: &str| {
            let json = format!(r#"{{"rules":"match=5","score":{score},"crawford_game":true}}"#);
            serde_json::from_str::<Match>(&json).is_ok()
        };
        assert_eq!(["[4,1]", "[3,1]", "[4,9]"].map(load), [true, false, false]);
    }

    #[test]
    fn the_version_1_save_loads() {
        let game: Game<Position> =
            serde_json::from_str(include_str!("fixtures/save-v1.json")).unwrap();
        assert_eq!(game.history()[..5], ["33", "13", "reroll", "66", "24/18(2) 13/7(2)"]);
        assert_eq!(game.position().cube().value(), 16);
        assert_eq!(
            game.outcome().map(|end| (end.winner(), end.points())),
            Some((Some(Player::FIRST), 32))
        );
    }
}
