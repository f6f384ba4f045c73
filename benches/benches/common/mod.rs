//! The benches of move entry, which are the same for every game.

use std::hint::black_box;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Throughput};
use rules_core::prelude::*;

/// Visits the open choices, as a mask or a board would.
fn list<P: Entry>(draft: &P::Draft) {
    draft.each_choice(|choice| {
        black_box(choice);
    });
}

/// Times listing the first choices of a move, and entering a random move with a listing before each
/// choice. Positions in which nothing can be chosen are left out.
pub(crate) fn entry<P: Entry>(group: &mut BenchmarkGroup<'_, WallTime>, positions: &[P]) {
    let mut dice = Dice::new(1);
    let mut turns = Vec::new();
    for position in positions.iter().filter(|position| !position.turn().is_roll()) {
        if let Some(mv) = position.random_move(&mut dice, &mut P::Moves::default()) {
            turns.push((position, position.choices_for(mv).expect("the move is legal")));
        }
    }
    group.throughput(Throughput::Elements(turns.len() as u64));
    group.bench_function("first choices", |b| {
        b.iter(|| turns.iter().for_each(|(position, _)| list::<P>(&position.draft())));
    });
    group.bench_function("enter a move", |b| {
        b.iter(|| {
            for (position, choices) in &turns {
                let mut draft = position.draft();
                for &choice in choices {
                    list::<P>(&draft);
                    black_box(draft.choose(choice).is_ok());
                }
            }
        });
    });
}
