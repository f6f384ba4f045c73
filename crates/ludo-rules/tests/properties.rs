//! What holds in every position, on every board and option.

use crate::common;
use crate::common::{all_rules, positions, scattered};
use ludo_rules::prelude::*;
use proptest::prelude::*;
use rules_core::testing::{check_notation, random_positions};

fn spots() -> impl Iterator<Item = Spot> + Clone {
    [Spot::YARD].into_iter().chain((0..=56).filter_map(Spot::new))
}

proptest! {
    #![proptest_config(common::config())]

    #[test]
    fn check_accepts_exactly_the_listed_moves(position in positions()) {
        let all = spots().flat_map(|from| spots().map(move |to| Move::new(from, to)));
        let all = all.chain((1..=6).filter_map(Move::roll)).chain([Move::PASS]);
        prop_assert!(all.filter(|&mv| position.check(mv).is_ok()).eq(position.legal_moves()));
        // Before the die is shown, a lone digit is a roll.
        for from in spots().filter(|_| position.die().is_some()) {
            let listed = position.legal_moves().into_iter().find(|mv| mv.from() == Some(from));
            prop_assert_eq!(position.parse_move(&from.to_string()).ok(), listed);
        }
    }

    #[test]
    fn every_player_always_has_four_pieces(position in positions(), seed: u64) {
        for later in random_positions(&position, seed).take(20) {
            prop_assert_eq!(later.pieces().count(), 4 * usize::from(later.player_count()));
            prop_assert_eq!(Position::from_setup(&later.to_setup()), Ok(later));
        }
    }

    #[test]
    fn piece_in_its_home_column_never_captures(position in positions()) {
        let board = position.board();
        let mover = position.seat_to_move();
        let is_past_ring = |at| at > Spot::ENTRY && board.ring_square(mover, at).is_none();
        for mv in position.legal_moves().into_iter().filter(|mv| mv.to().is_some_and(is_past_ring)) {
            let after = position.play(mv).unwrap();
            let mut rivals = Seat::ALL.into_iter().filter(|&seat| seat != mover);
            prop_assert!(rivals.all(|seat| after.spots(seat) == position.spots(seat)));
        }
    }

    #[test]
    fn turning_the_seats_round_changes_nothing(position in positions()) {
        let by = match position.player_count() {
            2 => 2,
            3 => return Ok(()),
            _ => 1,
        };
        let turned = |position: Position| {
            let mut setup = position.to_setup();
            let next = |s: Seat| Seat::ALL[(s.index() + by) % 4];
            setup.spots.rotate_right(by);
            setup.turn = next(setup.turn);
            setup.finished = position.finished().map(next).collect();
            setup.left = position.left().map(next).collect();
            Position::from_setup(&setup).unwrap()
        };
        prop_assert_eq!(turned(position).legal_moves(), position.legal_moves());
        for mv in position.legal_moves() {
            prop_assert_eq!(turned(position).play(mv), position.play(mv).map(turned));
        }
    }

    #[test]
    fn replaying_the_steps_gives_the_next_position(position in positions()) {
        let mover = position.seat_to_move();
        for mv in position.legal_moves().into_iter().filter(|_| position.die().is_some()) {
            let mut setup = position.to_setup();
            let after = position.play(mv).unwrap();
            let steps = position.steps(mv);
            for step in &steps {
                let (seat, from, to) = match *step {
                    Step::Enter => (mover, Spot::YARD, Spot::ENTRY),
                    Step::Walk { from, to }
                    | Step::Bounce { from, to }
                    | Step::Jump { from, to }
                    | Step::Fly { from, to } => (mover, from, to),
                    Step::Capture { seat, spot } => (seat, spot, Spot::YARD),
                    _ => continue,
                };
                *setup.spots[seat.index()].iter_mut().find(|at| **at == from).unwrap() = to;
            }
            setup.spots.iter_mut().for_each(|army| army.sort());
            prop_assert_eq!(setup.spots, after.to_setup().spots);
            prop_assert_eq!(steps.last() == Some(&Step::RollAgain), after.seat_to_move() == mover);
            if let Some(&cell) = position.move_cells(mv).first() {
                prop_assert_eq!(&position.moves_from(cell)[..], &[mv]);
            }
        }
    }
}

#[test]
fn seeded_games_all_end_with_every_place_awarded() {
    for rules in all_rules() {
        for seed in 0..5 {
            let end = Position::new(rules).playout(&mut Dice::new(seed), 50_000);
            let mut ranks = end.outcome.unwrap().ranks().to_vec();
            ranks.sort();
            assert!(ranks.into_iter().eq(1..=rules.player_count()));
            check_notation([end.position]).unwrap();
        }
    }
}

#[test]
fn every_variant_passes_the_conformance_kit() {
    for name in Position::VARIANTS {
        check_notation(random_positions(&Position::variant(name).unwrap(), 1).take(3000)).unwrap();
    }
    for rules in all_rules() {
        let start = scattered(rules, 2);
        let shrunk = start.after_leaving(Player::SECOND).unwrap();
        check_notation([start, shrunk].iter().flat_map(|p| random_positions(p, 3).take(30)))
            .unwrap();
    }
}
