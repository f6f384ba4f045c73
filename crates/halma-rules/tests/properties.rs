//! The fast generator against the naive one, on every board and option.

mod common;

use std::collections::BTreeSet;

use common::{Naive, all_rules, scattered};
use halma_rules::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rules_core::testing::{check_notation, random_positions};

fn positions() -> impl Strategy<Value = Position> {
    (prop::sample::select(all_rules()), any::<u64>()).prop_map(|(r, seed)| scattered(r, seed))
}

fn agrees_with_naive(position: &Position) {
    let mut moves = position.legal_moves();
    moves.sort();
    assert!(moves.iter().eq(&Naive::new(position).moves()), "{position}");
    assert_eq!(position.count_moves(), moves.len());
    assert_eq!(position.outcome().is_some(), moves.is_empty());
    for &mv in moves.iter().step_by(5) {
        let after = position.play(mv).unwrap();
        assert_eq!(after.to_setup(), Naive::new(position).play(mv), "{position} {mv}");
    }
}

/// Every move that a builder can finish, visiting each cell once.
fn explore(builder: &mut MoveBuilder, from: Cell, seen: &mut BTreeSet<Cell>) -> Vec<Move> {
    let mut moves = Vec::new();
    for to in builder.targets(from) {
        if seen.insert(to) {
            builder.step(from, to).unwrap();
            assert!(builder.is_complete() || !builder.sources().is_empty(), "a dead end");
            moves.extend(builder.finish());
            moves.extend(explore(builder, to, seen));
            builder.undo().unwrap();
        }
    }
    moves
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn check_accepts_exactly_the_listed_moves(position in positions()) {
        let listed: BTreeSet<Move> = position.legal_moves().into_iter().collect();
        let names = || (0..17).flat_map(|row| (0..16).filter_map(move |n| Cell::new(row, n)));
        for from in names().step_by(23).chain(position.pieces_of(position.seat_to_move())) {
            let moves = names().map(|to| Move::new(from, to));
            let accepted: Vec<Move> = moves.filter(|&mv| position.check(mv).is_ok()).collect();
            prop_assert!(accepted.iter().eq(listed.iter().filter(|mv| mv.from() == Some(from))));
            prop_assert_eq!(&accepted[..], &position.moves_from(from)[..]);
        }
    }

    #[test]
    fn every_route_is_legal_hop_by_hop_and_shortest(position in positions()) {
        let naive = Naive::new(&position);
        for mv in position.legal_moves() {
            let Some((from, to)) = mv.ends() else { continue };
            let (steps, mut at) = (position.steps(mv), from);
            for step in &steps {
                prop_assert_eq!(step.from, at);
                match step.over {
                    Some(over) => prop_assert!(naive.hops(from, at).contains(&(over, step.to))),
                    None => prop_assert!(naive.steps(at).contains(&step.to)),
                }
                at = step.to;
            }
            prop_assert_eq!(at, to);
            prop_assert_eq!(steps.len(), *naive.chains(from).get(&to).unwrap_or(&1));
        }
    }

    #[test]
    fn builder_reaches_exactly_the_legal_moves(position in positions()) {
        let mut builder = MoveBuilder::new(&position);
        let mut built: BTreeSet<Move> = builder.finish().into_iter().collect();
        for from in builder.sources() {
            prop_assert!(!position.moves_from(from).is_empty());
            built.extend(explore(&mut builder, from, &mut BTreeSet::new()));
        }
        prop_assert_eq!(built, position.legal_moves().into_iter().collect());
    }

    #[test]
    fn pieces_are_conserved(position in positions(), seed: u64) {
        let rules = position.rules();
        for later in random_positions(&position, seed).take(60) {
            for seat in rules.seats() {
                let count = later.pieces_of(seat).count();
                prop_assert_eq!(count, usize::from(rules.variant().pieces_each()));
            }
        }
    }

    #[test]
    fn rotating_the_board_rotates_the_moves(position in positions()) {
        let (rules, board) = (position.rules(), position.board());
        // The corners to turn by, and the seats that each army then moves on.
        let (corners, seats) = match rules.variant() {
            Variant::Star5 => return Ok(()),
            Variant::Star2 | Variant::Star2x10 => (3, 1),
            Variant::Star4 => (3, 2),
            Variant::Star6 | Variant::Square16x4 => (1, 1),
            _ => (2, 1),
        };
        let turn = |cell| (0..corners).fold(cell, |cell, _| board.rotate(cell).unwrap());
        let count = position.player_count();
        let next = |seat: Seat| Seat::new((seat.number() - 1 + seats) % count + 1).unwrap();
        let mut setup = position.to_setup();
        setup.pieces = position.pieces().map(|(cell, seat)| (turn(cell), next(seat))).collect();
        setup.turn = next(setup.turn);
        let turned = Position::from_setup(&setup).unwrap();

        let image = |mv: Move| mv.ends().map_or(mv, |(from, to)| Move::new(turn(from), turn(to)));
        let images: BTreeSet<Move> = position.legal_moves().into_iter().map(image).collect();
        prop_assert_eq!(images, turned.legal_moves().into_iter().collect());
        prop_assert!(rules.seats().all(|s| position.distance(s) == turned.distance(next(s))));
    }

    #[test]
    fn generator_agrees_with_the_naive_one(position in positions()) {
        agrees_with_naive(&position);
    }

    #[test]
    fn damaged_text_never_panics(position in positions(), at in 0..400_usize, letter: char) {
        let mut text: Vec<char> = position.to_string().chars().collect();
        let at = at % text.len();
        text[at] = letter;
        if let Ok(read) = String::from_iter(text).parse::<Position>() {
            prop_assert_eq!(read.to_string().parse(), Ok(read));
        }
    }
}

#[test]
fn every_board_and_option_agrees_with_the_naive_generator() {
    for rules in all_rules() {
        (0..5).for_each(|seed| agrees_with_naive(&scattered(rules, seed)));
    }
}

#[test]
fn every_variant_passes_the_conformance_kit() {
    for name in Position::VARIANTS {
        let start = Position::variant(name).unwrap();
        check_notation(random_positions(&start, 1).take(120)).unwrap();
    }
    for rules in all_rules() {
        let start = scattered(rules, 9);
        let shrunk = start.after_leaving(Player::SECOND);
        check_notation(random_positions(&start, 2).take(3).chain(shrunk)).unwrap();
    }
}

/// Plays the move that gains most ground, and breaks ties by heading for an unfilled cell.
fn greedy_move(position: &Position, dice: &mut Dice) -> Move {
    let (seat, board) = (position.seat_to_move(), position.board());
    let target: Vec<Cell> = position.rules().target(seat).collect();
    let mut cost = |mv: Move| {
        let after = position.play_unchecked(mv);
        let holes: Vec<_> = target.iter().filter(|&&c| after.seat_at(c) != Some(seat)).collect();
        let to_hole = |from| holes.iter().filter_map(|&&to| board.distance(from, to)).min();
        let stragglers = after.pieces_of(seat).filter(|cell| !target.contains(cell));
        let detour: u32 = stragglers.filter_map(to_hole).map(u32::from).sum();
        (2 * after.distance(seat) + 3 * detour) * 4 + dice.below(9)
    };
    position.legal_moves().iter().copied().map(|mv| (cost(mv), mv)).min().unwrap().1
}

#[test]
fn greedy_players_finish_and_every_place_is_awarded() {
    for &variant in Variant::ALL {
        let (rules, mut dice) = (Rules::new(variant), Dice::new(3));
        let mut game = Game::new(Position::by_lot(rules, &mut dice));
        while !game.is_over() {
            assert!(game.plies() < 3000, "{}", game.position());
            let (before, mv) = (*game.position(), greedy_move(game.position(), &mut dice));
            game.play(mv).unwrap();
            assert_eq!(game.position().to_setup(), Naive::new(&before).play(mv));
        }
        let mut ranks = game.outcome().unwrap().ranks().to_vec();
        ranks.sort();
        assert!(ranks.into_iter().eq(1..=variant.player_count()));
        assert!(game.position().finished().all(|seat| game.position().distance(seat) == 0));
        assert!(game.position().distance(game.position().seat_to_move()) > 0);
        check_notation([*game.position()]).unwrap();
    }
}
