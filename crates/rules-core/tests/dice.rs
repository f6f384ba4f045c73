//! Seeds replay for ever, and chance is fair.

use std::collections::HashSet;

use crate::common::race::{Plain, Race};
use rules_core::prelude::*;

fn throws(mut dice: Dice) -> String {
    (0..24).map(|_| dice.die().to_string()).collect()
}

/// The figures come from a separate implementation of ChaCha12 and of the sampling.
#[test]
fn golden_rolls_never_change() {
    assert_eq!(throws(Dice::new(42)), "534155151131124135615642");
    assert_eq!(throws(Dice::new(42).stream(7)), "154216343313562264432126");
    assert_eq!(
        throws(Dice::from_seed(std::array::from_fn(|at| at as u8))),
        "631415521424116346226221"
    );
    // With this bound three words in ten are drawn again.
    let mut dice = Dice::new(42);
    assert_eq!(
        [(); 6].map(|()| dice.below(3_000_000_000)),
        [1296089585, 1708049579, 483234240, 2139927102, 2016468304, 63308271]
    );
}

#[test]
fn a_stream_of_a_stream_is_its_own_sequence() {
    let root = Dice::new(42);
    assert_eq!(throws(root.stream(0)), throws(root.clone()));

    let mut level = vec![root];
    let mut seen = HashSet::new();
    for _ in 0..4 {
        let streams = |dice: &Dice| [0, 1, 2, u64::MAX].map(|number| dice.stream(number));
        level = level.iter().flat_map(streams).collect();
        assert!(level.iter().all(|dice| seen.insert(throws(dice.clone()))));
    }
}

/// The figures come from a separate implementation of ChaCha12 and of the sampling.
#[test]
fn nested_streams_never_change_and_ignore_earlier_throws() {
    let mut parent = Dice::new(42).stream(7);
    for _ in 0..100 {
        assert_eq!(throws(parent.stream(3)), "526613254312345325543251");
        parent.die();
    }
}

#[cfg(feature = "serde")]
#[test]
fn stored_dice_go_on_from_where_they_were() {
    let root = Dice::new(42);
    for mut dice in [root.stream(0), root.stream(5).stream(6), root] {
        for _ in 0..130 {
            let loaded: Dice =
                serde_json::from_value(serde_json::to_value(&dice).unwrap()).unwrap();
            assert_eq!(throws(loaded.stream(1)), throws(dice.stream(1)));
            assert_eq!(throws(loaded), throws(dice.clone()));
            dice.die();
        }
    }
}

#[test]
fn stuck_generator_does_not_hang() {
    assert_eq!(((|| 0).die(), (|| u64::MAX).die(), (|| 5).below(0)), (1, 6, 0));
}

#[test]
fn debug_keeps_the_seed_secret() {
    assert_eq!(format!("{:?}", Dice::new(42)), "Dice { .. }");
}

#[test]
fn lots_are_even_and_rolls_follow_their_weights() {
    let start = Plain(Race::new(2));
    let mut dice = Dice::new(1);
    let twos = (0..8000).filter(|_| start.random_move(&mut dice, &mut Vec::new()) == Some(2));
    assert!((5850..6150).contains(&twos.count()));
    assert!((1850..2150).contains(&(0..6000).filter(|_| dice.lot(3) == Player::new(2)).count()));
}

#[test]
fn playout_cut_short_has_no_outcome() {
    let start = Plain(Race::new(3));
    let cut = start.playout(&mut Dice::new(1), 3);
    assert_eq!((cut.plies, cut.outcome), (3, None));
    assert_eq!(start.playout(&mut Dice::new(1), 9999).outcome.unwrap().ranks().len(), 3);
}
