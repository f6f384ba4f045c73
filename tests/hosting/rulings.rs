//! Resigning, offers, takebacks and aborts.

use backgammon_rules::{Match, MatchError, Rules, Side};
use checkers_rules::{Penalty, Referee, Ruling};
use rules_core::{Action, AnyGame, Coded, Event, Game, Start};

use crate::{
    ANN, BOB, CY, HALMA_ENDING, open, open_start, play, refusal, registry, result, seconds,
    settings, times,
};

fn queen_against_king() -> Box<dyn AnyGame> {
    let start = Start::new("chess").with_position("4k3/8/8/8/8/8/8/Q3K3 w - - 0 1");
    open_start(&start, &["sudden-death 60"])
}

#[test]
fn side_that_cannot_mate_never_wins() {
    let mut games: [_; 4] = std::array::from_fn(|_| queen_against_king());
    games[0].act(ANN, Action::Resign).unwrap();
    games[1].elapse(seconds(60));
    games[2].forfeit(ANN).unwrap();
    games[3].abandon(ANN).unwrap();
    for (game, reason) in games.iter().zip(["resignation", "time", "forfeit", "abandonment"]) {
        assert_eq!(result(&**game), (vec![1, 1], reason.into()));
    }

    let mut game = queen_against_king();
    game.act(BOB, Action::Resign).unwrap();
    assert_eq!(result(&*game).0, [1, 2]);
}

#[test]
fn dead_position_is_a_draw_with_no_setting() {
    let dead = Start::new("chess").with_position("8/8/4k3/p1p1p1p1/P1P1P1P1/8/4K3/8 w - - 0 1");
    assert_eq!(result(&*open_start(&dead, &[])), (vec![1, 1], "dead position".into()));

    let game = open_start(&dead, &["dead-positions off"]);
    assert!(!registry().load(&game.save()).unwrap().is_over());
}

#[test]
fn file_that_plays_on_in_a_dead_position_keeps_its_moves_and_result() {
    let tags = "[FEN \"4k3/8/8/p2p2p1/P2P4/6P1/8/4K3 w - - 0 1\"]";
    for (moves, plies, ranks, reason) in [
        ("1. g4 1/2-1/2", 1, [1, 1], "dead position"),
        ("1. g4 1-0", 1, [1, 2], "resignation"),
        ("1. g4 Kd8 2. Kd1 0-1", 3, [2, 1], "resignation"),
    ] {
        let file = format!("{tags}\n{moves}");
        let imported = registry().import("chess", file.as_bytes()).unwrap().next().unwrap();
        let game = registry().load(&imported.unwrap().game.save()).unwrap();
        assert_eq!((game.plies(), result(&*game)), (plies, (ranks.into(), reason.into())));
    }
}

#[test]
fn no_draw_is_agreed_in_chess_before_both_have_moved() {
    let mut game = open("chess", &[]);
    for mv in ["e4", "e5"] {
        assert_eq!(refusal(&mut *game, ANN, Action::OfferDraw), "early-draw");
        assert_eq!(refusal(&mut *game, BOB, Action::OfferDraw), "early-draw");
        play(&mut *game, mv);
    }
    game.act(ANN, Action::OfferDraw).unwrap();
}

#[test]
fn draw_can_be_barred_in_any_game_until_all_have_moved() {
    let mut game = open("tictactoe", &["no-early-draws"]);
    play(&mut *game, "b2");
    assert_eq!(refusal(&mut *game, ANN, Action::OfferDraw), "early-draw");
    play(&mut *game, "a1");
    game.act(ANN, Action::OfferDraw).unwrap();
}

#[test]
fn file_in_which_a_dead_cube_was_turned_opens_and_is_written_again() {
    let file = " 1 point match\n\n Game 1\n Ann : 0                         Bob : 0\n  \
        1) 31: 8/5 6/5                  Doubles => 2\n  2)  Takes                      42: 8/4 6/4\n";
    let import = |file: &str| {
        registry().import("backgammon", file.as_bytes()).unwrap().next().unwrap().unwrap().game
    };
    let mut game = registry().load(&import(file).save()).unwrap();
    assert_eq!(game.history(), ["13", "8/5 6/5", "double", "take", "42", "8/4 6/4"]);
    assert_eq!(import(&registry().export(&*game).unwrap().text).history(), game.history());
    assert_eq!(game.play("double").unwrap_err().message().code, "dead-cube");
}

#[test]
fn declined_draw_is_offered_again_only_after_the_rivals_move() {
    let mut game = open("chess", &[]);
    play(&mut *game, "a3 a6");
    game.act(ANN, Action::OfferDraw).unwrap();
    game.act(BOB, Action::DeclineDraw).unwrap();
    assert_eq!(refusal(&mut *game, ANN, Action::OfferDraw), "repeated-offer");
    play(&mut *game, "e4");
    assert_eq!(refusal(&mut *game, ANN, Action::OfferDraw), "repeated-offer");
    play(&mut *game, "e5");
    game.act(ANN, Action::OfferDraw).unwrap();
}

#[test]
fn resignation_can_only_be_raised() {
    let mut game = open("backgammon", &[]);
    play(&mut *game, "31");
    game.act(ANN, Action::OfferResignation(2)).unwrap();
    for level in [1, 2] {
        assert_eq!(refusal(&mut *game, ANN, Action::OfferResignation(level)), "repeated-offer");
    }
    // Nor can it be lowered by letting it lapse with one's own move.
    game.play("8/5 6/5").unwrap();
    assert_eq!(refusal(&mut *game, ANN, Action::OfferResignation(1)), "repeated-offer");
    game.act(ANN, Action::OfferResignation(3)).unwrap();
    game.act(BOB, Action::AcceptResignation).unwrap();
    assert_eq!(game.outcome().unwrap().points(), 3);
}

#[test]
fn draw_offer_lapses_when_a_player_finishes() {
    let mut game = open_start(&Start::new("halma").with_position(HALMA_ENDING), &[]);
    game.act(ANN, Action::OfferDraw).unwrap();
    game.act(BOB, Action::AcceptDraw).unwrap();
    play(&mut *game, "f8-f10");
    assert_eq!((game.places(), game.draw_offers()), (vec![None, None, Some(1)], vec![]));
    game.act(ANN, Action::OfferDraw).unwrap();
    game.act(BOB, Action::AcceptDraw).unwrap();
    assert_eq!(result(&*game).0, [2, 2, 1]);
}

#[test]
fn takeback_goes_back_to_the_askers_last_move() {
    let mut game = open("chess", &["increment 60 2", "takebacks 2"]);
    assert_eq!(refusal(&mut *game, ANN, Action::OfferTakeback), "nothing-to-take-back");
    play(&mut *game, "e4 e5");
    game.elapse(seconds(10));
    play(&mut *game, "Qh5 Nc6");
    game.act(ANN, Action::OfferTakeback).unwrap();
    assert_eq!(refusal(&mut *game, ANN, Action::AcceptTakeback), "no-offer");
    game.act(BOB, Action::AcceptTakeback).unwrap();
    assert_eq!(game.history(), ["e4", "e5"]);
    assert_eq!(times(&*game), [52, 62]);

    game.act(ANN, Action::OfferTakeback).unwrap();
    game.act(BOB, Action::AcceptTakeback).unwrap();
    assert_eq!(game.events(), [Event::Takeback(ANN), Event::Takeback(ANN)]);
    let mut game = registry().load(&game.save()).unwrap();
    play(&mut *game, "d4");
    assert_eq!(refusal(&mut *game, ANN, Action::OfferTakeback), "no-takebacks");
}

#[test]
fn takebacks_and_aborts_need_their_settings() {
    let mut game = open("chess", &[]);
    play(&mut *game, "e4");
    assert_eq!(refusal(&mut *game, ANN, Action::OfferTakeback), "no-takebacks");
    assert_eq!(refusal(&mut *game, ANN, Action::Abort), "cannot-abort");
}

#[test]
fn takeback_lapses_with_a_move_and_is_not_repeated() {
    let mut game = open("chess", &["takebacks 9"]);
    play(&mut *game, "e4");
    game.act(ANN, Action::OfferTakeback).unwrap();
    game.act(BOB, Action::DeclineTakeback).unwrap();
    assert_eq!(refusal(&mut *game, ANN, Action::OfferTakeback), "repeated-offer");
    play(&mut *game, "e5");
    game.act(BOB, Action::OfferTakeback).unwrap();
    play(&mut *game, "Nf3");
    assert_eq!(refusal(&mut *game, ANN, Action::AcceptTakeback), "no-offer");
}

#[test]
fn takeback_takes_everyone_and_brings_back_nobody() {
    let mut game = open_start(&Start::new("halma").with_players(3), &["takebacks 9"]);
    let first = game.legal_moves().remove(0);
    game.play(&first).unwrap();
    let mut deserted = game.clone();

    game.act(ANN, Action::OfferTakeback).unwrap();
    game.act(BOB, Action::AcceptTakeback).unwrap();
    assert_eq!((game.plies(), game.takeback_offer().unwrap().waiting_for), (1, vec![CY]));
    game.act(CY, Action::AcceptTakeback).unwrap();
    assert_eq!(game.plies(), 0);

    deserted.act(ANN, Action::OfferTakeback).unwrap();
    deserted.act(CY, Action::Resign).unwrap();
    assert_eq!(refusal(&mut *deserted, BOB, Action::AcceptTakeback), "no-offer");
    assert_eq!(refusal(&mut *deserted, ANN, Action::OfferTakeback), "would-bring-back");
}

#[test]
fn unstarted_game_is_aborted_without_a_result() {
    let mut game = open("chess", &["aborts"]);
    play(&mut *game, "e4");
    let mut started = game.clone();
    game.act(BOB, Action::Abort).unwrap();
    let game = registry().load(&game.save()).unwrap();
    assert!(game.is_over() && game.is_aborted() && game.outcome().is_none());
    let pgn = registry().export(&*game).unwrap().text;
    assert!(pgn.contains("[Result \"*\"]") && pgn.trim_end().ends_with("1. e4 *"), "{pgn}");

    play(&mut *started, "e5");
    assert_eq!(refusal(&mut *started, ANN, Action::Abort), "cannot-abort");
    started.abandon(ANN).unwrap();
    let pgn = registry().export(&*started).unwrap().text;
    assert!(pgn.contains("[Termination \"abandoned\"]") && pgn.contains("0-1"), "{pgn}");
}

#[test]
fn match_has_one_clock_and_is_lost_with_it() {
    let mut contest = Match::new(Rules::default().with_match_length(11));
    let mut game = Game::with_settings(contest.next_game().unwrap(), settings(&["delay 100 12"]));
    AnyGame::play(&mut game, "13").unwrap();
    game.elapse(seconds(42));
    game.act(ANN, Action::OfferResignation(1)).unwrap();
    game.act(BOB, Action::AcceptResignation).unwrap();

    let mut game = contest.continue_after(&game).unwrap().unwrap();
    assert_eq!((times(&game), contest.score(Side::O)), (vec![100, 70], 1));
    assert_eq!(times(&*registry().load(&game.save()).unwrap()), [100, 70]);
    AnyGame::play(&mut game, "13").unwrap();
    game.elapse(seconds(82));
    assert_eq!(contest.continue_after(&game), Ok(None));
    assert_eq!(contest.winner(), Some(Side::X));
    assert_eq!(serde_json::from_value::<Match>(serde_json::json!(contest)).unwrap(), contest);
    assert_eq!(contest.forfeit(Side::X), Err(MatchError::Over(Side::X)));
    assert_eq!(Match::new(Rules::default()).forfeit(Side::X), Err(MatchError::MoneySession));
}

fn reloaded(referee: &Referee) -> Referee {
    Referee::new(Game::load(&referee.game().save()).unwrap(), Penalty::Refuse)
}

#[test]
fn call_on_a_lone_jump_is_logged_at_its_own_time() {
    let start = "B:W14,32:B10".parse().unwrap();
    let game = Game::with_settings(start, settings(&["per-move 300 60"]));
    let mut referee = Referee::new(game, Penalty::Refuse);
    referee.game_mut().elapse(seconds(60));
    referee.call_time().unwrap();
    let clock = *reloaded(&referee).game().clock().unwrap();
    assert_eq!((clock.this_turn(), clock.is_called()), (seconds(60), true));
}

#[test]
fn saves_keep_a_touch_and_a_warning() {
    let playing = |text: &str| Action::Move(text.parse().unwrap());
    let mut referee = Referee::new(Game::default(), Penalty::Refuse);
    referee.push(ANN, "11".parse().unwrap(), "15".parse().unwrap()).unwrap();
    let mut referee = reloaded(&referee);
    referee.game_mut().start_journal();
    assert!(referee.act(ANN, playing("9-13")).is_err());
    assert!(referee.act(ANN, playing("11-16")).is_err());
    assert_eq!(referee.game().last_change(), 0);
    assert_eq!(referee.act(ANN, playing("11-15")), Ok(Ruling::Allowed));

    assert!(matches!(referee.adjusted_without_notice(BOB), Ok(Ruling::Warned(_))));
    referee.undo().unwrap();
    let mut referee = reloaded(&referee);
    assert_eq!(referee.act(ANN, playing("9-13")), Ok(Ruling::Allowed));
    assert!(matches!(referee.adjusted_without_notice(BOB), Ok(Ruling::Forfeited(_))));
}
