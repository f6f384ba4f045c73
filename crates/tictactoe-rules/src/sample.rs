//! Positions for tests. Random play reaches them all.

use rules_core::Random;
use rules_core::testing::{Reference, Sample, arbitrary_position};

use crate::Position;

impl Sample for Position {
    const PLIES: u32 = 9;

    fn sample_start(_: &mut dyn Random) -> Self {
        Self::default()
    }
}

arbitrary_position!(Position);

impl Reference for Position {}
