//! Crowded test positions.

use ludo_rules::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rules_core::testing::Sample;

/// The spot with this progress, or the yard for a negative one.
pub(crate) fn spot(progress: i32) -> Spot {
    u8::try_from(progress).map_or(Spot::YARD, |progress| Spot::new(progress).unwrap())
}

/// Every board with every set of options that fits it, for two to four players.
pub(crate) fn all_rules() -> Vec<Rules> {
    let subset =
        |bits: usize| (0..8).filter(move |n| (bits >> n) & 1 == 1).map(|n| HouseRule::ALL[n]);
    let of = |board| (0..256).filter_map(move |bits| Rules::from_options(board, subset(bits)).ok());
    let seated = |rules: Rules| (2..=4).map(move |players| rules.with_players(players).unwrap());
    [Board::Aeroplane, Board::Cross, Board::Maedn]
        .into_iter()
        .flat_map(of)
        .flat_map(seated)
        .collect()
}

/// A composed position under `rules` in which every seat still plays.
pub(crate) fn scattered(rules: Rules, seed: u64) -> Position {
    let mut dice = Dice::new(seed);
    let composed = std::iter::repeat_with(|| Position::new(rules).compose(&mut dice));
    composed.flatten().find(|p| p.finished().chain(p.left()).count() == 0).unwrap()
}

pub(crate) fn positions() -> impl Strategy<Value = Position> {
    any::<Position>()
}

pub(crate) fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}
