//! Who throws which rolls, and how random play uses the cube.

use std::collections::HashSet;

use ludo_rules::Position as Ludo;
use rules_core::prelude::*;
use rules_learn::{Batch, Env};

fn ludo(dice: Dice) -> Env<Ludo> {
    Env::new(Ludo::default(), dice, 5_000).unwrap()
}

/// The positions that each table goes through if it always takes its first action.
fn futures(mut batch: Batch<Ludo>) -> Vec<Vec<Ludo>> {
    let mut storage = batch.storage();
    let mut futures = vec![Vec::new(); batch.envs().len()];
    for _ in 0..30 {
        let actions: Vec<u16> = batch.envs().iter().map(|env| env.legal_actions()[0]).collect();
        batch.step(&actions, &mut storage.buffers()).unwrap();
        for (future, env) in futures.iter_mut().zip(batch.envs()) {
            future.push(*env.position());
        }
    }
    futures
}

fn future(mut env: Env<Ludo>) -> Vec<Ludo> {
    let step = |_| {
        env.step(env.legal_actions()[0]).unwrap();
        *env.position()
    };
    (0..30).map(step).collect()
}

#[test]
fn a_table_rolls_with_that_stream_of_the_dice() {
    let tables = futures(Batch::new(&ludo(Dice::new(1)), 3));
    assert_eq!(tables, [0, 1, 2].map(|table| future(ludo(Dice::new(1).stream(table)))));
}

#[test]
fn batches_from_different_streams_share_no_rolls() {
    let of_worker = |worker| futures(Batch::new(&ludo(Dice::new(1).stream(worker)), 4));
    assert_eq!((0..3).flat_map(of_worker).collect::<HashSet<_>>().len(), 12);
}

#[test]
fn a_fork_does_not_know_the_rolls_to_come() {
    let env = ludo(Dice::new(1));
    // Not even the seed of the game itself brings them.
    let mut random = Dice::new(1);
    let forks = [env.fork(&mut random), env.fork(&mut random)];
    assert!(forks.iter().all(|fork| fork.position() == env.position()));
    assert_eq!(forks.into_iter().chain([env]).map(future).collect::<HashSet<_>>().len(), 3);

    let batch = Batch::new(&ludo(Dice::new(1)), 4);
    let both = [batch.fork(&mut random), batch];
    assert_eq!(both.into_iter().flat_map(futures).collect::<HashSet<_>>().len(), 8);
}

#[test]
fn random_actions_decline_to_double_and_take() {
    let start = "XGID=-b----E-C---eE---c-e----B-:0:0:1:D:0:0:0:0:10";
    let start: backgammon_rules::Position = start.parse().unwrap();
    let mut env = Env::new(start, Dice::new(1), 10_000).unwrap();
    let mut policy = Dice::new(2);
    for _ in 0..20 {
        while let Some(action) = env.random_action(&mut policy) {
            env.step(action).unwrap();
        }
        assert_eq!(env.position().phase(), backgammon_rules::Phase::BorneOff);
        assert_eq!(env.position().cube().value(), 2);
        env.reset();
    }
}
