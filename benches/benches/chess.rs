//! Criterion benches for chess.
#![allow(missing_docs)]

mod common;

use std::hint::black_box;

use chess_rules::pgn::Reader;
use chess_rules::prelude::*;
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use rules_benches::chess::{PERFT, pgn_file, positions};

fn perft(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("chess perft");
    for (name, fen, depth) in PERFT {
        let position: Position = fen.parse().unwrap();
        group.throughput(Throughput::Elements(position.perft(depth)));
        group.bench_function(name, |b| b.iter(|| black_box(&position).perft(depth)));
    }
}

fn by_position(criterion: &mut Criterion) {
    let all = positions();
    let mut list = MoveList::default();
    let mut group = criterion.benchmark_group("chess");
    group.throughput(Throughput::Elements(all.len() as u64));
    macro_rules! each {
        ($name:literal, |$position:ident, $mv:pat_param| $work:expr) => {
            group.bench_function($name, |b| {
                b.iter(|| {
                    for &(ref $position, $mv) in &all {
                        black_box(&$work);
                    }
                })
            });
        };
    }
    each!("generate", |position, _| position.generate(black_box(&mut list)));
    each!("legal_moves", |position, _| position.legal_moves());
    each!("captures", |position, _| position.captures());
    each!("count_moves", |position, _| position.count_moves());
    each!("outcome", |position, _| position.outcome());
    each!("play_unchecked", |position, mv| position.play_unchecked(mv));
    each!("play", |position, mv| position.play(mv));
    each!("san", |position, mv| position.san(mv));
    common::entry(&mut group, &all.iter().map(|&(position, _)| position).collect::<Vec<_>>());
}

fn pgn(criterion: &mut Criterion) {
    let file = pgn_file(None);
    let mut group = criterion.benchmark_group("chess pgn");
    group.throughput(Throughput::Bytes(file.len() as u64));
    let check = || {
        let mut reader = Reader::new(file.as_bytes());
        std::iter::from_fn(|| reader.check_game()).flatten().count()
    };
    group.bench_function("check", |b| b.iter(check));
    group.bench_function("tree", |b| b.iter(|| Reader::new(file.as_bytes()).flatten().count()));
}

criterion_group!(benches, perft, by_position, pgn);
criterion_main!(benches);
