//! Text, keys and stored forms, none of which may change.

use halma_rules::prelude::*;

fn without_options(variant: Variant) -> Rules {
    Rules::from_options(variant, []).unwrap()
}

const SQUARE: &str =
    "square8 1111..../111...../11....../1......./.......2/......22/.....222/....2222";

#[test]
fn default_start_is_star2() {
    let text = "star 1/11/111/1111/....11111..../............/.........../........../........./\
                ........../.........../............/....22222..../2222/222/22/2 1 - anti-spoiling";
    assert_eq!(Position::default().to_string(), text);
}

#[test]
fn option_that_a_text_does_not_name_is_off() {
    let position: Position = format!("{SQUARE} 1 -").parse().unwrap();
    assert_eq!(position.rules().options().count(), 0);
}

#[test]
fn options_are_written_in_alphabetical_order() {
    let position: Position = format!("{SQUARE} 1 - long-hops anti-spoiling").parse().unwrap();
    assert_eq!(position.to_string(), format!("{SQUARE} 1 - anti-spoiling long-hops"));
}

#[test]
fn refusals_name_the_cause() {
    let done = "square8 2222..../222...../22....../2......1/......../......11/.....111/....1111";
    for (text, cause) in [
        (String::new(), "BOARD is missing"),
        ("hexagon".into(), "not a board"),
        ("star 1/11 1 -".into(), "has 17 rows, not 2"),
        (SQUARE.replacen("111.....", "111", 1), "row b has 3 cells, but should have 8"),
        (SQUARE.replacen('.', "é", 1), "a5 holds 'é'"),
        (SQUARE.replacen('1', ".", 1) + " 1 -", "seat 1 has 9 pieces, but should have 10"),
        (SQUARE.replace('2', "3") + " 1 -", "fit no variant"),
        (format!("{SQUARE} 1"), "FINISHED is missing"),
        (format!("{SQUARE} 3 -"), "square8 has no seat 3"),
        (format!("{SQUARE} 12 -"), "the turn is a seat"),
        (format!("{SQUARE} 1 x"), "not a list of seats"),
        (format!("{SQUARE} 1 2"), "seat 2 is listed as finished, but"),
        (format!("{SQUARE} 1 2 anti-spoiling"), "seat 2 is listed as finished, but"),
        (format!("{SQUARE} 1 - left=2"), "seat 2 has 10 pieces, but should have 0"),
        (format!("{SQUARE} 1 - no-parking"), "no-parking is for the star"),
        (format!("{SQUARE} 1 - long-hops long-hops"), "given twice"),
        (format!("{SQUARE} 1 - {}", "x".repeat(9999)), "is not an option"),
        (format!("{done} 1 -"), "seat 2 has filled its target, but is not listed"),
        (format!("{done} 2 2"), "seat 2 is to move, but has finished"),
        (format!("{done} 1 22"), "listed twice"),
        (format!("{done} 1 21"), "the last player is never listed"),
    ] {
        let message = text.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(cause) && message.len() < 150, "{message}");
    }
}

#[test]
fn move_without_a_position_is_its_two_ends() {
    for text in ["pass", "a1-q16"] {
        assert_eq!(text.parse::<Move>().unwrap().to_string(), text);
    }
    for text in ["", "a1", "a1-", "a0-a1", "a1-r1", "a1-a17", "a1:c1:e1", "é1-a1"] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
}

#[test]
fn keys_never_change() {
    let star = Position::new(without_options(Variant::Star2));
    let square: Position = format!("{SQUARE} 2 - long-hops").parse().unwrap();
    let left = Position::new(without_options(Variant::Star6)).after_leaving(Player::FIRST).unwrap();
    assert_eq!(
        [star.key(), square.key(), left.key()],
        [11936273171274123767, 4696820754505497666, 7645630410545255572]
    );
}

#[cfg(feature = "serde")]
mod stored {
    use serde::Serialize;
    use serde::de::DeserializeOwned;

    use super::*;

    fn round_trip<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(
        value: T,
    ) -> String {
        let json = serde_json::to_string(&value).unwrap();
        assert_eq!(serde_json::from_str::<T>(&json).unwrap(), value);
        let bytes = postcard::to_allocvec(&value).unwrap();
        assert_eq!(postcard::from_bytes::<T>(&bytes).unwrap(), value);
        json
    }

    fn game() -> Game<Position> {
        let rules = without_options(Variant::Star3).with(HouseRule::LongHops).unwrap();
        let mut game = Game::new(Position::new(rules));
        for text in ["d1-e5", "j10-j9", "j1-j2", "b1:d1:f4"] {
            game.play(game.position().parse_move(text).unwrap()).unwrap();
        }
        game.act(Player::SECOND, Action::Resign).unwrap();
        game
    }

    #[test]
    fn values_survive_json_and_postcard() {
        round_trip(*game().position());
        round_trip(game());
        assert_eq!(round_trip("c1:g5".parse::<Move>().unwrap()), r#""c1-g5""#);
        assert_eq!(round_trip(Seat::FIRST), "1");
        assert_eq!(round_trip(Ending::OnePlayerLeft), r#""one-player-left""#);
        let usual = round_trip(Rules::default());
        assert_eq!(usual, r#"{"variant":"star2","options":["anti-spoiling"]}"#);
        let json = round_trip(Rules::new(Variant::Square8).without(HouseRule::AntiSpoiling));
        assert_eq!(json, r#"{"variant":"square8","options":["stay-in-target"]}"#);
        assert!(
            serde_json::from_str::<Rules>(&json.replace("stay-in-target", "no-parking")).is_err()
        );
    }

    #[test]
    fn version_1_save_still_loads() {
        let loaded: Game<Position> =
            serde_json::from_str(include_str!("fixtures/save-v1.json")).unwrap();
        assert_eq!((loaded.start(), loaded.outcome()), (game().start(), game().outcome()));
        assert!(loaded.events().eq(game().events()));
        assert_eq!(loaded.position().place(Player::SECOND), Some(3));
    }
}

#[cfg(feature = "svg")]
#[test]
fn pictures_ignore_cells_that_are_off_the_board() {
    for &variant in Variant::ALL {
        let position = Position::new(variant.into());
        let view = View::default().with_chosen(Cell::new(16, 15));
        assert_eq!(position.svg(&view), position.svg(&View::default()));
        assert_eq!(position.diagram(&view), position.diagram(&View::default()));
    }
}

#[test]
fn every_option_is_set_and_cleared_by_name() {
    let plain = without_options(Variant::Star2);
    for &option in HouseRule::ALL {
        let rules = Rules::OPTIONS.set(plain, option.name(), true).unwrap();
        assert!(rules.options().eq([option]));
        assert!(Rules::OPTIONS.active(&rules).eq([option.name()]));
        assert_eq!(Rules::OPTIONS.set(rules, option.name(), false), Ok(plain));
    }
}
