//! What holds in every position.

use crate::common::all_positions;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rules_core::testing::check_notation;
use tictactoe_rules::prelude::*;
use tictactoe_rules::{Step, Symmetry};

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn turning_the_board_turns_the_moves(position in any::<Position>(), index in 0..8_usize) {
        let symmetry = Symmetry::ALL[index];
        let image = position.transform(symmetry);
        let mut moves = position.legal_moves();
        for mv in moves.iter_mut() {
            *mv = Move::new(mv.cell().transform(symmetry));
        }
        moves.sort();
        prop_assert_eq!(image.legal_moves(), moves);
        prop_assert_eq!(image.outcome(), position.outcome());
        prop_assert_eq!(image.transform(symmetry.inverse()), position);
    }

    #[test]
    fn moves_from_each_cell_make_up_the_legal_moves(position in any::<Position>()) {
        let by_cell = Cell::all().flat_map(|cell| position.moves_from(cell));
        prop_assert!(by_cell.eq(position.legal_moves()));
    }

    #[test]
    fn steps_are_the_mark_and_any_winning_line(position in any::<Position>()) {
        for cell in Cell::all() {
            let mut expected = Vec::new();
            if let Ok(next) = position.play(Move::new(cell)) {
                expected.push(Step::Mark { cell, side: next.side_at(cell).unwrap() });
                expected.extend(next.winning_line().map(Step::Line));
            }
            prop_assert_eq!(position.steps(Move::new(cell)).to_vec(), expected);
        }
    }

    #[test]
    fn damaged_text_never_panics(position in any::<Position>(), at in 0..11_usize, letter in "[XO./é]") {
        let mut text = position.to_string();
        text.replace_range(at..=at, &letter);
        if let Ok(read) = text.parse::<Position>() {
            prop_assert_eq!(read.to_string(), text);
        }
    }
}

#[test]
fn every_position_passes_the_conformance_kit() {
    check_notation(all_positions()).unwrap();
}
