//! Refereeing: requests, offers, clocks, leaving, undo and saves.

use std::time::Duration;

use crate::common::race::{Plain, Race, Refused, STAY};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rules_core::prelude::*;
use rules_core::{AnyGame, Event, GameError, Reason, Settings, TimeControl};

const ANN: Player = Player::FIRST;
const BOB: Player = Player::SECOND;
const CY: Player = Player::new(2);

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn race(players: u8) -> Game<Race> {
    Game::new(Race::new(players))
}

fn timed(players: u8, control: TimeControl) -> Game<Race> {
    Game::with_settings(Race::new(players), Settings::default().with_time_control(control))
}

/// Whole turns: each is a roll of 2, and then this move.
fn turns(game: &mut Game<Race>, moves: &[u8]) {
    for &mv in moves {
        game.record_roll(2).unwrap();
        game.play(mv).unwrap();
    }
}

fn result<P: GameState>(game: &Game<P>) -> (Vec<u8>, Reason<P::Ending>) {
    game.outcome().map(|outcome| (outcome.ranks().to_vec(), *outcome.reason())).unwrap()
}

#[test]
fn player_can_neither_choose_a_roll_nor_move_for_another() {
    let mut game = race(2);
    assert_eq!(game.act(ANN, Action::Move(2)), Err(GameError::RollDue));
    assert_eq!(game.act(ANN, Action::ClaimDrawWith(2)), Err(GameError::RollDue));
    assert_eq!(game.record_roll(5), Err(GameError::Illegal(Refused)));
    game.record_roll(2).unwrap();
    assert_eq!(game.roll(&mut Dice::new(0)), Err(GameError::MoveDue));
    assert_eq!(game.act(BOB, Action::Move(2)), Err(GameError::OutOfTurn(ANN)));
    assert_eq!(
        game.act(Player::new(200), Action::Resign),
        Err(GameError::NoSuchPlayer(Player::new(200)))
    );
}

#[test]
fn draw_offer_stands_until_a_rival_moves() {
    let mut game = race(2);
    game.act(ANN, Action::OfferDraw).unwrap();
    assert_eq!(game.act(ANN, Action::AcceptDraw), Err(GameError::NoOffer));
    turns(&mut game, &[STAY]);
    assert!(game.draw_offers().eq([ANN]));
    turns(&mut game, &[STAY]);
    assert_eq!(game.act(BOB, Action::AcceptDraw), Err(GameError::NoOffer));
}

#[test]
fn agreed_draw_takes_everyone_still_playing_and_keeps_places() {
    let mut game = race(4);
    turns(&mut game, &[2, STAY, STAY, STAY, 2]);
    assert_eq!(game.act(ANN, Action::OfferDraw), Err(GameError::NotPlaying(ANN)));
    game.act(BOB, Action::OfferDraw).unwrap();
    game.act(CY, Action::AcceptDraw).unwrap();
    assert!(!game.is_over());
    game.act(Player::new(3), Action::AcceptDraw).unwrap();
    assert_eq!(result(&game), (vec![1, 2, 2, 2], Reason::Agreement));
}

#[test]
fn leaver_takes_the_worst_free_place_and_play_goes_on() {
    let mut game = race(3);
    game.act(ANN, Action::Resign).unwrap();
    assert_eq!((game.is_over(), game.turn()), (false, Turn::Roll(BOB)));
    game.forfeit(CY).unwrap();
    assert_eq!(result(&game), (vec![3, 1, 2], Reason::Forfeit));

    let mut without_hooks = Game::new(Plain(Race::new(3)));
    without_hooks.act(BOB, Action::Resign).unwrap();
    assert_eq!(result(&without_hooks), (vec![1, 3, 1], Reason::Resignation));
}

#[test]
fn offered_resignation_needs_the_rivals_answer() {
    let mut game = race(2);
    assert_eq!(game.act(ANN, Action::OfferResignation(3)), Err(GameError::ResignationLevel(3)));
    game.act(ANN, Action::OfferResignation(1)).unwrap();
    assert_eq!(game.act(ANN, Action::AcceptResignation), Err(GameError::NoOffer));
    game.act(BOB, Action::DeclineResignation).unwrap();
    game.act(ANN, Action::OfferResignation(2)).unwrap();
    game.act(BOB, Action::AcceptResignation).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::win(BOB, Reason::Resignation).with_points(2)));
}

#[test]
fn claim_can_be_made_automatic() {
    let mut game = Game::with_settings(Race::new(2), Settings::default().with_automatic_claims());
    turns(&mut game, &[STAY; 4]);
    assert_eq!(result(&game), (vec![1, 1], Reason::Rules("repetition")));
    assert!(game.legal_moves().is_empty());
}

#[test]
fn adjudication_must_rank_every_player() {
    let mut game = race(3);
    assert_eq!(game.adjudicate(Outcome::draw(())), Err(GameError::RankCount(2)));
    game.adjudicate(Outcome::from_ranks(&[3, 1, 1], ()).unwrap()).unwrap();
    assert_eq!(game.record_roll(1), Err(GameError::Over));
}

#[test]
fn increment_comes_once_a_turn() {
    let mut game = timed(2, TimeControl::Increment { base: seconds(10), increment: seconds(3) });
    (0..4).for_each(|_| game.elapse(seconds(1)));
    turns(&mut game, &[STAY]);
    assert_eq!([ANN, BOB].map(|p| game.clock().unwrap().remaining(p)), [seconds(9), seconds(10)]);
    assert_eq!(game.events().next().unwrap().1, Event::Elapse(seconds(4)));
    game.elapse(Duration::MAX);
    assert_eq!(result(&game), (vec![1, 2], Reason::Time));
}

#[test]
fn delay_is_free_but_does_not_add_up() {
    let mut game = timed(2, TimeControl::Delay { base: seconds(10), delay: seconds(5) });
    game.elapse(seconds(2));
    turns(&mut game, &[STAY, STAY]);
    assert_eq!(game.time_until_flag(), Some(seconds(15)));
    game.elapse(seconds(7));
    assert_eq!(game.clock().unwrap().remaining(ANN), seconds(8));
}

#[test]
fn grace_runs_from_the_call() {
    let mut game = timed(2, TimeControl::FIVE_PLUS_ONE);
    game.elapse(seconds(299));
    assert_eq!(game.act(BOB, Action::CallTime), Err(GameError::CannotCallTime));
    game.elapse(seconds(1000));
    assert_eq!((game.is_over(), game.time_until_flag()), (false, None));
    game.act(BOB, Action::CallTime).unwrap();
    game.elapse(seconds(59));
    let mut in_time = game.clone();
    turns(&mut in_time, &[STAY]);
    assert_eq!(in_time.clock().unwrap().remaining(ANN), seconds(300));
    game.elapse(seconds(1));
    assert_eq!(result(&game), (vec![2, 1], Reason::Time));
}

#[test]
fn flag_fall_among_three_costs_only_one_player() {
    let mut game = timed(3, TimeControl::SuddenDeath { base: seconds(10) });
    game.elapse(seconds(25));
    assert_eq!((game.position().place(ANN), game.time_until_flag()), (Some(3), Some(seconds(10))));
}

#[test]
fn any_game_works_by_text() {
    let mut game: Box<dyn AnyGame> = Box::new(race(2));
    let roll = game.roll(&mut Dice::new(1)).unwrap();
    assert!(matches!(game.act(BOB, Action::Move("9".into())), Err(GameError::OutOfTurn(ANN))));
    assert_eq!(game.play("9").unwrap_err().to_string(), "not in this race");
    game.act(ANN, Action::Move(roll.clone())).unwrap();
    assert_eq!(game.clone().history(), [roll.as_str(); 2]);
    assert_eq!(game.undo(), Some(roll));
    assert_eq!(game.downcast_ref::<Race>().map(Game::plies), Some(1));
}

/// Any call that a host can make, chosen by two numbers.
fn request(game: &mut Game<Race>, kind: u8, number: u8) -> Result<(), GameError<Refused>> {
    let player = Player::new(number % 5);
    let small = number / 5 % 3;
    let actions = [
        Action::Move(small),
        Action::OfferDraw,
        Action::AcceptDraw,
        Action::DeclineDraw,
        Action::ClaimDraw,
        Action::ClaimDrawWith(small),
        Action::Resign,
        Action::OfferResignation(small),
        Action::AcceptResignation,
        Action::DeclineResignation,
        Action::CallTime,
    ];
    match kind {
        0..11 => return game.act(player, actions[usize::from(kind)]),
        11 => return game.forfeit(player),
        12 => return game.call_time(),
        13 => return game.adjudicate(Outcome::draw(())),
        14..17 => _ = game.undo_event(),
        17..22 => game.elapse(Duration::from_micros(u64::from(number) * 10_007)),
        _ => return game.play(small),
    }
    Ok(())
}

fn observe(game: &Game<Race>) -> impl PartialEq + std::fmt::Debug + use<> {
    let offers = (game.draw_offers().collect::<Vec<_>>(), game.resignation_offer());
    (game.position().clone(), game.outcome(), game.clock().copied(), game.occurrences(), offers)
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn refusals_change_nothing_and_saves_restore_everything(
        players in 2..=4_u8,
        control in 0..4_usize,
        requests in prop::collection::vec((0..60_u8, any::<u8>()), 0..150),
    ) {
        let base = seconds(4);
        let extra = Duration::from_millis(1500);
        let mut game = timed(players, [
            TimeControl::SuddenDeath { base },
            TimeControl::Increment { base, increment: extra },
            TimeControl::Delay { base, delay: extra },
            TimeControl::PerMove { limit: extra, grace: extra },
        ][control]);
        for (kind, number) in requests {
            let before = game.clone();
            if request(&mut game, kind, number).is_err() {
                prop_assert_eq!((observe(&game), &game), (observe(&before), &before));
            }
            let earlier = game.moves().filter(|(position, _)| *position == game.position()).count();
            prop_assert!(game.is_over() || game.occurrences() as usize == earlier + 1);
        }
        let loaded = Game::<Race>::load(&game.save()).unwrap();
        prop_assert_eq!((observe(&loaded), &loaded), (observe(&game), &game));
    }
}

#[cfg(feature = "serde")]
mod saves {
    use rules_core::SavedGame;

    use super::*;

    const JSON: &str = concat!(
        r#"{"version":1,"game":"race","start":"000000","settings":["delay 60 0.5","automatic-claims"],"#,
        r#""position":"102000","event_count":5,"#,
        r#""events":["roll 2","elapse 1.25","0 move 2","1 offer-draw","adjudicate 1,2 3"]}"#
    );

    /// The same game in postcard.
    const BINARY: &[u8] =
        b"\x01\x04race\x06000000\x02\x0cdelay 60 0.5\x10automatic-claims\x06102000\x05\
        \x05\x06roll 2\x0belapse 1.25\x080 move 2\x0c1 offer-draw\x10adjudicate 1,2 3";

    #[test]
    fn version_1_is_read_and_kept_byte_for_byte() {
        let game: Game<Race> = serde_json::from_str(JSON).unwrap();
        assert_eq!(game.outcome(), Some(Outcome::win(ANN, Reason::Adjudication).with_points(3)));
        let saved: SavedGame = serde_json::from_str(JSON).unwrap();
        assert_eq!(serde_json::to_string(&saved).unwrap(), JSON);
        assert_eq!(postcard::to_allocvec(&saved).unwrap(), BINARY);
        assert_eq!(postcard::from_bytes(BINARY), Ok(game));
    }

    #[test]
    fn tampered_save_names_the_event() {
        for (old, new, says) in [
            ("0 move 2", "0 move 1", "event 3 (`0 move 1`): not in this race"),
            ("0 move 2", "1 move 2", "event 3 (`1 move 2`): it is the turn of player 0"),
            ("roll 2", "0 move 2", "event 1 (`0 move 2`): the dice are to be rolled"),
            ("0 move 2", "0 move 0", "event 5, the last, leaves `100000`"),
            ("elapse 1.25", "elapse -1", "event 2 (`elapse -1`): there is no such event"),
            (r#","adjudicate 1,2 3""#, "", "ends after event 4, but should have 5"),
            (r#"draw","adjudicate 1,2 3"]}"#, "", "event 4: EOF"),
            (
                r#""version":1,"game":"race""#,
                r#""version":4,"game":{}"#,
                "format version 4, but the newest",
            ),
            (r#""race""#, r#""go""#, "a game of `go`, not of `race`"),
            ("delay 60", "delay", "is not a setting"),
            (r#""000000""#, r#""x""#, "the start position"),
        ] {
            let error = serde_json::from_str::<Game<Race>>(&JSON.replace(old, new)).unwrap_err();
            assert!(error.to_string().contains(says), "{error}");
        }
    }

    #[test]
    fn newer_binary_save_is_refused_as_such_and_never_written_back() {
        let newer: SavedGame = postcard::from_bytes(b"\x04any other layout").unwrap();
        assert_eq!(Game::<Race>::load(&newer), Err(rules_core::LoadError::Version(4)));
        assert!(postcard::to_allocvec(&newer).is_err());
    }

    #[test]
    fn truncated_binary_save_never_loads() {
        assert!(
            (0..BINARY.len())
                .all(|end| postcard::from_bytes::<Game<Race>>(&BINARY[..end]).is_err())
        );
        let cut: SavedGame = postcard::from_bytes(&BINARY[..BINARY.len() - 20]).unwrap();
        assert!(Game::<Race>::load(&cut).unwrap_err().to_string().contains("ends after event 3"));
    }

    #[test]
    fn game_of_100_000_events_saves_and_loads() {
        let mut game = race(2);
        turns(&mut game, &vec![STAY; 50_000]);
        let loaded: Game<Race> =
            serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
        assert_eq!((loaded.plies(), loaded.occurrences()), (100_000, 25_001));
    }
}
