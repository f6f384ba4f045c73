//! Time controls, and what the host may do to a clock.

use std::time::Duration;

use rules_core::{Action, AnyGame, Clock, Coded, Settings, Start, TimeControl};

use crate::{ANN, BOB, open, open_start, play, refusal, registry, result, seconds, times};

/// Plays any move for each of these times, after that many seconds.
fn think(game: &mut dyn AnyGame, turns: &[u64]) {
    for &time in turns {
        game.elapse(seconds(time));
        let mv = game.legal_moves().remove(0);
        game.play(&mv).unwrap();
    }
}

#[test]
fn opening_roll_is_on_nobodys_clock() {
    for (roll, starter) in [("31", ANN), ("13", BOB)] {
        let mut game = open("backgammon", &["increment 60 5"]);
        assert_eq!(game.time_until_flag(), None);
        game.elapse(seconds(100));
        play(&mut *game, roll);
        assert_eq!((game.turn().player(), times(&*game)), (starter, vec![60, 60]));
        assert_eq!(game.clock().unwrap().this_turn(), Duration::ZERO);
    }
}

#[test]
fn flag_falls_whenever_no_time_is_left() {
    let mut game = open("chess", &["per-move 30 0"]);
    game.elapse(seconds(30));
    game.act(BOB, Action::CallTime).unwrap();
    assert_eq!(result(&*game), (vec![2, 1], "time".into()));

    assert_eq!(result(&*open("chess", &["sudden-death 0"])).0, [2, 1]);

    let mut game = open("chess", &["sudden-death 60"]);
    game.set_time(BOB, Duration::ZERO).unwrap();
    assert!(!game.is_over());
    play(&mut *game, "e4");
    assert_eq!(result(&*game).0, [1, 2]);

    let mut game = open("chess", &["delay 0 5"]);
    think(&mut *game, &[4, 4]);
    assert_eq!(game.time_until_flag(), Some(seconds(5)));
}

#[test]
fn flags_fall_one_after_another() {
    let lines = ["sudden-death 9", "starting-time 1 0"];
    let mut game = open_start(&Start::new("halma").with_players(4), &lines);
    game.elapse(seconds(9));
    assert_eq!(game.places(), [Some(4), Some(3), None, None]);
}

#[test]
fn stages_add_their_time_and_the_last_one_repeats() {
    let mut game = open("chess", &["stages 2/100+1 50d3"]);
    think(&mut *game, &[10, 20, 10]);
    assert_eq!(times(&*game), [132, 81]);
    think(&mut *game, &[1, 13]);
    assert_eq!(times(&*game), [122, 131]);

    let mut game = open("chess", &["stages 2/100"]);
    think(&mut *game, &[10; 7]);
    assert_eq!(times(&*game), [260, 170]);
}

#[test]
fn limit_per_turn_needs_no_call() {
    let mut game = open("chess", &["per-turn 86400"]);
    think(&mut *game, &[86_399, 5]);
    assert_eq!(times(&*game), [86_400, 86_400]);
    assert_eq!(refusal(&mut *game, BOB, Action::CallTime), "cannot-call-time");
    game.elapse(seconds(86_400));
    assert_eq!(result(&*game).0, [2, 1]);
}

#[test]
fn clocks_can_start_after_the_first_moves() {
    let mut game = open("chess", &["increment 60 2", "starting-time 1 30", "free-first-turns"]);
    think(&mut *game, &[500]);
    assert!(!game.is_clock_running());
    think(&mut *game, &[500]);
    assert_eq!((times(&*game), game.time_until_flag()), (vec![60, 30], Some(seconds(60))));
    think(&mut *game, &[10]);
    assert_eq!(times(&*game), [52, 30]);
}

#[test]
fn added_time_puts_off_a_call() {
    let mut game = open("chess", &["per-move 30 10"]);
    game.add_time(ANN, seconds(15)).unwrap();
    game.elapse(seconds(44));
    assert!(game.call_time().is_err());
    game.elapse(seconds(1));
    game.call_time().unwrap();
    let refused = open("chess", &[]).add_time(ANN, seconds(1)).unwrap_err();
    assert_eq!(refused.message().code, "no-clock");
}

#[test]
fn huge_times_save_and_load() {
    let forever = format!("{}.999999999", u64::MAX);
    for control in [format!("delay {forever} {forever}"), format!("delay {forever} 10")] {
        for time in [Duration::MAX / 2 + seconds(1), Duration::MAX - seconds(5)] {
            let mut game = open("chess", &[&control]);
            game.elapse(time);
            game.elapse(if control.ends_with(" 10") { seconds(5) } else { time });
            play(&mut *game, "e4");
            let loaded = registry().load(&game.save()).unwrap();
            assert_eq!((loaded.clock(), loaded.is_over()), (game.clock(), false));
        }
    }
}

#[test]
fn controls_settings_and_clocks_have_text_and_serde_forms() {
    for text in
        ["sudden-death 0.5", "delay 600 12", "per-turn 60", "stages 40/6000 20/3000 900+30d1"]
    {
        assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), text);
    }
    for text in [
        "",
        "blitz",
        "increment 60",
        "delay -1 2",
        "stages",
        "stages 60 40/60",
        "stages 1/1 1/1 1/1 1",
    ] {
        assert!(text.parse::<TimeControl>().is_err(), "{text}");
    }
    for lines in [
        r#"["per-turn 1", "per-turn 2"]"#,
        r#"["starting-time 8 1"]"#,
        r#"["starting-time 0 1", "starting-time 0 2"]"#,
        r#"["takebacks 256"]"#,
    ] {
        let message = serde_json::from_str::<Settings>(lines).unwrap_err().to_string();
        assert!(message.contains("is not a setting"), "{message}");
    }

    let mut game = open("ludo", &["stages 1/60 30", "aborts", "takebacks 2", "no-early-draws"]);
    think(&mut *game, &[1, 2, 3]);
    let stored = postcard::to_allocvec(&(game.settings(), game.clock())).unwrap();
    let back: (Settings, Option<Clock>) = postcard::from_bytes(&stored).unwrap();
    assert_eq!(back, (game.settings(), game.clock().copied()));
}
