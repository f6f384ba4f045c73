//! IDs, move text, drawings and saves. The pairs of IDs are as GNU Backgammon 1.07 converts them.

use crate::common::{START, at, play, random_game, refusal, rolled};
use backgammon_rules::prelude::*;
use backgammon_rules::{GnuId, ParsePositionError, Resignation, Win};

#[test]
fn ids_convert_both_ways() {
    for (xgid, gnu_id) in [
        ("-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10", "4HPwATDgc/ABMA:cIkFAAAAAAAE"),
        ("-a-B--E-B-a-dDB--b-bcb----:1:1:1:63:2:4:0:7:10", "2M3gCSCMz+ANAA:UQnvAEAAEAAE"),
        ("-a-B--E-B-a-dDB--b-bcb----:1:1:-1:63:2:4:0:7:10", "jM/gDQDYzeAJIA:EQHvAEAAEAAE"),
        ("-a-B--E-B-a-dDB--b-bcb----:1:-1:-1:D:2:4:0:7:10", "jM/gDQDYzeAJIA:ARngAEAAEAAE"),
        ("-b----E-C---eE---c-e----B-:0:0:1:00:6:3:1:7:10", "4HPwATDgc/ABMA:8AngADAAMAAE"),
    ] {
        assert_eq!(at(xgid).gnu_id().to_string(), gnu_id);
        assert_eq!(at(gnu_id).to_string(), format!("XGID={xgid}"));
    }
}

#[test]
fn a_match_id_follows_the_cube_through_a_raccoon() {
    let mut position = at(&format!("{START}:0:0:1:00:0:0:3:0:10"));
    assert_eq!(play(position, &["double", "drop"]).gnu_id().match_id(), "cAQAAAAACAAA");
    for (action, id) in [
        ("double", "cBEAAAAAAAAA"),
        ("beaver", "QRkAAAAAAAAA"),
        ("raccoon", "QhEAAAAAAAAA"),
        ("take", "QwkAAAAAAAAA"),
    ] {
        position = play(position, &[action]);
        assert_eq!(position.gnu_id().match_id(), id);
        let read = at(&format!("4HPwATDgc/ABMA:{id}"));
        assert_eq!((read.phase(), read.cube()), (position.phase(), position.cube()));
    }
}

#[test]
fn a_match_id_holds_a_resignation() {
    let position = at("4HPwATDgc/ABMA:cAkAAAAAAAAA");
    let offer = Resignation::new(Side::X, Win::Gammon);
    assert_eq!(position.gnu_id().with_resignation(offer).match_id(), "cEEAAAAAAAAA");

    let text = "4HPwATDgc/ABMA:cEMAACAAAAAA";
    let id: GnuId = text.parse().unwrap();
    assert_eq!((id.position(), id.resignation()), (position, Some(offer.accepted())));
    assert_eq!(id.to_string(), text);
    assert_eq!(text.parse::<Position>(), Err(ParsePositionError::Resigned));
}

#[test]
fn a_finished_games_id_may_have_the_next_games_crawford_bit() {
    let position = at("AAAAMAEAAAAAAA:0QpgACAAAAAE");
    assert_eq!(position.outcome().map(|outcome| outcome.points()), Some(2));
    assert_eq!(Side::ALL.map(|side| position.score(side)), [0, 0]);
    assert!(!position.is_crawford_game());
}

#[test]
fn a_finished_games_id_may_have_a_score_past_the_length() {
    let id: GnuId = "/wIAABjuBoELAA:EUtAAAAAIAAE".parse().unwrap();
    assert_eq!(id.resignation(), Some(Resignation::new(Side::O, Win::Gammon).accepted()));
    assert_eq!(Side::ALL.map(|side| id.position().score(side)), [0, 0]);
    let unexplained = "/wIAABjuBoELAA:EUtAAAAAOAAE".parse::<GnuId>().unwrap_err();
    assert!(unexplained.to_string().starts_with("X has 7 points"), "{unexplained}");
}

#[test]
fn dashes_in_an_xgid_are_hyphens_unless_some_were_joined() {
    let plain = format!("{START}:1:-1:-1:31:0:0:0:0:10");
    assert_eq!(at(&plain.replace('-', "–")), at(&plain));
    let joined = plain.replace("--", "—").parse::<Position>().unwrap_err();
    assert!(joined.to_string().contains("joined hyphens into dashes"), "{joined}");
}

#[test]
fn every_state_of_a_match_survives_its_gnu_id() {
    let mut dice = Dice::new(2);
    for length in [0, 1, 3, 5, 7, 7, 7, 9] {
        let mut contest = Match::new(Rules::default().with_match_length(length));
        for _ in 0..9 {
            let Some(start) = contest.next_game() else { break };
            let game = random_game(start, &mut dice);
            for position in game.moves().map(|(position, _)| position).chain([game.position()]) {
                let text = position.gnu_id().to_string();
                assert_eq!(at(&text).gnu_id().to_string(), text);
                assert_eq!(at(&text).outcome(), position.outcome());
            }
            contest.record(&game.outcome().unwrap()).unwrap();
        }
    }
}

#[test]
fn loose_spellings_are_read() {
    let position = at(&format!("XGID={START}:0:0:1:31:0:0:0:0:10"));
    assert_eq!(at(&format!(" {START}:0:0:1:13:0:0:0:0:10\r\n")), position);
    assert_eq!(at("4HPwATDgc/ABMB:cIkFAAAAAAAE"), position);
    assert_eq!(at("4HPwATDgc/ABMA").board(), position.board());
    assert_eq!(
        at("4HPwATDgc/ABMA:QYkqASAAIAAA").to_string(),
        format!("XGID={START}:1:-1:1:52:4:2:0:9:10")
    );
}

#[test]
fn words_hold_what_an_xgid_cannot() {
    for tail in [
        "0:0:1:00:0:0:0:0:10 opening nackgammon",
        "0:0:-1:00:0:0:0:0:10 no-double",
        "0:0:1:21:0:0:0:0:10 may-reroll opening-reroll no-cube",
        "1:0:1:B:0:0:3:0:0 dropped no-raccoons automatic-doubles=2",
        "0:0:1:00:6:3:0:7:3 no-crawford",
    ] {
        let text = format!("XGID={START}:{tail}");
        let position = at(&text);
        assert_eq!(position.to_string(), text);
        assert_eq!(position.rules().to_string().parse(), Ok(position.rules()));
        assert_eq!(Position::from_setup(&position.to_setup()), Ok(position));
    }
}

#[test]
fn a_text_that_is_no_position_says_why() {
    let xgid = |tail| format!("XGID={START}:{tail}");
    for (text, says) in [
        ("-b----F-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10".into(), "X has 16 checkers"),
        ("Ab----D-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10".into(), "X has checkers on O's bar"),
        ("-b----E-C---eE---c-e----B:0:0:1:31:0:0:0:0:10".into(), "26 characters"),
        ("--------------------------:0:0:1:31:0:0:0:0:10".into(), "board is empty"),
        (xgid("0:0:1:31:0:0:0:0"), "this has 9"),
        (xgid("0:0:1:71:0:0:0:0:10"), "dice field is `71`"),
        (xgid("99:1:1:31:0:0:0:0:10"), "cube is `99`"),
        (xgid("15:1:1:D:0:0:0:0:10"), "no double can"),
        (xgid("1:-1:1:D:0:0:0:0:10"), "no double can"),
        (xgid("0:0:1:B:0:0:0:0:10"), "no beaver can"),
        (xgid("0:0:0:31:0:0:0:0:10"), "turn is `0`"),
        (xgid("0:0:1:31:7:0:0:7:10"), "X has 7 points"),
        (xgid("0:0:1:31:2:0:1:7:10"), "Crawford game needs"),
        (xgid("0:0:1:D:6:0:1:7:10"), "not used in this game"),
        (xgid("0:0:1:31:0:0:2:7:10"), "rules field"),
        (xgid("0:0:1:31:0:0:0:0:10 opening"), "`opening` is not an option"),
        (xgid("0:0:1:31:0:0:0:0:10 hypergammon"), "only 3"),
        ("4HPwATDgc/AB:cAkAAAAAAAAA".into(), "14 characters"),
        ("//////////////:cAkAAAAAAAAA".into(), "80 checkers"),
        ("AQAAAAAAAgAAAA".into(), "both sides have checkers on the 24-point"),
        ("AQAAAAAAAAAAgA".into(), "zero bits after the checkers"),
        ("4HPwATDgc/ABMA:cAkAAAAAAAA".into(), "12 characters"),
        ("4HPwATDgc/ABMA:cIkHAAAAAAAE".into(), "two dice from 1 to 6"),
        ("4HPwATDgc/ABMA:8AkAAAAAAAAA".into(), "Crawford game needs"),
        (String::new(), "Position ID"),
    ] {
        let said = text.parse::<Position>().map_or_else(|error| error.to_string(), |_| "ok".into());
        assert!(said.contains(says), "{text}: {said}");
    }
}

#[test]
fn every_spelling_reads_alike() {
    let same = |position: Position, spellings: &[&str]| {
        for text in spellings {
            let mv = position.parse_move(text).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!(position.move_text(mv), spellings[0]);
        }
    };
    same(rolled(START, "65"), &["24/13", "24/18/13", "24 13", "18/13, 24/18", " 24/13* "]);
    same(rolled(START, "31"), &["8/5 6/5", "6/5,8/5", "8 5 6 5"]);
    let enter = ["bar/22 13/11", "13/11 Bar/22", "25/22 13/11", "B/22 13/11"];
    same(rolled("-b----E-C---eE---c-e----AA", "32"), &enter);
    same(rolled("------B------------o------", "66"), &["6/off(2)", "6/Off 6/0", "6/o (2)"]);
    let hits = ["13/7*(2)", "13/7(2)*", "13/7(2)", "13/10(2) 10/7* 10/7"];
    same(rolled("-a----EaC---eE---c-e----B-", "33"), &hits);
}

#[test]
fn malformed_plays_say_what_is_wrong() {
    for (text, says) in [
        ("", "is not a move"),
        ("24-13", "`24-13` is not a move"),
        ("hello", "`hello` is not a move"),
        ("8/5(1) 6/5", "not a repeat count"),
        ("8/5(2", "not a repeat count"),
        ("26/23", "`26` is not a point"),
        ("5/8", "does not go forwards"),
        ("8/7/6/5(2)", "at most four steps"),
        ("71", "`71` is not a roll"),
        ("9/6 6/5", "no checker to move from 9"),
        ("8/4 6/5", "does not fit the dice"),
        ("52", "the roll of 31 must be played first"),
    ] {
        let said = refusal(rolled(START, "31"), text);
        assert!(said.contains(says), "{text}: {said}");
    }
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
        let mut contest = Match::new("match=5".parse().unwrap());
        let mut dice = Dice::new(5);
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
