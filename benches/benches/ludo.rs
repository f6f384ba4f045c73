//! Criterion benches for Ludo.
#![allow(missing_docs)]

mod common;

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ludo_rules::MoveList;
use ludo_rules::prelude::*;
use rules_core::testing::random_positions;

const POSITIONS: usize = 10_000;

fn ludo(criterion: &mut Criterion) {
    for &variant in Variant::ALL {
        let start = Position::new(variant.into());
        let mut dice = Dice::new(1);
        let mut group = criterion.benchmark_group(format!("ludo {variant}"));
        group.bench_function("game", |b| b.iter(|| black_box(&start).playout(&mut dice, u64::MAX)));

        let rolled = random_positions(&start, 1).filter(|position| position.die().is_some());
        let positions: Vec<Position> = rolled.take(POSITIONS).collect();
        let mut moves = MoveList::default();
        group.throughput(Throughput::Elements(POSITIONS as u64));
        group.bench_function("list", |b| {
            b.iter(|| positions.iter().for_each(|at| at.generate(black_box(&mut moves))));
        });
        common::entry(&mut group, &positions);
    }
}

criterion_group!(benches, ludo);
criterion_main!(benches);
