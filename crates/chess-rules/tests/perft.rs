//! Perft, against published counts and against a plain count.

#[allow(dead_code, reason = "the other tests use the rest")]
mod common;

use chess_rules::prelude::*;
use common::{positions, seeded};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use rules_core::perft::{Case, CountError, Counter, Suite};

const SUITE: &str = "\
rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 ;D1 20 ;D2 400 ;D3 8902 ;D4 197281 ;D5 4865609 ;D6 119060324 ;D7 3195901860
r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - ;D1 48 ;D2 2039 ;D3 97862 ;D4 4085603 ;D5 193690690
8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - ;D1 14 ;D3 2812 ;D5 674624 ;D6 11030083 ;D7 178633661
r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1 ;D1 6 ;D2 264 ;D4 422333 ;D5 15833292 ;D6 706045033
rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8 ;D1 44 ;D2 1486 ;D3 62379 ;D4 2103487 ;D5 89941194
r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10 ;D1 46 ;D3 89890 ;D4 3894594 ;D5 164075551
bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9 ;D1 21 ;D2 528 ;D3 12189 ;D4 326672 ;D5 8146062 ;D6 227689589
2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe - 1 9 ;D1 21 ;D2 807 ;D3 18002 ;D4 667366 ;D5 16253601
R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1 ;D1 218";

fn check(counts: impl Fn(u64) -> bool) {
    for case in SUITE.lines().map(|line| line.parse::<Case<Position>>().unwrap()) {
        for (depth, count) in case.counts.into_iter().filter(|&(_, count)| counts(count)) {
            assert_eq!(case.position.perft(depth), count, "depth {depth} of {}", case.position);
        }
    }
}

#[test]
fn shallow_counts_match() {
    check(|count| count < 10_000_000);
}

#[test]
#[ignore = "deep: run with --release"]
fn deep_counts_match() {
    check(|count| count >= 10_000_000);
}

fn quick_suite() -> impl Iterator<Item = Case<Position>> {
    Suite::new(&include_bytes!("fixtures/perft.epd")[..]).map(Result::unwrap)
}

#[test]
fn quick_suite_matches() {
    let mut checked = 0;
    for case in quick_suite() {
        for (depth, count) in case.counts {
            assert_eq!(case.position.perft(depth), count, "depth {depth} of {}", case.position);
            checked += 1;
        }
    }
    assert_eq!(checked, 608);
}

/// The table is small enough to fill, and one position's entries stay for the next.
#[test]
fn quick_suite_matches_with_a_table() {
    let counter = Counter::new().with_table_bytes(1 << 18).unwrap().ignoring_counters();
    for case in quick_suite() {
        for (depth, count) in case.counts {
            assert_eq!(counter.count(&case.position, depth), Ok(count), "{}", case.position);
        }
    }
}

#[test]
fn a_count_past_64_bits_is_an_error() {
    let kings = common::at("4k3/8/8/8/8/8/8/4K3 w - - 0 1");
    let counter = Counter::new().with_table_bytes(16 << 20).unwrap().ignoring_counters();
    assert!(counter.count(&kings, 20).is_ok_and(|count| count > 1 << 50));
    assert_eq!(counter.count(&kings, 30), Err(CountError::Overflow));
}

/// Lists every leaf, where `perft` counts the replies to many moves only once.
fn plain_count(position: &Position, depth: u32) -> u64 {
    let moves = position.legal_moves();
    if depth == 1 {
        return moves.len() as u64;
    }
    moves.iter().map(|&mv| plain_count(&position.play_unchecked(mv), depth - 1)).sum()
}

fn check_shared_counts(cases: u32, depth: u32) {
    let agree = |position: Position| {
        prop_assert_eq!(position.perft(depth), plain_count(&position, depth), "{}", position);
        Ok(())
    };
    TestRunner::new(seeded(cases)).run(&positions(), agree).unwrap();
}

#[test]
fn shared_counts_equal_plain_ones() {
    check_shared_counts(10_000, 2);
    check_shared_counts(1_000, 3);
    assert_eq!(plain_count(&Position::default(), 4), 197_281);
}

#[test]
#[ignore = "deep: run with --release"]
fn shared_counts_equal_plain_ones_in_many_more_positions() {
    check_shared_counts(100_000, 2);
    check_shared_counts(30_000, 3);
}

#[cfg(feature = "rayon")]
#[test]
fn parallel_count_and_divide_match() {
    let start = Position::default();
    assert_eq!(rules_core::perft::Counter::new().parallel().count(&start, 5), Ok(4_865_609));
    let parts = rules_core::perft::divide(&start, 3);
    assert_eq!((parts.len(), parts.iter().map(|(_, count)| count).sum()), (20, 8902));
}
