//! Random requests against every game: what must hold whatever clients and the host do.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rules_core::{Action, AnyGame, Dice, Event, Outcome, Player, Random, Reason, Request, Start};

use crate::{HALMA_ENDING, open_start, registry};

fn starts() -> Vec<Start> {
    vec![
        Start::new("chess"),
        Start::new("chess").with_position("4k3/8/8/8/8/8/8/R3K3 w - - 96 1"),
        Start::new("backgammon").with_option("automatic-doubles=2"),
        Start::new("checkers").with_position("B:WK32:BK1"),
        Start::new("halma").with_position(HALMA_ENDING),
        Start::new("halma").with_position(HALMA_ENDING.replace(" 1 -", " 3 -")),
        Start::new("halma").with_players(6),
        Start::new("ludo"),
        Start::new("tictactoe"),
    ]
}

const CONTROLS: [&str; 8] = [
    "automatic-claims",
    "sudden-death 20",
    "increment 5 2",
    "delay 0 3",
    "per-move 2 2",
    "per-move 2 0",
    "per-turn 4",
    "stages 2/9+1 3/5d1",
];

const SWITCHES: [&str; 4] = ["free-first-turns", "no-early-draws", "aborts", "takebacks 3"];

/// The actions that cannot by themselves play a move or put a player out.
fn talk() -> Vec<Action<String>> {
    vec![
        Action::OfferDraw,
        Action::DeclineDraw,
        Action::OfferResignation(1),
        Action::OfferResignation(2),
        Action::OfferResignation(3),
        Action::DeclineResignation,
        Action::OfferTakeback,
        Action::DeclineTakeback,
        Action::CallTime,
        Action::AcceptTakeback,
        Action::AcceptDraw,
    ]
}

fn pick<T: Clone>(items: &[T], dice: &mut Dice) -> T {
    items[dice.below(items.len() as u32) as usize].clone()
}

/// Makes one call of a client or of the host, and says whether it was granted.
fn call(game: &mut dyn AnyGame, dice: &mut Dice) -> bool {
    let player = dice.lot(game.player_count() + 1);
    let time = Duration::from_millis(500 * u64::from(dice.below(5)));
    let mut moves = game.legal_moves();
    // The move that finishes a player would hardly come up by chance.
    if moves.iter().any(|mv| mv.ends_with("-f10")) && dice.lot(2) == Player::FIRST {
        moves.retain(|mv| mv.ends_with("-f10"));
    }
    moves.push("nonsense".into());
    let mv = pick(&moves, dice);
    let action = match dice.below(100) {
        0..25 => return game.play(&mv).is_ok(),
        25..35 => {
            game.elapse(time);
            return true;
        }
        35..38 => return game.undo().is_some(),
        38..44 => return game.undo_event().is_some(),
        44 => return game.add_time(player, time).is_ok(),
        45 => return game.set_time(player, time).is_ok(),
        46 => return game.forfeit(player).is_ok(),
        47 => return game.abandon(player).is_ok(),
        48 => return game.call_time().is_ok(),
        49 => return game.note("seen".parse().unwrap()).is_ok(),
        50 => return game.adjudicate(Outcome::draw(())).is_ok(),
        51 => Action::Resign,
        52 => Action::Abort,
        53 => Action::AcceptResignation,
        54 => Action::ClaimDraw,
        55..57 => Action::ClaimDrawWith(mv),
        57..64 => Action::Move(mv),
        _ => pick(&talk(), dice),
    };
    let was_out = game.places();
    let is_granted = game.request(player, Request::new(action, None), time).is_ok();
    for (before, after) in was_out.into_iter().zip(game.places()) {
        assert!(before.is_none() || before == after, "a request brought a player back");
    }
    is_granted
}

fn observe(game: &dyn AnyGame) -> impl PartialEq + std::fmt::Debug + use<> {
    (game.snapshot(), game.events(), game.clock().copied(), game.occurrences(), game.rolls())
}

fn check_offers(game: &dyn AnyGame) {
    let places = game.places();
    let playing: Vec<Player> =
        Player::all(game.player_count()).filter(|p| places[p.index()].is_none()).collect();
    let offering = game.draw_offers();
    assert!(offering.iter().all(|player| playing.contains(player)));
    assert!(offering.is_empty() || offering.len() < playing.len(), "nobody can answer");
    if let Some(offer) = game.takeback_offer() {
        assert!(playing.contains(&offer.player) && !offer.waiting_for.is_empty());
    }
    if game.is_over() {
        assert!(offering.is_empty() && game.resignation_offer().is_none());
    }
}

fn check_result(game: &dyn AnyGame) {
    assert_ne!(game.time_until_flag(), Some(Duration::ZERO), "a flag has not fallen");
    if let Some(chess) = game.downcast_ref::<chess_rules::Position>()
        && let Some(outcome) = chess.outcome()
        && let Some(winner) = outcome.winner()
        && *outcome.reason() != Reason::Adjudication
    {
        assert!(rules_core::GameState::can_win(chess.position(), winner));
    }
}

fn opened(start: usize, control: usize, switches: u8) -> Box<dyn AnyGame> {
    let mut lines = vec![CONTROLS[control]];
    lines.extend((0..4).filter(|bit| switches & (1 << bit) != 0).map(|bit| SWITCHES[bit]));
    let mut game = open_start(&starts()[start], &lines);
    game.start_journal();
    game
}

proptest! {
    #![proptest_config(Config {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn game_stays_sound_and_its_copies_keep_up(
        start in 0..starts().len(),
        control in 0..CONTROLS.len(),
        switches in 0..16_u8,
        seed: u64,
    ) {
        let mut game = opened(start, control, switches);
        let mut spectator = registry().load(&game.save()).unwrap();
        let mut dice = Dice::new(seed);
        for step in 0..200 {
            let before = observe(&*game);
            if !call(&mut *game, &mut dice) {
                prop_assert_eq!(observe(&*game), before);
            }
            check_offers(&*game);
            check_result(&*game);
            for change in game.take_changes() {
                spectator.apply(&change.to_string().parse().unwrap()).unwrap();
            }
            prop_assert_eq!(observe(&*spectator), observe(&*game));
            if step % 40 == 39 {
                spectator = registry().load(&game.save()).unwrap();
                prop_assert_eq!(observe(&*spectator), observe(&*game));
            }
        }
    }

    #[test]
    fn talk_between_two_moves_runs_out(
        start in 0..starts().len(),
        control in 0..CONTROLS.len(),
        seed: u64,
    ) {
        let mut game = opened(start, control, 0b1000);
        let mut dice = Dice::new(seed);
        for _ in 0..dice.below(12) {
            if let Some(mv) = game.legal_moves().first() {
                game.play(mv).unwrap();
            }
        }
        let players = game.player_count();
        let mut granted = 0;
        for _ in 0..3000 {
            let action = pick(&talk(), &mut dice);
            granted += usize::from(game.act(dice.lot(players), action).is_ok());
        }
        // Each player makes five offers that the others answer, and does so anew after a takeback.
        let takebacks = game.events().iter().filter(|e| matches!(e, Event::Takeback(_))).count();
        let players = usize::from(players);
        prop_assert!(granted <= (1 + takebacks) * (5 * players * players + 1), "{granted}");
    }
}
