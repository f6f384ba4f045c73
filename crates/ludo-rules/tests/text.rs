//! Text, keys and stored forms, none of which may change.

use ludo_rules::prelude::*;

#[test]
fn default_start_is_aeroplane_for_four() {
    let text = "aeroplane y,y,y,y/y,y,y,y/y,y,y,y/y,y,y,y 1 - 0 - bounce";
    assert_eq!(Position::default().to_string(), text);
}

#[test]
fn pieces_and_options_are_written_in_order() {
    let position: Position = "cross 9,y,3,y/-/y,y,y,y/- 1 - 0 - bounce blocks".parse().unwrap();
    assert_eq!(position.to_string(), "cross y,y,3,9/-/y,y,y,y/- 1 - 0 - blocks bounce");
}

#[test]
fn refusals_name_the_cause() {
    for (text, cause) in [
        ("", "BOARD is missing"),
        ("star", "not a board"),
        ("cross y,y,y,y/y,y,y,y 1 - 0 -", "four seats"),
        ("cross y,y,y,y/y,y,y,y/-/- 1 - 0 -", "two players take seats 1 and 3"),
        ("cross y,y,y/-/y,y,y,y/- 1 - 0 -", "seat 1 has 3 pieces"),
        ("cross y,y,y,57/-/y,y,y,y/- 1 - 0 -", r#"a piece on "57""#),
        ("maedn y,y,y,44/-/y,y,y,y/- 1 - 0 -", "beyond home"),
        ("maedn y,y,5,5/-/y,y,y,y/- 1 - 0 -", "two pieces on 5"),
        ("aeroplane y,y,y,18/-/y,y,y,y/- 1 - 0 -", "jumps or flies on"),
        ("cross y,y,y,27/-/y,y,y,1/- 1 - 0 - safe-squares", "share ring square 27"),
        ("cross y,y,y,26/-/y,y,y,0/- 1 - 0 -", "share ring square 26"),
        ("cross y,y,26,26/-/y,y,0,0/- 1 - 0 - blocks safe-squares", "both have a block"),
        ("cross y,y,y,y/-/y,y,y,y/- 2 - 0 -", "seat 2 is not used"),
        ("cross y,y,y,y/-/y,y,y,y/- 5 - 0 -", "the turn is a seat"),
        ("cross y,y,y,y/-/y,y,y,y/- 1 7 0 -", "1 to 6, not 7"),
        ("cross y,y,y,y/-/y,y,y,y/- 1 6 1 -", "0 without three-sixes"),
        ("cross y,y,y,y/-/y,y,y,y/- 1 6 0 - three-sixes", "1 to 3 while a 6"),
        ("cross y,y,y,y/-/y,y,y,y/- 1 - 3 - three-sixes", "0 to 2 before a roll"),
        ("cross y,y,y,y/-/y,y,y,y/- 1 - 0 3", "not home"),
        ("cross y,y,y,y/-/56,56,56,56/- 1 - 0 -", "not listed as finished"),
        ("cross y,y,y,y/-/56,56,56,56/- 3 - 0 3", "is to move, but"),
        ("cross y,y,y,y/-/56,56,56,56/- 1 2 0 3", "the game is over"),
        ("cross y,y,y,y/-/56,56,56,56/- 1 - 0 33", "listed twice"),
        ("cross 56,56,56,56/-/56,56,56,56/- 1 - 0 31", "never listed"),
        ("cross y,y,y,y/-/y,y,y,4/- 1 - 0 - left=3", "belong in the yard"),
        ("cross y,y,y,y/-/y,y,y,y/- 1 - 0 - bounce bounce", "given twice"),
        ("cross y,y,y,y/-/y,y,y,y/- 1 - 0 - turbo", "not an option"),
        ("cross y,y,y,y/-/y,y,y,y/- 1 - 0 - flight-capture", "for the aeroplane board"),
        ("aeroplane y,y,y,y/-/y,y,y,y/- 1 - 0 - blocks", "for the cross board"),
        ("maedn y,y,y,y/-/y,y,y,y/- 1 - 0 - bounce", "not for maedn"),
    ] {
        let message = text.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn move_without_a_position_is_a_roll_a_pass_or_two_ends() {
    for text in ["1", "6", "pass", "y-0", "53-53"] {
        assert_eq!(text.parse::<Move>().unwrap().to_string(), text);
    }
    for text in ["", "0", "7", "y", "11", "-", "1-", "1-57", "1-2-3", "+1", "é"] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
}

#[test]
fn keys_never_change() {
    let other: Position =
        "cross y,y,y,27/y,y,y,y/y,y,9,20/- 3 6 2 - three-sixes left=2".parse().unwrap();
    assert_eq!(
        [Position::default().key(), other.key()],
        [9750692487345540345, 6668022011750554445]
    );
}

#[test]
fn seeded_game_never_changes() {
    let end = Position::default().playout(&mut Dice::new(1), u64::MAX);
    assert_eq!((end.plies, end.outcome.unwrap().ranks()), (774, &[3, 4, 1, 2][..]));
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
        let mut game = Game::default();
        for text in ["6", "y-0", "2", "0-6", "3", "pass", "6"] {
            game.play(text.parse().unwrap()).unwrap();
        }
        game.act(Player::SECOND, Action::Resign).unwrap();
        game
    }

    #[test]
    fn values_survive_json_and_postcard() {
        round_trip(*game().position());
        round_trip(game());
        assert_eq!(round_trip(Move::roll(4)), r#""4""#);
        assert_eq!(round_trip((Seat::FIRST, Spot::YARD)), r#"[1,"y"]"#);
        assert_eq!(round_trip(Ending::OnePlayerLeft), r#""one-player-left""#);
        let json = round_trip(Rules::default());
        assert_eq!(json, r#"{"board":"aeroplane","players":4,"options":["bounce"]}"#);
        assert!(serde_json::from_str::<Rules>(&json.replace('4', "5")).is_err());
    }

    #[test]
    fn version_1_save_still_loads() {
        let loaded: Game<Position> =
            serde_json::from_str(include_str!("fixtures/save-v1.json")).unwrap();
        assert_eq!((loaded.start(), loaded.outcome()), (game().start(), game().outcome()));
        assert!(loaded.events().eq(game().events()));
        let end = "aeroplane y,y,y,6/y,y,y,y/y,y,y,y/y,y,y,y 3 6 0 - bounce left=2";
        assert_eq!(loaded.position().to_string(), end);
    }
}

#[test]
fn every_option_is_set_and_cleared_by_name() {
    for &option in HouseRule::ALL {
        let board = if option.fits(Board::Cross) { Board::Cross } else { Board::Aeroplane };
        let plain = Rules::from_options(board, []).unwrap();
        let rules = Rules::OPTIONS.set(plain, option.name(), true).unwrap();
        assert!(rules.options().eq([option]));
        assert!(Rules::OPTIONS.active(&rules).eq([option.name()]));
        assert_eq!(Rules::OPTIONS.set(rules, option.name(), false), Ok(plain));
    }
}
