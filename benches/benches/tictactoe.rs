//! Criterion benches for tic-tac-toe.
#![allow(missing_docs)]

mod common;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use rules_core::testing::random_positions;
use tictactoe_rules::prelude::*;

fn tictactoe(criterion: &mut Criterion) {
    let start = Position::default();
    let mut dice = Dice::new(1);
    let mut group = criterion.benchmark_group("tictactoe");
    group.bench_function("playout", |b| b.iter(|| black_box(&start).playout(&mut dice, 9)));
    group.bench_function("perft 9", |b| b.iter(|| black_box(&start).perft(9)));
    group.bench_function("solve", |b| b.iter(|| black_box(&start).value()));
    common::entry(&mut group, &random_positions(&start, 1).take(10_000).collect::<Vec<_>>());
}

criterion_group!(benches, tictactoe);
criterion_main!(benches);
