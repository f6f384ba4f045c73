//! Criterion benches for backgammon.
#![allow(missing_docs)]

mod common;

use std::hint::black_box;

use backgammon_rules::MoveList;
use backgammon_rules::prelude::*;
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main};
use rules_benches::backgammon::{boards, rolls};

fn rolled(board: &Board, roll: Roll) -> Position {
    let mut setup = backgammon_rules::Setup::default();
    setup.points = board.to_points();
    setup.phase = backgammon_rules::Phase::Playing(roll);
    Position::from_setup(&setup).expect("a board of a game")
}

fn entry(group: &mut BenchmarkGroup<'_, WallTime>, boards: &[Board]) {
    let mut dice = Dice::new(1);
    let mut roll = || Roll::new(dice.die(), dice.die()).expect("two dice");
    let positions: Vec<_> = boards.iter().map(|board| rolled(board, roll())).collect();
    common::entry(group, &positions);
}

fn backgammon(criterion: &mut Criterion) {
    let boards = boards(2000);
    let mut group = criterion.benchmark_group("backgammon");
    for (name, rolls) in rolls() {
        let turns: Vec<_> =
            boards.iter().flat_map(|board| rolls.iter().map(move |&roll| (board, roll))).collect();
        let positions: Vec<_> = turns.iter().map(|&(board, roll)| rolled(board, roll)).collect();
        let mut results = BoardList::default();
        let mut moves = MoveList::default();
        group.throughput(Throughput::Elements(turns.len() as u64));
        group.bench_function(format!("boards, {name}"), |b| {
            b.iter(|| {
                turns
                    .iter()
                    .for_each(|&(board, roll)| board.generate(roll, black_box(&mut results)))
            });
        });
        group.bench_function(format!("moves, {name}"), |b| {
            b.iter(|| {
                positions.iter().for_each(|position| position.generate(black_box(&mut moves)))
            });
        });
        group.bench_function(format!("count, {name}"), |b| {
            b.iter(|| black_box(&positions).iter().map(Position::count_moves).sum::<usize>());
        });
    }
    entry(&mut group, &boards);
    let start = Position::new(Rules::default().with_cube(false));
    let mut dice = Dice::new(1);
    group.throughput(Throughput::Elements(1));
    group.bench_function("playout", |b| b.iter(|| black_box(&start).playout(&mut dice, u64::MAX)));
}

criterion_group!(benches, backgammon);
criterion_main!(benches);
