//! Draughts. The only crate found is for the Turkish game, so the others race chess's yardstick.

use std::hint::black_box;

use draughts_rules::prelude::*;

use crate::chess::{counting, yardstick};
use crate::race::{Contender, Versus, contender};

/// International endings with many flying kings, each with a depth of a few million leaves.
const KING_ENDINGS: [(&str, u32); 3] = [
    ("W:WK46,K47,K48,K49,K50:BK1,K2,K3,K4,K5", 5),
    ("W:WK31-50:BK1-20", 8),
    ("B:W6,9-11,20-23,30,K31,33,37,41-44,46:BK17,K24", 7),
];

fn perft(name: &'static str, variant: Variant, depth: u32, leaves: u64) -> Contender<'static> {
    counting(name, leaves, move || black_box(Position::new(variant)).perft(depth))
}

pub(crate) fn run(versus: &Versus<'_>) {
    let ours = perft("ours perft(10)", Variant::International, 10, 258_895_763);
    versus.race("international", "leaves", vec![ours, yardstick()]);

    let ours = perft("ours perft(10)", Variant::Frisian, 10, 85_817_725);
    versus.race("frisian", "leaves", vec![ours, yardstick()]);

    let ending = |(text, depth): (&str, u32)| {
        let position: Position = text.parse().unwrap();
        vec![contender("ours", move || black_box(&position).perft(depth)), yardstick()]
    };
    versus.race_parts("kings", "leaves", KING_ENDINGS.into_iter().map(ending).collect());

    let ours = perft("ours perft(8)", Variant::Turkish, 8, 123_285_642);
    // kish counts each route of a capture, so it finds a few more.
    let kish = counting("kish", 123_290_300, || black_box(kish::Board::new_default()).perft(8));
    versus.race("turkish", "leaves", vec![ours, kish]);
}
