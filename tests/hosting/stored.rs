//! Saves of every release open with the history, result and clocks that they had.
//!
//! `fixtures/saves-v1.jsonl` was written by release 0.1.0, with what that release read from each
//! save. It uses every kind of event and clock. `fixtures/saves-v2.jsonl` was written by release
//! 0.1.1, with each game's opening save and journal too. Neither must ever be edited.

use rules_core::{Action, AnyGame, Change, DiceKey, LoadError, Player, Request, SavedGame, Table};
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

#[derive(serde::Deserialize)]
struct Journalled {
    /// The save before the first change.
    opening: SavedGame,
    journal: Vec<String>,
    #[serde(flatten)]
    end: Fixture,
}

impl Journalled {
    fn all() -> Vec<Self> {
        let lines = include_str!("../fixtures/saves-v2.jsonl").lines();
        lines.map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn named(name: &str) -> Box<dyn AnyGame> {
        load(&Self::all().into_iter().find(|it| it.end.name == name).unwrap().end.save)
    }

    fn changes(&self) -> Vec<Change> {
        self.journal.iter().map(|line| line.parse().unwrap()).collect()
    }
}

fn replay(saved: &SavedGame, changes: &[Change]) -> Box<dyn AnyGame> {
    let mut game = load(saved);
    for change in changes {
        game.apply(change).unwrap();
    }
    game
}

fn saved_again(game: &dyn AnyGame) -> SavedGame {
    serde_json::from_str(&serde_json::to_string(&game.save()).unwrap()).unwrap()
}

fn fixtures() -> Vec<Fixture> {
    let lines = include_str!("../fixtures/saves-v1.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn load(saved: &SavedGame) -> Box<dyn AnyGame> {
    let variants = registry().without("chess").with::<chess_rules::variant::Position>();
    variants.load(saved).unwrap()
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
    assert_eq!(refusal(&mut *game, ANN, Action::OfferDraw), "early-draw");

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

/// A position no longer says that its player declined to turn a dead cube, since none can be turned.
fn without_a_declined_dead_cube(mut facts: Value) -> Value {
    if let Ok(position) = facts["position"].as_str().unwrap().parse::<backgammon_rules::Position>()
    {
        facts["position"] = position.to_string().into();
    }
    facts
}

#[test]
fn version_2_saves_and_journals_open_as_they_were_also_when_saved_again() {
    for fixture in Journalled::all() {
        let changes = fixture.changes();
        let Fixture { name, save, postcard, expected } = fixture.end;
        let expected = without_a_declined_dead_cube(expected);
        assert_eq!(postcard::from_bytes::<SavedGame>(&bytes(&postcard)).unwrap(), save, "{name}");

        let (earlier, later) = changes.split_at(changes.len() / 2);
        let halfway = saved_again(&*replay(&fixture.opening, earlier));
        for game in [load(&save), replay(&fixture.opening, &changes), replay(&halfway, later)] {
            assert_eq!(facts(&*game), expected, "{}: {name}", save.name());
            assert_eq!(facts(&*load(&saved_again(&*game))), expected, "{}: {name}", save.name());
            assert_eq!(game.last_change(), changes.len() as u64);
        }
    }
}

#[test]
fn version_2_journal_goes_on_with_new_changes_and_new_rolls() {
    let key = DiceKey::derive(&[7; 32], "fixture");
    for fixture in Journalled::all() {
        let name = &fixture.end.name;
        let mut changes = fixture.changes();
        let game = replay(&fixture.opening, &changes);
        let thrown = game.rolls();
        let mut table = Table::new(game, key.clone(), seconds(0));
        table.host(seconds(0), |game| (game.undo(), game.undo()));
        for _ in 0..6 {
            let Some(mv) = table.game().legal_moves().pop() else { break };
            let mover = table.game().turn().player();
            table.request(mover, Request::new(Action::Move(mv), None), seconds(1)).unwrap();
        }
        let new_changes = table.take_changes();
        let new_rolls = new_changes.iter().filter(|it| it.text.starts_with("roll ")).count();
        assert_eq!(table.game().rolls(), thrown + new_rolls as u64, "{name}");
        assert!(new_changes.first().is_none_or(|first| first.text == "format 3"), "{name}");

        changes.extend(new_changes);
        let restored = replay(&fixture.opening, &changes);
        assert_eq!(restored.save(), table.game().save(), "{name}");
        assert_eq!(key.first_false_roll(&*load(&restored.save())), None, "{name}");
    }
}

#[test]
fn old_table_gets_none_of_the_new_defaults() {
    let openings = Journalled::all().into_iter().map(|it| it.opening);
    for saved in openings.chain(fixtures().into_iter().map(|it| it.save)) {
        let game = load(&saved_again(&*load(&saved)));
        let key = DiceKey::derive(&[7; 32], "fixture");
        let mut table = Table::new(game, key, seconds(0));
        assert!(table.take_changes().iter().all(|change| !change.text.contains(" move ")));
        assert_eq!(table.deadline(), table.game().time_until_flag());
        let was_aborted = table.game().is_aborted();
        table.tick(seconds(1 << 40));
        assert_eq!(table.game().is_aborted(), was_aborted);
        assert!(table.game().snapshot().players.iter().all(|player| player.strikes == 0));
    }
}

#[test]
fn takeback_in_a_version_2_journal_erases_added_time_as_it_did() {
    let mut opening: Value = serde_json::from_str(VERSION_2).unwrap();
    opening["version"] = json!(1);
    opening["settings"] = json!(["sudden-death 60", "takebacks 1"]);
    opening["position"] = opening["start"].clone();
    opening["events"] = json!([]);
    opening["event_count"] = json!(0);
    opening.as_object_mut().unwrap().remove("checksum");
    let lines = ["1: 0 move b2", "2: add-time 1 15", "3: 0 offer-takeback", "4: 1 accept-takeback"];
    let game =
        replay(&serde_json::from_value(opening).unwrap(), &lines.map(|line| line.parse().unwrap()));
    assert_eq!(crate::times(&*game), [60, 60]);
}

#[test]
fn roll_that_a_version_2_journal_undid_is_not_thrown_again() {
    let opening =
        Journalled::all().into_iter().find(|it| it.opening.name() == "ludo").unwrap().opening;
    let lines = ["1: roll 3", "2: 0 move pass", "3: roll 6", "4: undo", "5: undo"];
    let game = replay(&opening, &lines.map(|line| line.parse().unwrap()));
    assert_eq!((game.plies(), game.rolls()), (1, 2));
}

#[test]
fn version_2_game_goes_on_under_the_current_rulings() {
    let mut game = Journalled::named("a dead position played on");
    let mut resigned = game.clone();
    play(&mut *game, "Ke2");
    assert_eq!(result(&*load(&game.save())), (vec![1, 1], "dead position".into()));
    resigned.act(ANN, Action::Resign).unwrap();
    assert_eq!(result(&*load(&resigned.save())), (vec![1, 1], "resignation".into()));

    let mut game = Journalled::named("a flag in a dead position");
    game.undo_event().unwrap();
    game.elapse(seconds(60));
    assert_eq!(result(&*load(&game.save())), (vec![1, 1], "time".into()));

    let mut game = Journalled::named("a dead cube about to be offered");
    assert_eq!(refusal(&mut *game, ANN, Action::Move("double".into())), "roll-due");
}

const VERSION_3: &str = concat!(
    r#"{"version":3,"game":"tictactoe","start":".../.../...","settings":["increment 60 1","#,
    r#""automatic-claims off","free-first-turns off","no-early-draws off","aborts off","#,
    r#""dead-positions","takebacks 0","forced-passes","strikes 3","first-move-limit 900","#,
    r#""idle-limit 2592000","max-plies 10000","lag-quota 2","seed-wait 0"],"#,
    r#""position":".../.X./...","event_count":3,"#,
    r#""events":["elapse 2.5","0 move b2","1 resign"],"version_1_events":null,"last_change":3,"#,
    r#""version_2":null,"roll_numbers":[],"names":[],"tags":[],"table":[],"earlier_games":[],"#,
    r#""checksum":"042681f9860e4859"}"#
);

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
fn version_3_is_written_and_read_in_every_kind_of_format() {
    assert_eq!(serde_json::to_string(&resigned().save()).unwrap(), VERSION_3);
    let mut undone = Journalled::named("random requests classic");
    undone.undo();
    undone.undo();
    let mut first = open("backgammon", &[]);
    first.set_name(BOB, "Bob").unwrap();
    first.set_tag("Event", "Club night").unwrap();
    first.act(BOB, Action::Resign).unwrap();
    let second = registry().next_game(&*first).unwrap();
    for saved in [resigned().save(), undone.save(), second.save()] {
        let binary = postcard::to_allocvec(&saved).unwrap();
        let copies: [SavedGame; 4] = [
            serde_json::from_str(&sorted(&json!(saved))).unwrap(),
            postcard::from_bytes(&binary).unwrap(),
            rmp_serde::from_slice(&rmp_serde::to_vec(&saved).unwrap()).unwrap(),
            rmp_serde::from_slice(&rmp_serde::to_vec_named(&saved).unwrap()).unwrap(),
        ];
        for copy in copies {
            assert_eq!(load(&copy).save(), saved);
        }
    }
}

#[test]
fn version_2_is_read_in_every_kind_of_format() {
    let saved: SavedGame = serde_json::from_str(VERSION_2).unwrap();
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
    for (old, new) in [
        ("aborts off", "aborts"),
        (r#"numbers":[]"#, r#"numbers":[[0,1]]"#),
        (r#""version":3"#, r#""version":2"#),
        (r#"2":null"#, r#"2":{"events":3,"dead_positions":false,"journal_is_open":false}"#),
    ] {
        let changed: SavedGame = serde_json::from_str(&VERSION_3.replace(old, new)).unwrap();
        assert_eq!(registry().load(&changed).unwrap_err(), LoadError::Checksum, "{new}");
    }
}

fn sorted(value: &Value) -> String {
    let fields: std::collections::BTreeMap<_, _> = value.as_object().unwrap().iter().collect();
    serde_json::to_string(&fields).unwrap()
}

#[test]
fn newer_save_is_refused_as_newer_whatever_it_holds() {
    let newer = json!({ "version": 4, "game": 7, "events": [{ "kind": "move" }], "start": [] });
    let message = serde_json::from_str::<SavedGame>(&sorted(&newer)).unwrap_err().to_string();
    assert!(message.contains("format version 4"), "{message}");

    let named = rmp_serde::to_vec(&newer).unwrap();
    let message = rmp_serde::from_slice::<SavedGame>(&named).unwrap_err().to_string();
    assert!(message.contains("format version 4"), "{message}");

    let in_order = rmp_serde::to_vec(&json!([4, { "a": 1 }, [], 4, 5, 6, 7, 8, 9, 10, 11, 12]));
    let saved: SavedGame = rmp_serde::from_slice(&in_order.unwrap()).unwrap();
    assert_eq!(registry().load(&saved).unwrap_err(), LoadError::Version(4));
}

#[test]
fn field_of_the_wrong_type_is_named_wherever_the_version_stands() {
    let mut save: Value = serde_json::from_str(VERSION_2).unwrap();
    save["events"] = json!(7);
    let message = serde_json::from_str::<SavedGame>(&sorted(&save)).unwrap_err().to_string();
    assert!(message.contains("`events` has the wrong type"), "{message}");
}
