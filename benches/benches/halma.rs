//! Criterion benches for Chinese checkers and Halma.
#![allow(missing_docs)]

mod common;

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use halma_rules::MoveList;
use halma_rules::prelude::*;
use rules_benches::halma::mid_game;

const POSITIONS: usize = 5_000;

fn halma(criterion: &mut Criterion) {
    let long_hops = Rules::default().with(HouseRule::LongHops).expect("it fits every board");
    for (name, rules) in [
        ("star2", Variant::Star2.into()),
        ("star6", Variant::Star6.into()),
        ("square16", Variant::Square16.into()),
        ("star2 long-hops", long_hops),
    ] {
        let positions = mid_game(rules, POSITIONS);
        let mut moves = MoveList::default();
        let mut group = criterion.benchmark_group(format!("halma {name}"));
        group.throughput(Throughput::Elements(POSITIONS as u64));
        group.bench_function("count", |b| {
            b.iter(|| black_box(&positions).iter().map(Position::count_moves).sum::<usize>());
        });
        group.bench_function("list", |b| {
            b.iter(|| positions.iter().for_each(|at| at.generate(black_box(&mut moves))));
        });
        common::entry(&mut group, &positions);
    }
    criterion
        .bench_function("halma perft 4", |b| b.iter(|| black_box(Position::default()).perft(4)));
}

criterion_group!(benches, halma);
criterion_main!(benches);
