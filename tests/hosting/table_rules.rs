//! What a table does by itself: forced moves, strikes, limits, lag, premoves, pauses and seeds.

use std::time::Duration;

use rules_core::{Action, AnyGame, Coded, DiceKey, Player, Random, Request, Start, Table};
use serde_json::json;

use crate::{ANN, BOB, open, open_start, play, registry, result, seconds, times};

fn seat(game: Box<dyn AnyGame>) -> Table {
    Table::new(game, DiceKey::derive(&[7; 32], "table 1"), seconds(0))
}

/// Chess in which both players have moved.
fn begun(lines: &[&str]) -> Table {
    let mut game = open("chess", lines);
    play(&mut *game, "e4 e5");
    seat(game)
}

fn send(
    table: &mut Table,
    player: Player,
    request: Request<String>,
    now: Duration,
) -> Result<(), String> {
    table.request(player, request, now).map_err(|refusal| refusal.message().code)
}

fn ask(table: &mut Table, player: Player, action: Action<&str>, now: u64) -> Result<(), String> {
    let request = Request::new(action.map(String::from), Some(table.game().last_change()));
    send(table, player, request, seconds(now))
}

fn make_a_move(table: &mut Table, now: u64) {
    let mv = table.game().legal_moves().remove(0);
    ask(table, table.game().turn().player(), Action::Move(&mv), now).unwrap();
}

fn lagged(mv: &str, lag_ms: u64) -> Request<String> {
    serde_json::from_value(json!({ "action": { "move": mv }, "lag_ms": lag_ms })).unwrap()
}

fn texts(table: &mut Table) -> Vec<String> {
    table.take_changes().into_iter().map(|change| change.text).collect()
}

#[test]
fn nobody_is_asked_to_pass_and_forced_moves_are_made_on_request() {
    let mut table = seat(open_start(&Start::new("ludo").with_variant("classic"), &[]));
    ask(&mut table, BOB, Action::AutoMove(true), 0).unwrap();
    let mut forced_moves_asked = 0;
    while !table.game().is_over() {
        let moves = table.game().legal_moves();
        assert_ne!(moves, ["pass"]);
        assert!(moves.len() > 1 || table.game().turn().player() != BOB);
        forced_moves_asked += usize::from(moves.len() == 1);
        make_a_move(&mut table, 0);
    }
    assert!(forced_moves_asked > 0 && table.game().history().contains(&"pass".into()));
}

#[test]
fn switching_forced_moves_cannot_swell_the_journal() {
    let mut table = begun(&["sudden-death 60"]);
    for second in 0..50 {
        ask(&mut table, ANN, Action::AutoMove(second % 2 == 0), second).ok();
    }
    assert_eq!(texts(&mut table), ["auto-move 0", "auto-move 0 off"]);
}

#[test]
fn slow_player_is_moved_for_and_is_out_at_the_third_strike() {
    let mut table = seat(open_start(&Start::new("halma").with_players(3), &["per-turn 15"]));
    (0..3).for_each(|_| make_a_move(&mut table, 0));
    for strike in 1..=2 {
        table.tick(seconds(15 * strike));
        assert_eq!(table.snapshot(seconds(0)).players[0].strikes, strike as u8);
        assert_eq!((table.game().turn().player(), table.game().places()[0]), (BOB, None));
        (0..2).for_each(|_| make_a_move(&mut table, 15 * strike));
    }
    table.tick(seconds(45));
    assert_eq!(table.game().places(), [Some(3), None, None]);

    let mut two = begun(&["per-turn 15"]);
    two.tick(seconds(15));
    assert_eq!(result(two.game()), (vec![2, 1], "time".into()));
}

#[test]
fn game_that_a_player_never_joins_is_aborted() {
    for (game, lines, deadline) in [
        ("chess", &[][..], 900),
        ("chess", &["sudden-death 60"], 60),
        ("chess", &["sudden-death 60", "free-first-turns", "first-move-limit 30"], 30),
        ("chess", &["per-turn 86400"], 86_400),
        ("ludo", &["per-turn 15"], 15),
    ] {
        for moves in 0..2 {
            let mut table = seat(open(game, lines));
            if moves == 1 && game == "chess" {
                make_a_move(&mut table, 0);
            }
            assert_eq!(table.deadline(), Some(seconds(deadline)), "{lines:?}");
            table.tick(seconds(deadline));
            assert!(table.game().is_aborted(), "{lines:?}");
        }
    }
}

#[test]
fn staying_away_from_a_later_game_loses_the_match() {
    let mut first =
        open_start(&Start::new("backgammon").with_option("match=7"), &["sudden-death 60"]);
    first.act(BOB, Action::Resign).unwrap();
    let mut table = seat(registry().next_game(&*first).unwrap());
    table.tick(seconds(60));
    assert!(table.game().match_score().unwrap().winner.is_some());
}

#[test]
fn endless_or_idle_game_is_ended() {
    let mut table = seat(open("halma", &["max-plies 10"]));
    (0..10).for_each(|_| make_a_move(&mut table, 0));
    assert!(table.game().is_aborted());

    let mut table = begun(&["idle-limit 100"]);
    ask(&mut table, ANN, Action::OfferDraw, 99).unwrap();
    table.tick(seconds(100));
    assert_eq!(result(table.game()), (vec![2, 1], "abandonment".into()));
}

#[test]
fn lag_is_forgiven_within_the_quota_and_charged_to_nobody() {
    let mut table = begun(&["sudden-death 60", "lag-quota 4"]);
    send(&mut table, ANN, lagged("Nf3", 3000), seconds(10)).unwrap();
    assert_eq!(texts(&mut table), ["elapse 7", "0 move Nf3", "lag 0 2"]);
    ask(&mut table, BOB, Action::Move("Nc6"), 11).unwrap();
    assert_eq!(times(table.game()), [53, 59]);

    // An offer that comes meanwhile takes none of the two seconds that are left.
    ask(&mut table, BOB, Action::OfferDraw, 21).unwrap();
    send(&mut table, ANN, lagged("Bb5", u64::MAX), seconds(21)).unwrap();
    assert_eq!(times(table.game()), [45, 59]);
}

#[test]
fn flag_waits_for_a_move_that_may_be_on_its_way() {
    let mut table = begun(&["sudden-death 60", "lag-quota 4"]);
    send(&mut table, ANN, lagged("Nf3", 1000), seconds(1)).unwrap();
    ask(&mut table, BOB, Action::Move("Nc6"), 1).unwrap();
    assert_eq!(table.deadline(), Some(seconds(65)));
    table.tick(seconds(63));
    table.host(seconds(63), |game| game.set_tag("Round", "1")).unwrap();

    let mut late = table.clone();
    assert_eq!(send(&mut late, ANN, lagged("Bb5", 1000), seconds(63)), Err("game-over".into()));
    send(&mut table, ANN, lagged("Bb5", 3000), seconds(63)).unwrap();
    assert_eq!(times(table.game()), [1, 60]);
}

#[test]
fn request_of_the_last_release_is_read() {
    let old = Request::new(Action::Move("e4".to_string()), Some(6));
    assert_eq!(postcard::from_bytes(b"\x00\x02e4\x01\x06"), Ok(old.clone()));
    let packed = rmp_serde::to_vec(&(&old.action, old.seen)).unwrap();
    assert_eq!(rmp_serde::from_slice::<Request<String>>(&packed).unwrap(), old);
    let new = lagged("e4", 80);
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&new).unwrap()), Ok(new));
}

#[test]
fn premove_is_secret_free_and_played_once() {
    let mut table = begun(&["sudden-death 60"]);
    let before = table.snapshot(seconds(1));
    let premove = Request::new(Action::Premove("g8f6".to_string()), Some(0));
    send(&mut table, BOB, premove.clone(), seconds(1)).unwrap();
    assert_eq!(table.snapshot(seconds(1)), before);
    ask(&mut table, ANN, Action::Move("Nf3"), 5).unwrap();
    assert_eq!(texts(&mut table), ["elapse 5", "0 move Nf3", "1 move Nf6"]);
    assert_eq!(send(&mut table, BOB, premove, seconds(5)), Err("stale".into()));

    // One that is illegal is dropped, and one that comes late is a move.
    ask(&mut table, BOB, Action::Premove("e5d4"), 5).unwrap();
    let late = Request::new(Action::Premove("b8c6".to_string()), Some(table.game().last_change()));
    ask(&mut table, ANN, Action::Move("Nc3"), 5).unwrap();
    assert_eq!((table.premove(BOB), table.game().turn().player()), (None, BOB));
    send(&mut table, BOB, late, seconds(7)).unwrap();
    assert_eq!(times(table.game()), [55, 58]);

    ask(&mut table, BOB, Action::Premove("a7a6"), 7).unwrap();
    ask(&mut table, BOB, Action::CancelPremove, 7).unwrap();
    assert_eq!(table.premove(BOB), None);
    ask(&mut table, BOB, Action::Premove("a7a6"), 7).unwrap();
    table.host(seconds(7), |game| game.undo());
    assert_eq!((table.premove(BOB), table.game().plies()), (None, 5));
    let long = "a".repeat(1001);
    assert_eq!(ask(&mut table, ANN, Action::Premove(&long), 7), Err("premove-too-long".into()));
    assert_eq!(
        ask(&mut table, Player::new(9), Action::CancelPremove, 7),
        Err("no-such-player".into())
    );
}

#[test]
fn every_chess_move_was_offered_as_a_premove() {
    use chess_rules::variant::Position;
    use chess_rules::{ChessPosition, Square};
    use rules_core::{GameState, Notation};

    let mut dice = rules_core::Dice::new(1);
    for name in Position::VARIANTS.iter().chain(&["chess960-7"]).cycle().take(40) {
        let mut before = Position::variant(name).unwrap();
        for _ in 0..120 {
            let Some(mv) = before.random_move(&mut dice, &mut Default::default()) else { break };
            let after = before.play_unchecked(mv);
            for reply in after.legal_moves() {
                let uci = after.uci(reply).to_string();
                let Ok(from) = uci[..2].parse::<Square>() else { continue };
                assert!(
                    before.premove_targets(from).contains(uci[2..4].parse().unwrap()),
                    "{before} {uci}"
                );
            }
            before = after;
        }
    }
    let castles: Position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse().unwrap();
    assert_eq!(castles.premove_targets(Square::E1).len(), 7);
    assert_eq!(castles.parse_move("e1h1").unwrap(), castles.parse_move("e1g1").unwrap());
}

#[test]
fn pause_stops_the_clocks_and_outlives_an_undo_and_a_restart() {
    let mut table = begun(&["sudden-death 60"]);
    ask(&mut table, ANN, Action::Move("Nf3"), 10).unwrap();
    table.host(seconds(15), |game| game.pause()).unwrap();
    assert_eq!(table.deadline(), None);
    assert_eq!(ask(&mut table, BOB, Action::Move("Nc6"), 500), Err("paused".into()));
    assert_eq!(table.snapshot(seconds(500)).players[1].time_ms, Some(55_000));

    let mut restored = seat(registry().load(&table.game().save()).unwrap());
    restored.host(seconds(0), |game| game.undo());
    assert!(restored.snapshot(seconds(0)).paused);
    ask(&mut restored, BOB, Action::Resign, 999).unwrap();
    assert_eq!(times(restored.game()), [50, 60]);

    table.host(seconds(1000), |game| game.resume()).unwrap();
    assert_eq!(table.deadline(), Some(seconds(1055)));
}

#[test]
fn takeback_keeps_the_time_that_the_host_added() {
    let mut table = begun(&["sudden-death 60", "takebacks 1"]);
    ask(&mut table, ANN, Action::Move("Nf3"), 10).unwrap();
    table.host(seconds(12), |game| game.add_time(BOB, seconds(15))).unwrap();
    ask(&mut table, ANN, Action::OfferTakeback, 13).unwrap();
    ask(&mut table, BOB, Action::AcceptTakeback, 14).unwrap();
    assert_eq!(times(table.game()), [50, 75]);
    assert_eq!(times(&*registry().load(&table.game().save()).unwrap()), [50, 75]);
}

#[test]
fn rolls_come_from_the_key_and_all_the_seeds() {
    let mut table =
        seat(open_start(&Start::new("ludo").with_players(2), &["seed-wait 10", "per-turn 5"]));
    ask(&mut table, BOB, Action::Seed(22), 7).unwrap();
    assert_eq!(ask(&mut table, BOB, Action::Seed(23), 7), Err("late-seed".into()));
    assert_eq!((table.game().rolls(), table.deadline()), (0, Some(seconds(10))));

    let mut alone = table.clone();
    alone.tick(seconds(10));
    ask(&mut table, ANN, Action::Seed(11), 8).unwrap();
    assert_eq!(table.deadline(), Some(seconds(13)));
    for (mut table, seeds) in [(table, "0 11\n1 22\n"), (alone, "1 22\n")] {
        (0..20).for_each(|_| make_a_move(&mut table, 10));
        let digits = table.key().reveal();
        let key = std::array::from_fn(|at| u8::from_str_radix(&digits[2 * at..][..2], 16).unwrap());
        let seeded = DiceKey::derive(&key, seeds);
        for (number, roll) in (0..).zip(table.game().history().iter().step_by(2)) {
            assert_eq!(*roll, seeded.dice(number).die().to_string());
        }
        assert_eq!(table.key().first_false_roll(table.game()), None);
        assert_eq!(ask(&mut table, ANN, Action::Seed(1), 10), Err("late-seed".into()));
    }
}

#[test]
fn audit_tells_a_takeback_from_an_undo() {
    let start = Start::new("backgammon").with_option("cube=off");
    let mut table = seat(open_start(&start, &["takebacks 1"]));
    let mover = table.game().turn().player();
    make_a_move(&mut table, 0);
    let other = table.game().turn().player();
    ask(&mut table, mover, Action::OfferTakeback, 0).unwrap();
    ask(&mut table, other, Action::AcceptTakeback, 0).unwrap();
    (0..2).for_each(|_| make_a_move(&mut table, 0));
    (0..2).for_each(|_| drop(table.host(seconds(0), |game| game.undo())));
    let audit = table.key().audit(table.game());
    let found = json!([audit.first_false_roll, audit.taken_back, audit.undone]);
    assert_eq!(found, json!([null, [1..2], [3..5]]));
}
