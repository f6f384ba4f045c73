//! Random games of Ludo. No crate plays these rules, so the presets are timed alone, and `--json`
//! prints nothing for them.

use std::hint::black_box;

use ludo_rules::prelude::*;

use crate::race::{Versus, contender};

const GAMES: usize = 300;

pub(crate) fn run(versus: &Versus<'_>) {
    for &variant in Variant::ALL {
        let start = Position::new(variant.into());
        let mut dice = Dice::new(1);
        let ours =
            || (0..GAMES).map(|_| black_box(&start).playout(&mut dice, u64::MAX).plies).sum();
        versus.race(&format!("playout-{variant}"), "plies", vec![contender("ours", ours)]);
    }
}
