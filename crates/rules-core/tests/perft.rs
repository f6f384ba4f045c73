//! Hashed counts are exact, and comparing two generators finds the position at fault.
#![cfg(feature = "std")]

use std::convert::Infallible;
use std::sync::Mutex;

use crate::common::sums::{Fault, Sums};
use rules_core::GameState;
use rules_core::perft::{CompareError, CountError, Counter, Difference, compare_moves, divide};

fn hashed(bytes: usize) -> Counter<Sums> {
    Counter::new().with_table_bytes(bytes).unwrap()
}

#[test]
fn counts_are_exact_with_any_size_of_table_and_any_keys() {
    for start in [Sums::new(None), Sums::new(Some(Fault::ConstantKey))] {
        for bytes in [0, 1, 100, 1000, 1 << 16] {
            for counter in [hashed(bytes), hashed(bytes).ignoring_counters()] {
                for depth in [0, 1, 2, 5, 11] {
                    assert_eq!(counter.count(&start, depth), Ok(start.perft(depth)), "{bytes}");
                }
            }
        }
    }
}

#[test]
fn a_counter_that_limits_the_moves_is_respected_by_default() {
    let start = Sums::new(None).with_most_threes(3);
    assert_eq!(hashed(1 << 16).count(&start, 12), Ok(start.perft(12)));
}

#[test]
fn the_largest_count_that_fits_is_given_and_the_next_is_an_error() {
    let start = Sums::new(None);
    let counters = [
        hashed(1 << 20).ignoring_counters(),
        #[cfg(feature = "rayon")]
        hashed(1 << 20).ignoring_counters().parallel(),
    ];
    // The number of sequences that end on each sum.
    let mut ways = [1_u128, 0, 0, 0, 0, 0, 0];
    for depth in 0..60 {
        let expected = u64::try_from(ways.iter().sum::<u128>()).or(Err(CountError::Overflow));
        for counter in &counters {
            assert_eq!(counter.count(&start, depth), expected, "depth {depth}");
        }
        ways = std::array::from_fn(|sum| {
            let by_three = if sum == 1 { 0 } else { ways[(sum + 4) % 7] };
            ways[(sum + 6) % 7] + ways[(sum + 5) % 7] + by_three
        });
    }
    assert_eq!(counters[0].count(&start, 128), Err(CountError::Overflow));
    assert_eq!(counters[0].count(&start, 129), Err(CountError::TooDeep(129)));
}

#[test]
fn an_impossible_table_is_an_error() {
    let refused = Counter::<Sums>::new().with_table_bytes(usize::MAX).unwrap_err();
    assert_eq!(refused, CountError::OutOfMemory(usize::MAX));
}

#[test]
fn progress_rises_to_the_whole() {
    for counter in [Counter::new(), hashed(1 << 16)] {
        let shares = Mutex::new(Vec::new());
        let record = |share| shares.lock().unwrap().push(share);
        counter.count_with_progress(&Sums::new(None), 10, record).unwrap();
        let shares = shares.into_inner().unwrap();
        assert!(shares.len() > 10 && shares.is_sorted());
        assert_eq!(shares.last(), Some(&1.0));
    }
}

#[test]
fn comparing_moves_gives_the_shortest_line_even_if_the_counts_agree() {
    let start = Sums::new(None);
    let faulty = |at: &Sums| if at.sum == 6 { vec![1, 1, 4] } else { at.legal_moves() };
    let found = compare_moves(&start, 8, |_, mv| mv, faulty).unwrap();
    assert_eq!((found.line, found.missing, found.extra), (vec![3, 3], vec![2, 3], vec![1, 4]));
    assert_eq!(compare_moves(&start, 2, |_, mv| mv, faulty), None);
    assert_eq!(compare_moves(&start, 6, |_, mv| mv, Sums::legal_moves), None);
}

fn after(start: &Sums, line: &[u8]) -> Sums {
    line.iter().fold(start.clone(), |position, &mv| position.play_unchecked(mv))
}

fn compare(divide: impl Fn(&[u8], u32) -> Vec<(u8, u64)>) -> Option<Difference<Sums, u8>> {
    let divide = |line: &[u8], depth| Ok::<_, Infallible>(divide(line, depth));
    hashed(1 << 16).compare(&Sums::new(None), 7, |_, mv| mv, divide).unwrap()
}

#[test]
fn comparing_counts_descends_to_the_missing_move() {
    let right = Sums::new(None);
    assert_eq!(compare(|line, depth| divide(&after(&right, line), depth)), None);

    let faulty = right.with_most_threes(2);
    let found = compare(|line, depth| divide(&after(&faulty, line), depth)).unwrap();
    assert_eq!((found.line, found.missing, found.miscount), (vec![3, 3], vec![3], None));
}

#[test]
fn a_count_that_is_right_when_made_afresh_is_a_miscount() {
    let found = compare(|line, depth| {
        let mut counts = divide(&after(&Sums::new(None), line), depth);
        counts[1].1 += u64::from(depth == 3);
        counts
    });
    let found = found.unwrap();
    let miscount = found.miscount.unwrap();
    assert_eq!((found.line, miscount.depth, miscount.expected, miscount.found), (vec![2], 2, 8, 9));
}

#[test]
fn the_other_generators_error_is_passed_on() {
    let failed = Counter::new().compare(&Sums::new(None), 3, |_, mv| mv, |_, _| Err("broken"));
    assert_eq!(failed, Err(CompareError::Other("broken")));
}
