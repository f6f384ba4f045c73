//! Crowded test positions.

use halma_rules::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rules_core::testing::Sample;

/// Every variant with every set of options that fits it.
pub(crate) fn all_rules() -> Vec<Rules> {
    let subset =
        |bits: usize| (0..4).filter(move |n| (bits >> n) & 1 == 1).map(|n| HouseRule::ALL[n]);
    let of = |&variant| (0..16).filter_map(move |n| Rules::from_options(variant, subset(n)).ok());
    Variant::ALL.iter().flat_map(of).collect()
}

/// A composed position under `rules` in which every seat still plays.
pub(crate) fn scattered(rules: Rules, seed: u64) -> Position {
    let mut dice = Dice::new(seed);
    let composed = std::iter::repeat_with(|| Position::new(rules).compose(&mut dice));
    composed.flatten().find(|p| p.finished().chain(p.left()).count() == 0).unwrap()
}

/// The start of `rules` with some pieces carried elsewhere, as in `a1>i5 b1>i6`.
pub(crate) fn carried(rules: impl Into<Rules>, changes: &str) -> Position {
    let mut setup = Position::new(rules.into()).to_setup();
    for (from, to) in changes.split(' ').map(|change| change.split_once('>').unwrap()) {
        let piece = setup.pieces.iter_mut().find(|(at, _)| *at == cell(from)).unwrap();
        piece.0 = cell(to);
    }
    Position::from_setup(&setup).unwrap()
}

pub(crate) fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

pub(crate) fn positions() -> impl Strategy<Value = Position> {
    any::<Position>()
}

pub(crate) fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 250,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}
