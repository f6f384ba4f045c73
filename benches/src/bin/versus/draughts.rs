//! Draughts. The only crate found is for the Turkish game, so the others race chess's yardstick.

use std::hint::black_box;

use draughts_rules::prelude::*;

use crate::chess::{counting, yardstick};
use crate::race::{Contender, Versus};

fn perft(name: &'static str, variant: Variant, depth: u32, leaves: u64) -> Contender<'static> {
    counting(name, leaves, move || black_box(Position::new(variant)).perft(depth))
}

pub(crate) fn run(versus: &Versus<'_>) {
    let ours = perft("ours perft(10)", Variant::International, 10, 258_895_763);
    versus.race("international", "leaves", vec![ours, yardstick()]);

    let ours = perft("ours perft(10)", Variant::Frisian, 10, 85_817_725);
    versus.race("frisian", "leaves", vec![ours, yardstick()]);

    let ours = perft("ours perft(8)", Variant::Turkish, 8, 123_285_642);
    // kish counts each route of a capture, so it finds a few more.
    let kish = counting("kish", 123_290_300, || black_box(kish::Board::new_default()).perft(8));
    versus.race("turkish", "leaves", vec![ours, kish]);
}
