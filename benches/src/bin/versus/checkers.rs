//! Checkers. No published crate has a correct English generator, so the peer is chess's yardstick.

use std::hint::black_box;

use checkers_rules::prelude::*;

use crate::race::{Versus, contender};

const LEAVES: u64 = 85_242_128;

pub(crate) fn run(versus: &Versus<'_>) {
    let ours = contender("ours perft(11)", || {
        assert_eq!(black_box(Position::default()).perft(11), LEAVES);
        LEAVES
    });
    versus.race("perft", "leaves", vec![ours, crate::chess::yardstick()]);
}
