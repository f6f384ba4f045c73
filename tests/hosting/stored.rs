//! Saves of every release open with the history, result and clocks that they had.
//!
//! `fixtures/saves-v1.jsonl` was written by release 0.1.0, with what that release read from each
//! save. It uses every kind of event and clock, and must never be edited.

use rules_core::{Action, AnyGame, LoadError, Player, SavedGame};
use serde_json::{Value, json};

use crate::{ANN, BOB, open, play, refusal, registry, result, seconds};

#[derive(serde::Deserialize)]
struct Fixture {
    name: String,
    save: SavedGame,
    /// The same save in postcard, as hexadecimal digits.
    postcard: String,
    expected: Value,
}

fn fixtures() -> Vec<Fixture> {
    let lines = include_str!("../fixtures/saves-v1.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn load(saved: &SavedGame) -> Box<dyn AnyGame> {
    registry().load(saved).unwrap()
}

fn facts(game: &dyn AnyGame) -> Value {
    let clock = game.clock().map(|clock| {
        let remaining: Vec<String> = Player::all(game.player_count())
            .map(|player| format!("{:?}", clock.remaining(player)))
            .collect();
        json!({
            "remaining": remaining,
            "this_turn": format!("{:?}", clock.this_turn()),
            "called": clock.is_called(),
        })
    });
    let resignation =
        game.resignation_offer().map(|offer| json!([offer.player, offer.level, offer.points]));
    json!({
        "history": game.history(),
        "position": game.position(),
        "outcome": game.outcome(),
        "clock": clock,
        "draw_offers": game.draw_offers(),
        "resignation": resignation,
    })
}

fn bytes(hex: &str) -> Vec<u8> {
    let pairs = (0..hex.len()).step_by(2).map(|at| &hex[at..at + 2]);
    pairs.map(|pair| u8::from_str_radix(pair, 16).unwrap()).collect()
}

#[test]
fn version_1_saves_open_as_they_were() {
    let fixtures = fixtures();
    assert_eq!(fixtures.len(), 57);
    for Fixture { name, save, postcard, expected } in fixtures {
        assert_eq!(facts(&*load(&save)), expected, "{}: {name}", save.name());
        let binary: SavedGame = postcard::from_bytes(&bytes(&postcard)).unwrap();
        assert_eq!(binary, save, "{name}");
    }
}

#[test]
fn version_1_saves_stay_as_they_were_when_saved_again() {
    for Fixture { name, save, expected, .. } in fixtures() {
        let mut game = load(&save);
        for _ in 0..2 {
            let text = serde_json::to_string(&game.save()).unwrap();
            game = load(&serde_json::from_str(&text).unwrap());
            assert_eq!(facts(&*game), expected, "{}: {name}", save.name());
        }
    }
}

fn fixture(name: &str) -> Box<dyn AnyGame> {
    load(&fixtures().into_iter().find(|fixture| fixture.name == name).unwrap().save)
}

#[test]
fn version_1_game_goes_on_under_the_current_rulings() {
    let mut game = fixture("resigning to a lone king loses");
    game.undo_event().unwrap();
    game.act(ANN, Action::Resign).unwrap();
    assert_eq!(result(&*load(&game.save())), (vec![1, 1], "resignation".into()));

    let mut game = fixture("draw offers repeated in one turn");
    assert_eq!(refusal(&mut *game, ANN, Action::OfferDraw), "repeated-offer");

    let mut game = fixture("a draw that nobody is left to answer");
    assert_eq!(game.draw_offers(), [ANN, BOB]);
    game.act(BOB, Action::OfferDraw).unwrap();
    game.act(ANN, Action::AcceptDraw).unwrap();
    assert_eq!(result(&*load(&game.save())), (vec![2, 2, 1], "agreement".into()));
}

#[test]
fn version_1_games_can_be_played_on_and_undone_across_the_boundary() {
    for Fixture { name, save, expected, .. } in fixtures() {
        let mut game = load(&save);
        let old_events = game.events().len();
        game.elapse(seconds(1));
        if let Some(mv) = game.legal_moves().first() {
            game.play(mv).unwrap();
        }
        let mut again = load(&game.save());
        assert_eq!(facts(&*again), facts(&*game), "{name}");
        while again.events().len() > old_events {
            again.undo_event();
        }
        assert_eq!(facts(&*again), expected, "{name}");
    }
}

const VERSION_2: &str = concat!(
    r#"{"version":2,"game":"tictactoe","start":".../.../...","settings":["increment 60 1"],"#,
    r#""position":".../.X./...","event_count":3,"events":["elapse 2.5","0 move b2","1 resign"],"#,
    r#""version_1_events":null,"last_change":3,"checksum":"f4e3e1313815f16e"}"#
);

fn resigned() -> Box<dyn AnyGame> {
    let mut game = open("tictactoe", &["increment 60 1"]);
    game.start_journal();
    game.elapse(seconds(5) / 2);
    play(&mut *game, "b2");
    game.act(BOB, Action::Resign).unwrap();
    game
}

#[test]
fn version_2_is_written_and_read_in_every_kind_of_format() {
    let saved = resigned().save();
    assert_eq!(serde_json::to_string(&saved).unwrap(), VERSION_2);
    let binary = [
        b"\x02\x09tictactoe\x0b.../.../...\x01\x0eincrement 60 1\x0b.../.X./...\x03".as_slice(),
        b"\x03\x0aelapse 2.5\x090 move b2\x081 resign\x00\x03\x10f4e3e1313815f16e",
    ]
    .concat();
    assert_eq!(postcard::to_allocvec(&saved).unwrap(), binary);
    let copies: [SavedGame; 5] = [
        serde_json::from_str(VERSION_2).unwrap(),
        serde_json::from_str(&sorted(&json!(saved))).unwrap(),
        postcard::from_bytes(&binary).unwrap(),
        rmp_serde::from_slice(&rmp_serde::to_vec(&saved).unwrap()).unwrap(),
        rmp_serde::from_slice(&rmp_serde::to_vec_named(&saved).unwrap()).unwrap(),
    ];
    for copy in copies {
        assert_eq!(copy, saved);
        assert_eq!(load(&copy).last_change(), 3);
    }
    for end in 0..binary.len() {
        let cut = postcard::from_bytes::<SavedGame>(&binary[..end]);
        assert!(!cut.is_ok_and(|cut| registry().load(&cut).is_ok()), "{end}");
    }
}

#[test]
fn version_1_is_read_from_messagepack_and_with_sorted_keys() {
    for Fixture { save, .. } in fixtures() {
        let as_array = rmp_serde::to_vec(&save).unwrap();
        assert_eq!(as_array[0], 0x97, "an array of seven fields");
        assert_eq!(rmp_serde::from_slice::<SavedGame>(&as_array).unwrap(), save);
        assert_eq!(serde_json::from_str::<SavedGame>(&sorted(&json!(save))).unwrap(), save);
    }
}

#[test]
fn change_that_leaves_a_legal_game_is_caught() {
    for (old, new) in [
        ("1 resign", "0 resign"),
        ("elapse 2.5", "elapse 2.6"),
        ("increment 60 1", "increment 60 2"),
        (r#""last_change":3"#, r#""last_change":4"#),
        (r#""version_1_events":null"#, r#""version_1_events":3"#),
        (r#""version":2"#, r#""version":1"#),
    ] {
        let changed: SavedGame = serde_json::from_str(&VERSION_2.replace(old, new)).unwrap();
        assert_eq!(registry().load(&changed).unwrap_err(), LoadError::Checksum, "{new}");
    }
}

fn sorted(value: &Value) -> String {
    let fields: std::collections::BTreeMap<_, _> = value.as_object().unwrap().iter().collect();
    serde_json::to_string(&fields).unwrap()
}

#[test]
fn newer_save_is_refused_as_newer_whatever_it_holds() {
    let newer = json!({ "version": 3, "game": 7, "events": [{ "kind": "move" }], "start": [] });
    let message = serde_json::from_str::<SavedGame>(&sorted(&newer)).unwrap_err().to_string();
    assert!(message.contains("format version 3"), "{message}");

    let named = rmp_serde::to_vec(&newer).unwrap();
    let message = rmp_serde::from_slice::<SavedGame>(&named).unwrap_err().to_string();
    assert!(message.contains("format version 3"), "{message}");

    let in_order = rmp_serde::to_vec(&json!([3, { "a": 1 }, [], 4, 5, 6, 7, 8, 9, 10, 11, 12]));
    let saved: SavedGame = rmp_serde::from_slice(&in_order.unwrap()).unwrap();
    assert_eq!(registry().load(&saved).unwrap_err(), LoadError::Version(3));
}

#[test]
fn field_of_the_wrong_type_is_named_wherever_the_version_stands() {
    let mut save: Value = serde_json::from_str(VERSION_2).unwrap();
    save["events"] = json!(7);
    let message = serde_json::from_str::<SavedGame>(&sorted(&save)).unwrap_err().to_string();
    assert!(message.contains("`events` has the wrong type"), "{message}");
}
