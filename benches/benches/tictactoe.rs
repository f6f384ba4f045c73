//! Criterion benches for tic-tac-toe.
#![allow(missing_docs)]

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use tictactoe_rules::prelude::*;

fn tictactoe(criterion: &mut Criterion) {
    let start = Position::default();
    let mut dice = Dice::new(1);
    let mut group = criterion.benchmark_group("tictactoe");
    group.bench_function("playout", |b| b.iter(|| black_box(&start).playout(&mut dice, 9)));
    group.bench_function("perft 9", |b| b.iter(|| black_box(&start).perft(9)));
    group.bench_function("solve", |b| b.iter(|| black_box(&start).value()));
}

criterion_group!(benches, tictactoe);
criterion_main!(benches);
