//! The enumerator against one written straight from the rules, which tries every order of steps.

use std::collections::{BTreeSet, HashSet};

use backgammon_rules::prelude::*;
use backgammon_rules::{Phase, Play, Setup, Step, Variant};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// The mover's checkers are positive. Index 25 is the mover's bar and 0 the opponent's.
type Points = [i8; 26];

fn step(points: Points, from: usize, die: usize) -> Option<Points> {
    if points[from] <= 0 || (points[25] > 0 && from != 25) {
        return None;
    }
    let mut next = points;
    next[from] -= 1;
    if from <= die {
        let highest = points.iter().rposition(|&count| count > 0)?;
        return (highest <= 6 && (from == die || from == highest)).then_some(next);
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

/// Boards with crowded home boards, stragglers, blots, primes and checkers on the bar.
fn boards() -> impl Strategy<Value = Points> {
    let reach = prop::sample::select(vec![2_usize, 4, 6, 6, 6, 8, 13, 25]);
    let own = reach.prop_flat_map(|reach| prop::collection::vec(1..=reach, 0..=13));
    let few = prop::sample::select(vec![0_usize, 1, 2, 3, 13, 13]);
    let stragglers =
        prop::collection::vec(prop_oneof![1..=12_usize, 1..=25_usize, Just(25)], 0..=2);
    let place = prop_oneof![0..=7_usize, 0..=24_usize, 17..=24_usize];
    let opposing = prop::collection::vec((place, 1..=2_i8), 0..=12);
    (own, few, stragglers, opposing).prop_map(|(own, few, stragglers, opposing)| {
        let mut points = [0; 26];
        own.into_iter().take(few).chain(stragglers).for_each(|at| points[at] += 1);
        if points == [0; 26] {
            points[4] = 1;
        }
        let mut left = 14;
        for (at, count) in opposing {
            if points[at] <= 0 && count <= left {
                (points[at], left) = (points[at] - count, left - count);
            }
        }
        points[0] -= i8::from(left == 14);
        points
    })
}

fn position(points: Points, side: Side, roll: Roll) -> Position {
    let mut setup = Setup::default();
    let mirrored = std::array::from_fn(|at| -points[25 - at]);
    setup.points = if side == Side::X { points } else { mirrored };
    (setup.on_roll, setup.phase) = (side, Phase::Playing(roll));
    Position::from_setup(&setup).unwrap()
}

fn rolls() -> impl Strategy<Value = Roll> {
    prop::sample::select(&Roll::ALL[..])
}

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

fn agrees_with_naive(points: Points) {
    let board = Board::from_points(points, Variant::Backgammon).unwrap();
    assert_eq!(board.to_points(), points);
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

/// Follows every step that the builder offers, and collects the plays.
fn explore(turn: &mut MoveBuilder, seen: &mut HashSet<(Board, usize)>, plays: &mut HashSet<Move>) {
    if turn.steps().len() > 1 && !seen.insert((turn.board(), turn.steps().len())) {
        return;
    }
    let sources = turn.sources();
    assert_eq!(sources.is_empty(), turn.is_complete(), "a dead end at {turn:?}");
    assert_eq!(turn.finish().is_ok(), turn.is_complete());
    plays.extend(turn.finish());
    for from in sources {
        for to in turn.targets(from) {
            let step = turn.step(from, to).unwrap();
            explore(turn, seen, plays);
            assert_eq!(turn.undo(), Some(step));
        }
    }
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn every_roll_has_the_naive_results_once_each(points in boards()) {
        agrees_with_naive(points);
    }

    #[test]
    fn moves_lead_to_the_boards_in_order_for_both_sides(points in boards(), roll in rolls()) {
        for side in Side::ALL {
            let position = position(points, side, roll);
            let moves = position.legal_moves();
            let boards: Vec<_> = moves.iter().map(|&mv| position.play_unchecked(mv).board()).collect();
            let board = Board::from_points(points, Variant::Backgammon).unwrap();
            prop_assert_eq!(&boards[..], &board.successors(roll)[..]);
            prop_assert_eq!(position.count_moves(), moves.len());
        }
    }

    #[test]
    fn steps_reach_exactly_the_enumerated_plays(points in boards(), roll in rolls()) {
        let (position, mut plays) = (position(points, Side::O, roll), HashSet::new());
        explore(&mut MoveBuilder::new(&position), &mut HashSet::new(), &mut plays);
        prop_assert_eq!(plays, position.legal_moves().into_iter().collect());
    }

    #[test]
    fn a_plays_steps_can_be_entered_and_its_text_read(points in boards(), roll in rolls()) {
        let position = position(points, Side::X, roll);
        for mv in position.legal_moves().into_iter().take(60) {
            let mut turn = MoveBuilder::new(&position);
            for step in position.steps(mv) {
                prop_assert_eq!(turn.step(step.from(), step.to()), Ok(step));
            }
            prop_assert_eq!(turn.finish(), Ok(mv));
            prop_assert_eq!(mv.to_string().parse(), Ok(mv));
            prop_assert_eq!(position.parse_move(&position.move_text(mv)), Ok(mv));
        }
    }

    #[test]
    fn moves_from_a_point_are_those_that_can_begin_there(points in boards(), roll in rolls()) {
        let position = position(points, Side::X, roll);
        for from in Point::all() {
            let (mut turn, mut plays) = (MoveBuilder::new(&position), HashSet::new());
            for to in turn.targets(from) {
                turn.step(from, to).unwrap();
                explore(&mut turn, &mut HashSet::new(), &mut plays);
                turn.undo();
            }
            prop_assert_eq!(plays, position.moves_from(from).into_iter().collect());
        }
    }

    #[test]
    fn check_accepts_only_listed_plays(
        points in boards(),
        roll in rolls(),
        hops in prop::collection::vec((any::<prop::sample::Index>(), 1..=8_u8, 0..6_u8), 1..=4),
    ) {
        let position = position(points, Side::X, roll);
        let places: Vec<u8> = (1..26).filter(|&at| points[usize::from(at)] > 0 || at == 9).collect();
        let steps = hops.into_iter().map(|(nth, pips, star)| {
            let from = *nth.get(&places);
            let step = Step::new(Point::new(from)?, Point::new(from.saturating_sub(pips))?)?;
            Some(if star == 0 { step.with_hit() } else { step })
        });
        let mv = Move::Play(Play::new(steps.flatten()).unwrap());
        prop_assert_eq!(position.check(mv).is_ok(), position.legal_moves().contains(&mv));
        prop_assert_eq!(mv.to_string().parse(), Ok(mv));
    }

    #[test]
    fn both_ids_round_trip(points in boards(), roll in rolls()) {
        for position in Side::ALL.map(|side| position(points, side, roll)) {
            prop_assert_eq!(position.to_string().parse(), Ok(position));
            prop_assert_eq!(position.gnu_id().to_string().parse(), Ok(position));
        }
    }
}

proptest! {
    #![proptest_config(config(60_000))]

    #[test]
    #[ignore = "deep: run with --profile quick"]
    fn many_more_boards_have_the_naive_results(points in boards()) {
        agrees_with_naive(points);
    }
}
