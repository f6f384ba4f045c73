//! What the test files share.

use checkers_rules::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub(crate) fn positions() -> impl Strategy<Value = Position> {
    any::<Position>()
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
