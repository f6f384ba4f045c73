//! What holds in every position: agreement with published counts, with the naive generator and with
//! the standard position, and the promises of the traits.

use std::collections::BTreeSet;

use chess_rules::variant::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use rules_core::perft::Suite;
use rules_core::testing::{self, Sampler, strategies};

use super::{at, naive};

fn sampler(variant: Variant) -> Sampler<Position> {
    Sampler::new().with_start(Position::new(variant))
}

fn samples(count: usize) -> impl Iterator<Item = Position> {
    Sampler::new().positions(1).take(count)
}

#[test]
fn published_counts_match() {
    let mut checked = 0;
    for case in Suite::<_, Position>::new(&include_bytes!("../fixtures/variants.epd")[..]) {
        let case = case.unwrap();
        for (depth, count) in case.counts {
            assert_eq!(case.position.perft(depth), count, "depth {depth} of {}", case.position);
            checked += 1;
        }
    }
    assert_eq!(checked, 66);
}

fn agrees_with_naive(position: Position) -> Result<(), TestCaseError> {
    let setup = position.to_setup();
    let mut moves = position.legal_moves();
    moves.sort();
    prop_assert_eq!(&moves[..], naive::legal_moves(&setup), "{}", position);
    for mv in moves {
        let expected = Position::from_setup(&naive::play(&setup, mv)).unwrap();
        let next = position.play(mv).unwrap();
        prop_assert_eq!((next, next.key()), (expected, expected.key()), "{} in {}", mv, position);
    }
    Ok(())
}

fn check_against_naive(cases: u32) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    TestRunner::new(config).run(&strategies::positions(Sampler::new()), agrees_with_naive).unwrap();
}

#[test]
fn moves_and_their_results_are_those_of_the_naive_generator() {
    check_against_naive(6000);
}

#[test]
fn every_move_value_is_accepted_exactly_if_it_is_listed() {
    for position in samples(400) {
        let mut moves = position.legal_moves();
        moves.sort();
        let values = (0..=u16::MAX).filter_map(Move::from_bits);
        // A refusal counts the moves, which is too slow to do for the squares that hold no mover.
        let own = position.by_side(position.side_to_move());
        let plausible = values.filter(|mv| mv.from().is_none_or(|from| own.contains(from)));
        let accepted: Vec<_> = plausible.filter(|&mv| position.check(mv).is_ok()).collect();
        assert_eq!(accepted, moves[..], "{position}");
    }
}

fn plain_count(position: &Position, depth: u32) -> u64 {
    let moves = position.legal_moves();
    if depth == 1 {
        return moves.len() as u64;
    }
    moves.iter().map(|&mv| plain_count(&position.play_unchecked(mv), depth - 1)).sum()
}

#[test]
fn shared_counts_equal_plain_ones() {
    for variant in [Variant::KingOfTheHill, Variant::ThreeCheck] {
        for position in sampler(variant).positions(1).take(40) {
            assert_eq!(position.perft(4), plain_count(&position, 4), "{position}");
        }
    }
    for position in samples(300) {
        assert_eq!(position.perft(3), plain_count(&position, 3), "{position}");
    }
}

#[test]
fn the_conformance_kit_passes() {
    assert_eq!(testing::check_rules(samples(1000)), Ok(()));
    assert_eq!(testing::check_notation(samples(1000)), Ok(()));
    assert_eq!(testing::check_diagram(samples(300)), Ok(()));
    assert_eq!(testing::check_entry(samples(300)), Ok(()));
    assert_eq!(testing::check_symmetries(samples(300)), Ok(()));
}

#[test]
fn the_sampler_reaches_what_is_special_to_each_variant() {
    for &variant in &Variant::ALL[1..] {
        let mut seen = BTreeSet::new();
        for position in sampler(variant).positions(1).take(1500) {
            for mv in position.legal_moves() {
                let ending =
                    position.play_unchecked(mv).outcome().map(|it| it.reason().to_string());
                seen.extend(ending);
                seen.extend(position.is_en_passant(mv).then(|| "en passant".into()));
                seen.extend(position.castling_wing(mv).map(|_| "castling".into()));
                seen.extend(mv.dropped().map(|_| "drop".into()));
            }
        }
        let wanted: &[&str] = match variant {
            Variant::Antichess => &["all pieces lost", "en passant"],
            Variant::Atomic => &["king exploded", "checkmate", "en passant", "castling"],
            Variant::Crazyhouse => &["drop", "checkmate", "en passant", "castling"],
            Variant::Horde => &["horde captured", "checkmate", "en passant", "castling"],
            Variant::KingOfTheHill => &["king on the hill", "checkmate"],
            Variant::RacingKings => &["race finished"],
            _ => &["third check", "checkmate"],
        };
        assert!(wanted.iter().all(|&it| seen.contains(it)), "{variant}: {seen:?}");
    }
}

#[test]
fn standard_chess_is_the_same_in_both_types() {
    for standard in Sampler::<chess_rules::Position>::new().positions(1).take(300) {
        let position = at(&standard.to_string());
        assert_eq!(position.as_standard(), Some(&standard));
        assert_eq!((position.to_string(), position.key()), (standard.to_string(), standard.key()));
        assert_eq!(position.outcome(), standard.outcome().map(|it| it.map_reason(Ending::from)));
        assert_eq!(position.diagram(&View::default()), standard.diagram(&View::default()));
        #[cfg(feature = "svg")]
        {
            use rules_core::svg::Svg;
            assert_eq!(position.svg(&View::default()), standard.svg(&View::default()));
        }
        let texts = position.legal_moves().into_iter().map(|mv| position.move_text(mv));
        assert!(texts.eq(standard.legal_moves().into_iter().map(|mv| standard.move_text(mv))));
    }
}

#[test]
fn the_most_crowded_positions_fit_the_list() {
    let queens = "QQQQQQQQ/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/Q4Qpp/KQQQQBnk";
    let horde = "QQQQQQQQ/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/Q4Qpp/QQQQQBnk w - - 0 1 horde";
    for text in [&format!("{queens}/PNBRQ w - - 0 1 crazyhouse"), horde] {
        let position = at(text);
        assert!(position.count_moves() > 218, "{position}");
        agrees_with_naive(position).unwrap();
        assert_eq!(position.perft(3), plain_count(&position, 3));
    }
}

#[test]
fn more_than_sixteen_men_a_side_play_by_the_usual_rules() {
    let queens = "kb1QQQQQ/qn1Q3Q/pp5Q/7Q/Q6Q/Q6Q/Q6Q/QQQQQQQK w - - 0 1";
    let pawns = "rnbqkbnr/pppppppp/p7/8/8/P7/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    for fen in [queens, pawns] {
        let refusal = fen.parse::<chess_rules::Position>().unwrap_err();
        assert!(refusal.to_string().contains("variant::Position"), "{refusal}");
        assert_eq!(at(fen).to_string(), fen);
        for name in ["", " three-check", " atomic"] {
            let start = at(&format!("{fen}{name}"));
            for position in testing::random_positions(&start, 1).take(150) {
                agrees_with_naive(position).unwrap();
                assert_eq!(Position::unpack(&position.pack()), Ok(position));
                let after =
                    position.legal_moves().into_iter().map(|mv| position.play_unchecked(mv));
                assert_eq!(
                    position.perft(2),
                    after.map(|next| next.count_moves() as u64).sum::<u64>()
                );
            }
            testing::check_notation(testing::random_positions(&start, 2).take(30)).unwrap();
            let record = chess_rules::variant::pgn::Record::new(start);
            let text = chess_rules::variant::pgn::write(&record);
            let read =
                chess_rules::variant::pgn::Reader::new(text.as_bytes()).next().unwrap().unwrap();
            assert_eq!(*read[read.root()].position(), start, "{text}");
        }
    }
}
