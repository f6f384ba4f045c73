//! Properties of the plays, their entry and the notation, and the conformance kit.

use std::collections::HashSet;

use crate::common::{START, at, boards, cell, position, random_game, rolled, rolls, seeded};
use backgammon_rules::prelude::*;
use backgammon_rules::{MoveDraft, Play, Step, Variant};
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

/// Makes `choice`, follows every choice that is open after it, and collects the plays.
fn explore(
    mut draft: MoveDraft,
    choice: Choice<backgammon_rules::Cell>,
    seen: &mut HashSet<MoveDraft>,
    plays: &mut HashSet<Move>,
) {
    let finished = draft.choose(choice).unwrap();
    assert_eq!(draft.choices().is_empty(), finished.is_some(), "a dead end at {draft:?}");
    plays.extend(finished);
    if seen.insert(draft.clone()) {
        for next in draft.choices() {
            explore(draft.clone(), next, seen, plays);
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
            let mut draft = position.draft();
            let mut finished = if mv == Move::Pass { draft.choose(Choice::PASS)? } else { None };
            for step in position.steps(mv) {
                let [from, to] = [step.from(), step.to()].map(|point| cell(point.number()));
                finished = draft.choose(Choice::step(from, to))?;
            }
            prop_assert_eq!(finished, Some(mv));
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
        let mut seen = HashSet::new();
        for choice in position.draft().choices() {
            explore(position.draft(), choice, &mut seen, &mut plays);
        }
        prop_assert_eq!(plays, position.legal_moves().into_iter().collect());
    }

}

#[test]
fn numbering_has_no_gaps_and_goes_both_ways() {
    use backgammon_rules::{Numbering, Variant};

    let wide = Numbering::new(25, 15).unwrap();
    assert_eq!((Numbering::HYPERGAMMON.count(), wide.count()), (3_276, 40_225_345_056));
    for (numbering, stride) in
        [(Numbering::BEAR_OFF, 1), (Numbering::HYPERGAMMON, 1), (wide, 40_000_003)]
    {
        for index in (1..numbering.count()).step_by(stride) {
            let board = numbering.board(index, 0, Variant::Backgammon).unwrap();
            assert_eq!(numbering.index(&board), Some(index));
            assert_eq!(numbering.board(0, index, Variant::Backgammon), Some(board.flip()));
        }
        assert_eq!(numbering.board(numbering.count(), 1, Variant::Backgammon), None);
    }
    // The mover's 1-point is the opponent's 24-point.
    assert_eq!(Numbering::HYPERGAMMON.board(1, 24, Variant::Backgammon), None);
}

#[test]
fn bear_off_positions_have_the_numbers_of_gnu_backgammon() {
    use backgammon_rules::{Numbering, Variant};

    for (counts, index) in [
        ([1, 0, 0, 0, 0, 0], 1),
        ([0, 0, 0, 0, 0, 1], 6),
        ([1, 1, 0, 0, 0, 0], 8),
        ([3, 1, 1, 1, 1, 0], 1_000),
        ([0, 0, 0, 2, 7, 2], 12_345),
        ([15, 0, 0, 0, 0, 0], 38_760),
        ([0, 0, 0, 0, 0, 15], 54_263),
    ] {
        let mut points = [0; 26];
        points[1..=6].copy_from_slice(&counts);
        let board = Board::from_points(points, Variant::Backgammon).unwrap();
        assert_eq!(Numbering::BEAR_OFF.index(&board), Some(index), "{counts:?}");
    }
}

#[test]
fn playout_is_the_game_that_random_moves_make() {
    for (seed, start) in
        (0..).zip(rules_core::testing::Sampler::<Position>::new().positions(1).take(200))
    {
        let played = start.playout(&mut Dice::new(seed), 150);
        let mut dice = Dice::new(seed);
        let mut position = start;
        for _ in 0..played.plies {
            position = position
                .play(position.random_move(&mut dice, &mut Default::default()).unwrap())
                .unwrap();
        }
        assert_eq!(played.position, position, "from {start}");
        assert!(played.plies == 150 || played.outcome.is_some(), "from {start}");
    }
}
