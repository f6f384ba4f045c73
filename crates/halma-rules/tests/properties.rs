//! What holds in every position, on every board and option.

use crate::common;
use std::collections::BTreeSet;

use crate::common::{all_rules, positions, scattered};
use halma_rules::MoveDraft;
use halma_rules::prelude::*;
use proptest::prelude::*;
use rules_core::testing::{check_notation, random_positions};

/// Every move that a draft can finish with the piece on `from`, visiting each cell once.
fn explore(draft: &MoveDraft, from: Cell, seen: &mut BTreeSet<Cell>) -> Vec<Move> {
    let mut moves = Vec::new();
    for to in draft.targets(from) {
        if seen.insert(to) {
            let mut next = draft.clone();
            let finished = next.choose(Choice::step(from, to)).unwrap();
            assert_eq!(finished.is_some(), next.choices().is_empty(), "a dead end");
            moves.extend(finished);
            moves.extend(next.clone().choose(Choice::STOP).ok().flatten());
            moves.extend(explore(&next, to, seen));
        }
    }
    moves
}

proptest! {
    #![proptest_config(common::config())]

    #[test]
    fn check_accepts_exactly_the_listed_moves(position in positions()) {
        let listed: BTreeSet<Move> = position.legal_moves().into_iter().collect();
        let names = || (0..17).flat_map(|row| (0..16).filter_map(move |n| Cell::new(row, n)));
        for from in names().step_by(23).chain(position.pieces_of(position.seat_to_move())) {
            let moves = names().map(|to| Move::new(from, to));
            let accepted: Vec<Move> = moves.filter(|&mv| position.check(mv).is_ok()).collect();
            prop_assert!(accepted.iter().eq(listed.iter().filter(|mv| mv.from() == Some(from))));
        }
    }

    #[test]
    fn draft_reaches_exactly_the_legal_moves(position in positions()) {
        let draft = position.draft();
        let mut built = BTreeSet::from_iter(draft.clone().choose(Choice::PASS).ok().flatten());
        for from in draft.sources() {
            prop_assert!(position.legal_moves().iter().any(|mv| mv.from() == Some(from)));
            built.extend(explore(&draft, from, &mut BTreeSet::new()));
        }
        prop_assert_eq!(built, position.legal_moves().into_iter().collect());
    }

    #[test]
    fn pieces_are_conserved(position in positions(), seed: u64) {
        let rules = position.rules();
        for later in random_positions(&position, seed).take(60) {
            for seat in rules.seats().filter(|&seat| position.left().all(|gone| gone != seat)) {
                let count = later.pieces_of(seat).count();
                prop_assert_eq!(count, usize::from(rules.variant().pieces_each()));
            }
        }
    }

    #[test]
    fn rotating_the_board_rotates_the_moves(position in positions()) {
        let rules = position.rules();
        let board = position.board();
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
        setup.finished = position.finished().map(next).collect();
        setup.left = position.left().map(next).collect();
        let turned = Position::from_setup(&setup).unwrap();

        let image = |mv: Move| mv.ends().map_or(mv, |(from, to)| Move::new(turn(from), turn(to)));
        let images: BTreeSet<Move> = position.legal_moves().into_iter().map(image).collect();
        prop_assert_eq!(images, turned.legal_moves().into_iter().collect());
        prop_assert!(rules.seats().all(|s| position.distance(s) == turned.distance(next(s))));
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
