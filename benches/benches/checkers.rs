//! Criterion benches for checkers.
#![allow(missing_docs)]

mod common;

use std::hint::black_box;

use checkers_rules::prelude::*;
use checkers_rules::{MoveList, pdn};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use rules_core::testing::random_positions;

const POSITIONS: usize = 10_000;

fn random_pdn(dice: &mut Dice) -> String {
    let mut game = Game::<Position>::default();
    let mut scratch = MoveList::default();
    while let Some(mv) = game.position().random_move(dice, &mut scratch) {
        game.play(mv).unwrap();
    }
    pdn::write(&(&game).into())
}

fn checkers(criterion: &mut Criterion) {
    let start = Position::default();
    let mut dice = Dice::new(1);
    let mut group = criterion.benchmark_group("checkers");
    group.bench_function("game", |b| b.iter(|| black_box(&start).playout(&mut dice, 1000)));

    group.throughput(Throughput::Elements(start.perft(9)));
    group.bench_function("perft 9", |b| b.iter(|| black_box(&start).perft(9)));

    let positions: Vec<Position> = random_positions(&start, 1).take(POSITIONS).collect();
    let texts: Vec<String> = positions.iter().map(Position::to_string).collect();
    let mut moves = MoveList::default();
    group.throughput(Throughput::Elements(POSITIONS as u64));
    group.bench_function("list", |b| {
        b.iter(|| positions.iter().for_each(|at| at.generate(black_box(&mut moves))));
    });
    group.bench_function("count", |b| {
        b.iter(|| black_box(&positions).iter().map(Position::count_moves).sum::<usize>());
    });
    group.bench_function("read FEN", |b| {
        b.iter(|| texts.iter().for_each(|text| _ = black_box(text.parse::<Position>())));
    });
    common::entry(&mut group, &positions);

    let file: String = (0..200).map(|_| random_pdn(&mut dice)).collect();
    group.throughput(Throughput::Bytes(file.len() as u64));
    group.bench_function("check PDN", |b| {
        b.iter(|| {
            let mut reader = pdn::Reader::new(file.as_bytes());
            std::iter::from_fn(|| reader.check_game()).map(|game| game.unwrap().plies).sum::<u64>()
        });
    });
}

criterion_group!(benches, checkers);
criterion_main!(benches);
