//! The enumerator against one written straight from the rules, which tries every order of steps.

use std::collections::BTreeSet;

use crate::common::{Points, boards, seeded};
use backgammon_rules::Variant;
use backgammon_rules::prelude::*;
use proptest::prelude::*;

fn step(points: Points, from: usize, die: usize) -> Option<Points> {
    if points[from] <= 0 || (points[25] > 0 && from != 25) {
        return None;
    }
    let mut next = points;
    next[from] -= 1;
    if from <= die {
        let highest = points.iter().rposition(|&count| count > 0)?;
        let may_bear_off = highest <= 6 && (from == die || from == highest);
        return if may_bear_off { Some(next) } else { None };
    }
    match points[from - die] {
        ..=-2 => return None,
        -1 => (next[from - die], next[0]) = (1, next[0] - 1),
        _ => next[from - die] += 1,
    }
    Some(next)
}

/// How many of `dice` can be played in this order, and the boards after that many.
fn longest(points: Points, dice: &[usize]) -> (usize, BTreeSet<Points>) {
    let mut boards = BTreeSet::from([points]);
    for (used, &die) in dice.iter().enumerate() {
        let steps = |&board| (1..=25).filter_map(move |from| step(board, from, die));
        let next: BTreeSet<_> = boards.iter().flat_map(steps).collect();
        if next.is_empty() {
            return (used, boards);
        }
        boards = next;
    }
    (dice.len(), boards)
}

fn naive(points: Points, roll: Roll) -> BTreeSet<Points> {
    let (high, low) = (roll.high().into(), roll.low().into());
    if high == low {
        return longest(points, &[high; 4]).1;
    }
    match (longest(points, &[high, low]), longest(points, &[low, high])) {
        ((2, a), (2, b)) => &a | &b,
        ((high_first, a), (low_first, _)) if high_first >= low_first => a,
        (_, (_, b)) => b,
    }
}

fn agrees_with_naive(points: Points) {
    let board = Board::from_points(points, Variant::Backgammon).unwrap();
    assert_eq!(board.to_points(), points);
    let back_point = points.iter().rposition(|&count| count > 0).unwrap_or(0);
    assert_eq!(Point::new(back_point as u8), Some(board.back_point()));
    for roll in Roll::ALL {
        let results = board.successors(roll);
        let mut found: Vec<_> = results.iter().map(|board| board.flip().to_points()).collect();
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter(naive(points, roll)), "{board:?} {roll}");
        for side in results.into_iter().flat_map(|board| [board, board.flip()]) {
            assert_eq!(Point::all().map(|point| side.checkers(point)).sum::<u8>(), 15);
        }
    }
}

fn board_with(stacks: &[(usize, i8)]) -> Points {
    let mut points = [0; 26];
    for &(point, count) in stacks {
        points[point] = count;
    }
    points
}

#[test]
fn a_double_enters_no_more_than_four_checkers() {
    for on_bar in 1..=6 {
        agrees_with_naive(board_with(&[(25, on_bar), (13, 2), (22, -1), (19, -2)]));
    }
}

#[test]
fn a_stack_of_any_height_can_move_and_blocks() {
    for height in 1..=15 {
        agrees_with_naive(board_with(&[(13, height), (9, -height)]));
        agrees_with_naive(board_with(&[(6, height), (4, -height)]));
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn every_roll_has_the_naive_results_once_each(points in boards()) {
        agrees_with_naive(points);
    }
}
