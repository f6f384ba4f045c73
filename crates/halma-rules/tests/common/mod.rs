//! Crowded test positions.

#![allow(dead_code, unreachable_pub)]

use halma_rules::Setup;
use halma_rules::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Every variant with every set of options that fits it.
pub fn all_rules() -> Vec<Rules> {
    let subset =
        |bits: usize| (0..4).filter(move |n| (bits >> n) & 1 == 1).map(|n| HouseRule::ALL[n]);
    let of = |&variant| (0..16).filter_map(move |n| Rules::from_options(variant, subset(n)).ok());
    Variant::ALL.iter().flat_map(of).collect()
}

/// Pieces strewn at random, with anything from none to nearly all in the targets.
pub fn scattered(rules: Rules, seed: u64) -> Position {
    let mut dice = Dice::new(seed);
    loop {
        let mut setup = Setup::new(rules);
        let mut free: Vec<Cell> = rules.board().cells().collect();
        let arrived = dice.below(10);
        let mut waiting = Vec::new();
        for seat in rules.seats() {
            for cell in rules.target(seat) {
                if dice.below(10) < arrived {
                    free.retain(|&other| other != cell);
                    setup.pieces.push((cell, seat));
                } else {
                    waiting.push(seat);
                }
            }
        }
        // Keeping to the first rows crowds the pieces, which makes for long chains.
        free.truncate(waiting.len() * (1 + dice.below(6) as usize));
        for seat in waiting {
            setup.pieces.push((free.swap_remove(dice.below(free.len() as u32) as usize), seat));
        }
        setup.turn = rules.seat(dice.lot(rules.variant().player_count())).unwrap();
        if let Ok(position) = Position::from_setup(&setup) {
            return position;
        }
    }
}

/// The start of `rules` with some pieces carried elsewhere, as in `a1>i5 b1>i6`.
pub fn carried(rules: impl Into<Rules>, changes: &str) -> Position {
    let mut setup = Position::new(rules.into()).to_setup();
    for (from, to) in changes.split(' ').map(|change| change.split_once('>').unwrap()) {
        let piece = setup.pieces.iter_mut().find(|(at, _)| *at == cell(from)).unwrap();
        piece.0 = cell(to);
    }
    Position::from_setup(&setup).unwrap()
}

pub fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

pub fn positions() -> impl Strategy<Value = Position> {
    (prop::sample::select(all_rules()), any::<u64>()).prop_map(|(r, seed)| scattered(r, seed))
}

pub fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}
