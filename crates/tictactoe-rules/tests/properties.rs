//! What holds in every position.

use crate::common::all_positions;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rules_core::testing::check_notation;
use tictactoe_rules::prelude::*;

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn turning_the_board_turns_the_moves(position in any::<Position>(), index in 0..8_usize) {
        let symmetry = position.symmetries().nth(index).unwrap();
        let image = position.image(symmetry).unwrap();
        let mut moves = position.legal_moves();
        for mv in moves.iter_mut() {
            *mv = position.move_image(*mv, symmetry);
        }
        moves.sort();
        prop_assert_eq!(image.legal_moves(), moves);
        prop_assert_eq!(image.outcome(), position.outcome());
        prop_assert_eq!(image.image(symmetry.inverse()), Some(position));
        let (canonical, way) = image.canonical();
        prop_assert_eq!(canonical, position.canonical().0);
        prop_assert_eq!(image.image(way), Some(canonical));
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
