//! `proptest` and `arbitrary` give legal play, and failures shrink to short lines.

use arbitrary::{Arbitrary, Unstructured};
use chess_rules::Position as Chess;
use proptest::prelude::{Strategy, any};
use proptest::prop_assert;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use rules_core::testing::{LegalMove, Line, Sample, Sampler, strategies};
use rules_core::{Dice, Game, GameState, Random};

use crate::for_every_game;

fn runner(seed: u64, cases: u32) -> TestRunner {
    TestRunner::new(Config {
        cases,
        max_shrink_iters: 1024,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::default()
    })
}

/// What proptest reports when `is_faulty` values fail the test.
fn shrunk<S: Strategy>(seed: u64, strategy: S, is_faulty: impl Fn(&S::Value) -> bool) -> S::Value {
    let test = |value| {
        prop_assert!(!is_faulty(&value));
        Ok(())
    };
    let Err(TestError::Fail(_, value)) = runner(seed, 1000).run(&strategy, test) else {
        panic!("no value was faulty");
    };
    assert!(is_faulty(&value), "{value:?}");
    value
}

fn is_legal<P: GameState>(line: &Line<P>) -> bool {
    line.positions().zip(line.moves()).all(|(position, &mv)| position.check(mv).is_ok())
}

fn played_chess() -> Sampler<Chess> {
    Sampler::new().with_start(Chess::default()).reachable_only()
}

#[test]
fn failures_in_chess_shrink_to_a_few_moves() {
    let allows_en_passant = |line: &Line<Chess>| line.position().en_passant().is_some();
    let has_capture = |line: &Line<Chess>| line.position().occupied().len() < 32;
    for seed in 0..10 {
        for (is_faulty, most) in [(allows_en_passant as fn(&_) -> _, 9), (has_capture, 8)] {
            let line = shrunk(seed, strategies::lines(played_chess()), is_faulty);
            assert!(is_legal(&line) && line.moves().len() <= most, "{line}");
        }
    }
}

#[test]
fn whole_games_with_dice_shrink_too() {
    use backgammon_rules::{Move, Position};

    let has_take = |game: &Game<Position>| game.moves().any(|(_, mv)| mv == Move::Take);
    for seed in 0..10 {
        let game = shrunk(seed, any::<Game<Position>>(), has_take);
        assert!(game.plies() <= 6, "{:?}", game.history());
    }
}

#[test]
fn values_beside_a_line_are_still_shrunk() {
    let both = (strategies::lines(played_chess()), 0..1000_u32);
    let (line, number) = shrunk(1, both, |(line, number)| line.moves().len() > 2 && *number > 40);
    assert_eq!((line.moves().len(), number), (3, 41));
}

#[test]
fn a_move_shrinks_to_one_with_the_same_fault() {
    let castles = |legal: &LegalMove<Chess>| legal.position.castling_wing(legal.mv).is_some();
    let legal = shrunk(1, any::<LegalMove<Chess>>(), castles);
    assert_eq!(legal.position.check(legal.mv), Ok(()));
}

fn shrinking_tries_only_legal_lines<P: Sample>() {
    let long = Sampler::<P>::new().lines(1).find(|line| line.moves().len() > 6).unwrap();
    let short = long.shrink(|line| {
        assert!(is_legal(line), "{line:?}");
        line.moves().len() >= 3
    });
    assert_eq!(short.moves().len(), 3);
}
for_every_game!(shrinking_tries_only_legal_lines);

fn any_bytes_give_legal_play<P: Sample + for<'a> Arbitrary<'a>>() {
    let mut dice = Dice::new(1);
    for length in 0..60 {
        let bytes: Vec<u8> = (0..length).map(|_| dice.next_word() as u8).collect();
        let input = || Unstructured::new(&bytes);
        let line = Line::<P>::arbitrary_take_rest(input()).unwrap();
        assert!(is_legal(&line) && is_legal(&input().arbitrary::<Line<P>>().unwrap()));
        assert_eq!(P::arbitrary_take_rest(input()).as_ref(), Ok(line.position()));
        assert_eq!(Game::arbitrary_take_rest(input()), Ok(line.to_game()));
        match LegalMove::<P>::arbitrary_take_rest(input()) {
            Ok(legal) => assert!(legal.position.check(legal.mv).is_ok()),
            Err(_) => assert!(!line.start().has_moves()),
        }
        if length > 4 {
            let shorter = Sampler::<P>::new().line_from_bytes(&bytes[..length - 1]);
            assert_eq!(shorter.start(), line.start());
            assert!(shorter.moves().len() <= line.moves().len());
        }
    }
}
for_every_game!(any_bytes_give_legal_play);
