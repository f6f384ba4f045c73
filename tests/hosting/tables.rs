//! Tables: the journal, stale requests, and dice that can be checked.

use rules_core::{
    Action, AnyGame, ApplyError, Change, Coded, DiceKey, Player, Random, Request, Start, Table,
};
use serde_json::json;

use crate::{ANN, BOB, open, open_start, registry, seconds};

fn key(name: &str) -> DiceKey {
    DiceKey::derive(&[7; 32], name)
}

fn table(game: Box<dyn AnyGame>) -> Table {
    Table::new(game, key("table 1"), seconds(0))
}

fn ask(table: &mut Table, player: Player, action: Action<String>, seen: u64) -> Result<(), String> {
    let request = Request::new(action, Some(seen));
    table.request(player, request, seconds(9)).map_err(|refusal| refusal.message().code)
}

/// Makes the last legal move, which in backgammon is never to double.
fn make_a_move(table: &mut Table) {
    let moves = table.game().legal_moves();
    let mv = moves.into_iter().rfind(|mv| mv != "double").unwrap();
    let player = table.game().turn().player();
    let seen = table.game().last_change();
    ask(table, player, Action::Move(mv), seen).unwrap();
}

#[test]
fn key_and_commitment_are_hmac_and_sha_256() {
    let key = key("table 1");
    assert_eq!(key.reveal(), "c1582f46550993f724d3c1f6a4e4f54d3345624dce8b2fdaa7553fae9e8ce319");
    assert_eq!(
        key.commitment(),
        "6d25febd0dc09ff70b14a4df50ed2e82299233a3278732e91178523cdc1fb50f"
    );
    assert_eq!([0, 1, 2, 3, 4, 5].map(|roll| key.dice(roll).die()), [6, 2, 5, 2, 5, 3]);
    assert_eq!(format!("{key:?}"), "DiceKey { .. }");
    for text in ["", &"g".repeat(64), &"+1".repeat(32), &"é".repeat(32)] {
        assert!(text.parse::<DiceKey>().is_err());
    }
}

#[test]
fn restart_continues_with_the_same_dice() {
    for name in ["backgammon", "ludo"] {
        let game = open(name, &["increment 60 1"]);
        let saved = game.save();
        let mut steady = table(game);
        let mut stored: Vec<Change> = Vec::new();
        for _ in 0..30 {
            let mut game = registry().load(&saved).unwrap();
            for change in &stored {
                game.apply(change).unwrap();
            }
            let mut restarted = Table::new(game, key("table 1"), seconds(9));
            make_a_move(&mut restarted);
            stored.extend(restarted.take_changes());
            make_a_move(&mut steady);
            assert_eq!(restarted.game().history(), steady.game().history());
        }
        assert_eq!(key("table 1").first_false_roll(steady.game()), None);
        assert!(key("table 2").first_false_roll(steady.game()).is_some());
    }
}

fn take_back(table: &mut Table, asker: Player) {
    let seen = |table: &Table| table.game().last_change();
    ask(table, asker, Action::OfferTakeback, seen(table)).unwrap();
    for other in Player::all(table.game().player_count()).filter(|&other| other != asker) {
        ask(table, other, Action::AcceptTakeback, seen(table)).unwrap();
    }
}

#[test]
fn takeback_keeps_the_askers_roll_and_makes_every_later_one_new() {
    let start = Start::new("backgammon").with_option("cube=off");
    let game = open_start(&start, &["takebacks 9"]);
    let opening = game.save();
    let mut table = table(game);
    let mover = table.game().turn().player();
    let rolled = table.game().position();
    let mut next_rolls = Vec::new();
    for number in 1..=8 {
        assert_eq!(table.game().rolls(), number);
        make_a_move(&mut table);
        next_rolls.extend(table.game().history().pop());
        take_back(&mut table, mover);
        assert_eq!(table.game().position(), rolled);
    }
    next_rolls.dedup();
    assert!(next_rolls.len() > 4, "{next_rolls:?}");

    make_a_move(&mut table);
    let mut replayed = registry().load(&opening).unwrap();
    for change in table.take_changes() {
        replayed.apply(&change).unwrap();
    }
    for game in [replayed, registry().load(&table.game().save()).unwrap()] {
        assert_eq!(game.rolls(), 10);
        assert_eq!(json!(game.save())["roll_numbers"], json!([[1, 9]]));
        assert_eq!(table.key().first_false_roll(&*game), None);
    }
}

#[test]
fn undo_hands_no_seen_roll_to_another_player() {
    let mut table = table(open("ludo", &["forced-passes off"]));
    for _ in 0..40 {
        make_a_move(&mut table);
        let thrown = table.game().rolls();
        table.host(seconds(9), |game| (game.undo(), game.undo()));
        make_a_move(&mut table);
        let expected = table.key().dice(thrown).die().to_string();
        assert_eq!(table.game().history().pop(), Some(expected));
    }
    assert_eq!(table.key().first_false_roll(table.game()), None);
}

#[test]
fn false_roll_is_found() {
    let mut table = table(open("ludo", &["forced-passes off"]));
    for _ in 0..3 {
        make_a_move(&mut table);
    }
    let mut game = table.game().clone_boxed();
    game.undo().unwrap();
    let fair = table.key().dice(4).die();
    game.record_roll(if fair == 1 { "2" } else { "1" }).unwrap();
    assert_eq!(table.key().first_false_roll(&*game), Some(4));
}

#[test]
fn no_line_that_is_cut_short_is_a_change() {
    let texts = ["0 move 6-10", "elapse 22.465", "undo-event", "note a[1]: b", "note 1: undo"];
    for (number, text) in [1, 12, 345].into_iter().cycle().zip(texts) {
        let change = Change::new(number, text);
        let line = change.to_string();
        assert_eq!(format!("{line}\r\n").parse(), Ok(change));
        for end in 0..line.len() {
            assert!(line[..end].parse::<Change>().is_err(), "{}", &line[..end]);
        }
    }
}

#[test]
fn request_is_stale_only_if_what_it_depends_on_has_changed() {
    let adjourned =
        Start::new("chess").with_position("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 8 5");
    let mut table = table(open_start(&adjourned, &["sudden-death 60"]));
    ask(&mut table, BOB, Action::OfferDraw, 0).unwrap();
    assert_eq!(ask(&mut table, ANN, Action::AcceptDraw, 0), Err("stale".into()));
    assert_eq!(ask(&mut table, ANN, Action::AcceptDraw, 99), Err("stale".into()));
    ask(&mut table, ANN, Action::Move("e4".into()), 0).unwrap();
    assert_eq!(ask(&mut table, BOB, Action::Move("e5".into()), 2), Err("stale".into()));
    table.host(seconds(9), |game| game.add_time(BOB, seconds(1))).unwrap();
    ask(&mut table, BOB, Action::Resign, 3).unwrap();
}

#[test]
fn refused_requests_and_early_ticks_add_nothing() {
    let mut table = table(open("chess", &["sudden-death 60", "first-move-limit off"]));
    for second in 1..60 {
        let illegal = Request::new(Action::Move("e5".into()), None);
        assert!(table.request(ANN, illegal, seconds(second)).is_err());
        assert!(
            table.request(BOB, Request::new(Action::ClaimDraw, None), seconds(second)).is_err()
        );
        table.tick(seconds(second));
    }
    assert_eq!(table.take_changes(), []);
    let late = table.request(ANN, Request::new(Action::Move("e4".into()), None), seconds(60));
    assert_eq!(late.unwrap_err().message().code, "game-over");
    assert_eq!(table.take_changes(), [Change::new(1, "elapse 60")]);
}

#[test]
fn time_is_called_through_a_request() {
    let mut table = table(open("chess", &["per-move 30 10"]));
    let call = || Request::new(Action::CallTime, Some(0));
    assert!(table.request(BOB, call(), seconds(29)).is_err());
    table.request(BOB, call(), seconds(31)).unwrap();
    assert_eq!(table.deadline(), Some(seconds(41)));
}

#[test]
fn change_is_applied_once_in_order_and_by_the_rules() {
    let mut game = open("chess", &[]);
    let first: Change = "1: 0 move e4".parse().unwrap();
    assert_eq!(json!(first), json!({ "number": 1, "text": "0 move e4" }));
    game.apply(&first).unwrap();
    for change in [first, Change::new(3, "1 move e5")] {
        assert!(matches!(game.apply(&change), Err(ApplyError::OutOfOrder { last: 1, .. })));
    }
    for text in ["1 move e4", "0 move e5", "dance", "roll 3"] {
        let refused = game.apply(&Change::new(2, text));
        assert!(matches!(refused, Err(ApplyError::Refused { number: 2, .. })), "{text}");
    }
    assert_eq!((game.last_change(), game.take_changes()), (1, vec![]));
    assert!("one: undo".parse::<Change>().is_err());
}

#[test]
fn refused_change_starts_no_journal() {
    let mut game = rules_core::Game::new(chess_rules::Position::default());
    assert!(game.apply(&Change::new(1, "0 move e5")).is_err());
    game.play(game.legal_moves()[0]).unwrap();
    assert_eq!((game.last_change(), game.take_changes()), (0, vec![]));
}

#[test]
fn snapshot_has_all_that_a_client_shows() {
    let mut table = table(open("tictactoe", &["increment 60 1", "first-move-limit off"]));
    ask(&mut table, ANN, Action::Move("b2".into()), 0).unwrap();
    ask(&mut table, ANN, Action::OfferDraw, 2).unwrap();
    let expected = json!({
        "game": "tictactoe",
        "last_change": 3,
        "settings": ["increment 60 1", "first-move-limit off"],
        "position": ".../.X./...",
        "plies": 1,
        "last_move": "b2",
        "turn": { "move": 1 },
        "legal_moves": table.game().legal_moves(),
        "players": [
            { "name": "X", "place": null, "time_ms": 52_000, "strikes": 0, "auto_move": false, "seed": null },
            { "name": "O", "place": null, "time_ms": 59_000, "strikes": 0, "auto_move": false, "seed": null },
        ],
        "clock_running": true,
        "flag_in_ms": 59_000,
        "claimable_draw": null,
        "draw_offers": [0],
        "resignation_offer": null,
        "takeback_offer": null,
        "outcome": null,
        "aborted": false,
        "names": ["", ""],
        "tags": [],
        "match_score": null,
        "paused": false,
    });
    assert_eq!(json!(table.snapshot(seconds(10))), expected);

    table.tick(seconds(99));
    let reason = json!({ "code": "time", "args": {}, "text": "time" });
    let outcome = json!({ "ranks": [1, 2], "points": 1, "reason": reason });
    assert_eq!(json!(table.snapshot(seconds(99)).outcome), outcome);
}
