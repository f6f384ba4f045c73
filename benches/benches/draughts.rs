//! Criterion benches for draughts.
#![allow(missing_docs)]

mod common;

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use draughts_rules::MoveList;
use draughts_rules::prelude::*;
use rules_core::testing::random_positions;

const POSITIONS: usize = 10_000;

/// The positions with the longest searches for captures that hill climbing found.
const WORST: [&str; 3] = [
    "W:WKd8:BKc1,Kf1,Ke2,Ka3,Kd3,Kc4,Kh4,Kb5,Ke5,Kc6,Kf6,Ka7,Kd7,Kg7,Kc8,Ke8 turkish",
    "W:WK2-4,K10,K15,K25,K35,K45,K46:BK1,K8,11,K13,K14,K17,K21-23,K26,K28,30,K31-33,K37,K39,K41,K44,K48 \
     frisian",
    "W:WK55:BK1,K2,K5-7,K10,K11,K13,K18,K20-24,K26,K32,K35-37,K39,K49,K51-53,K61,K62,K64-66,K72 \
     canadian",
];

fn variants(criterion: &mut Criterion) {
    for variant in [Variant::International, Variant::Russian, Variant::Frisian, Variant::Turkish] {
        let start = Position::new(variant);
        let mut group = criterion.benchmark_group(format!("draughts {variant}"));
        group.throughput(Throughput::Elements(start.perft(7)));
        group.bench_function("perft 7", |b| b.iter(|| black_box(&start).perft(7)));

        let positions: Vec<Position> = random_positions(&start, 1).take(POSITIONS).collect();
        let mut moves = MoveList::default();
        group.throughput(Throughput::Elements(POSITIONS as u64));
        group.bench_function("list", |b| {
            b.iter(|| positions.iter().for_each(|at| at.generate(black_box(&mut moves))));
        });
        common::entry(&mut group, &positions);
    }
}

fn worst(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("draughts worst");
    group.sample_size(10);
    // A thread keeps the result of its last long search, so the positions take turns.
    let positions = WORST.map(|text| text.parse::<Position>().unwrap());
    group.bench_function("all three", |b| b.iter(|| positions.map(|it| it.legal_moves())));
}

criterion_group!(benches, variants, worst);
criterion_main!(benches);
