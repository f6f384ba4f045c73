//! Properties of the plays, the builder and the notation, and the conformance kit.

use std::collections::HashSet;

use crate::common::{START, at, boards, position, random_game, rolled, rolls, seeded};
use backgammon_rules::prelude::*;
use backgammon_rules::{Play, Step, Variant};
use proptest::prelude::*;
use rules_core::testing::{check_notation, random_positions};

#[test]
fn every_variant_conforms() {
    for name in Position::VARIANTS {
        check_notation(random_positions(&Position::variant(name).unwrap(), 1).take(500)).unwrap();
    }
}

#[test]
fn every_option_conforms_through_whole_games() {
    for rules in [
        "money jacoby beavers automatic-doubles=2 cube-limit=16",
        "money beavers no-raccoons opening-reroll hypergammon-1",
        "money no-cube hypergammon-2",
        "match=3 nackgammon",
    ] {
        let start = Position::new(rules.parse().unwrap());
        check_notation(random_positions(&start, 2).take(400)).unwrap();
        let game = random_game(start, &mut Dice::new(3));
        check_notation(game.moves().map(|(position, _)| *position).chain([*game.position()]))
            .unwrap();
    }
}

#[test]
fn cubeless_playouts_end_by_bearing_off() {
    let start = Position::variant("cubeless").unwrap();
    assert!(start.to_string().ends_with(" no-cube"));
    for seed in 0..50 {
        let end = start.playout(&mut Dice::new(seed), u64::MAX);
        assert!(end.position.board().is_over(), "{end:?}");
    }
}

#[test]
fn keys_never_change() {
    let positions = [Position::default(), rolled(START, "31"), at("jM/gDQDYzeAJIA:ARngAEAAEAAE")];
    assert_eq!(
        positions.map(|position| position.key()),
        [12688503942603854111, 14039872628730805930, 15289334179344454891]
    );
}

#[test]
fn values_stay_small() {
    assert_eq!((size_of::<Board>(), size_of::<Move>(), size_of::<Position>()), (32, 16, 64));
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
    #![proptest_config(seeded(3000))]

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

// These follow every order of steps, which takes long in the middle game.
proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn steps_reach_exactly_the_enumerated_plays(points in boards(), roll in rolls()) {
        let position = position(points, Side::O, roll);
        let mut plays = HashSet::new();
        explore(&mut MoveBuilder::new(&position), &mut HashSet::new(), &mut plays);
        prop_assert_eq!(plays, position.legal_moves().into_iter().collect());
    }

    #[test]
    fn moves_from_a_point_are_those_that_can_begin_there(points in boards(), roll in rolls()) {
        let position = position(points, Side::X, roll);
        for from in Point::all() {
            let mut turn = MoveBuilder::new(&position);
            let mut plays = HashSet::new();
            for to in turn.targets(from) {
                turn.step(from, to).unwrap();
                explore(&mut turn, &mut HashSet::new(), &mut plays);
                turn.undo();
            }
            prop_assert_eq!(plays, position.moves_from(from).into_iter().collect());
        }
    }
}
