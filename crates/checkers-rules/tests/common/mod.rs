//! What the test files share.

#![allow(dead_code, unreachable_pub)]

use checkers_rules::Setup;
use checkers_rules::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Half of the boards have the mover on one set of rows and its prey on the rows between.
pub fn positions() -> impl Strategy<Value = Position> {
    (any::<[bool; 4]>(), any::<[u8; 32]>(), 20..230_u8).prop_map(|(flags, bytes, density)| {
        let [white, giveaway, optional, striped] = flags;
        let rules = Rules::ENGLISH.with_giveaway(giveaway).with_optional_capture(optional);
        let mut setup = Setup::new(rules);
        setup.turn = if white { Side::White } else { Side::Black };
        for (square, byte) in Square::all().zip(bytes) {
            let is_own = if striped { (square.row() + density) % 2 == 0 } else { byte & 1 == 0 };
            let side = if is_own { setup.turn } else { setup.turn.opponent() };
            let is_king = byte & 2 == 0 || square.row() == if side == Side::Black { 7 } else { 0 };
            if byte < if striped && is_own { density / 4 } else { density } {
                let role = if is_king { Role::King } else { Role::Man };
                setup.pieces.push((square, Piece::new(side, role)));
            }
        }
        Position::from_setup(&setup).unwrap()
    })
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
