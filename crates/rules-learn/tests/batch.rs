//! Environments and batches: ends, errors, threads and allocation.

use rules_core::prelude::*;
use rules_learn::{Batch, Encoder, Env, Error, Learnable};
use tictactoe_rules::Position as TicTacToe;

fn batch<P: Learnable>(start: P, tables: usize, max_plies: u64) -> Batch<P> {
    Batch::new(&Env::new(start, Dice::new(1), max_plies).unwrap(), tables)
}

fn choose<P: Learnable>(batch: &Batch<P>, policy: &mut Dice, actions: &mut [u16]) {
    for (action, env) in actions.iter_mut().zip(batch.envs()) {
        *action = env.random_action(policy).unwrap();
    }
}

#[test]
fn a_threefold_repetition_ends_the_game() {
    let start = chess_rules::Position::default();
    let mut game = Game::new(start);
    for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    let mut env = Env::new(start, Dice::new(1), 8).unwrap();
    let actions = env.encoder().actions_of_game(&game).unwrap();
    let steps: Vec<_> = actions.iter().map(|&action| env.step(action).unwrap()).collect();
    assert!(!steps[6].terminated && steps[7].terminated && !steps[7].truncated);
    assert_eq!(env.outcome(), Some(Outcome::draw(chess_rules::Ending::ThreefoldRepetition)));
    assert_eq!(env.step(actions[0]), Err(Error::GameOver));
    assert_eq!(Env::new(start, Dice::new(1), 0).unwrap_err(), Error::FinishedStart);
}

#[test]
fn gammons_and_the_cube_count_unless_told_not_to() {
    let gammon = "XGID=-A-----------o------------:1:1:1:21:0:0:0:0:10";
    let start: backgammon_rules::Position = gammon.parse().unwrap();
    let new = || Env::new(start, Dice::new(1), 9).unwrap();
    let by_rank = || new().without_points();
    for (env, stake) in [(new(), 4.0), (by_rank(), 1.0), (by_rank().with_points(), 4.0)] {
        let mut batch = Batch::new(&env, 1);
        let mut storage = batch.storage();
        batch.step(&[0], &mut storage.buffers()).unwrap();
        assert_eq!(storage.rewards[env.player().index()], stake);
        assert_eq!(storage.rewards.iter().sum::<f32>(), 0.0);
    }
}

#[test]
fn ended_games_are_reset_and_a_cut_game_leaves_its_last_observation() {
    let mut batch = batch(TicTacToe::default(), 2, 5);
    let mut storage = batch.storage();
    batch.reset(&mut storage.buffers()).unwrap();
    let fresh = storage.clone();
    for actions in [[0, 0], [3, 3], [1, 1], [4, 4], [2, 8]] {
        batch.step(&actions, &mut storage.buffers()).unwrap();
    }
    assert_eq!(storage.terminated, [true, false]);
    assert_eq!(storage.truncated, [false, true]);
    assert_eq!(storage.rewards, [1.0, -1.0, 0.0, 0.0]);
    assert_eq!((&storage.observations, &storage.masks), (&fresh.observations, &fresh.masks));
    let marks: Vec<usize> =
        (0..18).filter(|at| storage.last_observations[18 + at] == 1.0).collect();
    assert_eq!((marks, storage.last_players[1]), (vec![3, 4, 9, 10, 17], 1));

    batch.step(&[0, 0], &mut storage.buffers()).unwrap();
    assert_eq!((storage.rewards, storage.truncated), (fresh.rewards, fresh.truncated));
}

#[test]
fn a_refused_step_changes_nothing() {
    let mut batch = batch(TicTacToe::default(), 2, 9);
    let mut storage = batch.storage();
    batch.step(&[0, 0], &mut storage.buffers()).unwrap();
    let before = (format!("{batch:?}"), storage.clone());

    let mut refusal = |actions: &[u16]| batch.step(actions, &mut storage.buffers()).unwrap_err();
    assert_eq!(refusal(&[1, 0]).to_string(), "action 0 is not legal at table 1");
    assert_eq!(refusal(&[u16::MAX, 1]).to_string(), "action 65535 is not legal at table 0");
    assert_eq!(
        refusal(&[1]).to_string(),
        "the slice of actions has length 1, but must have length 2"
    );
    let mut short = storage.clone();
    short.last_observations.pop();
    assert!(matches!(batch.step(&[1, 1], &mut short.buffers()), Err(Error::Length { .. })));
    assert!(batch.envs()[0].mask(&mut []).is_err() && batch.envs()[0].observe(&mut []).is_err());
    assert_eq!((format!("{batch:?}"), storage), before);
}

#[cfg(feature = "rayon")]
#[test]
fn threads_do_not_change_the_results() {
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut serial = batch(backgammon_rules::Position::default(), 101, 12);
        let mut parallel = batch(backgammon_rules::Position::default(), 101, 12);
        let mut expected = serial.storage();
        let mut found = serial.storage();
        let mut policy = Dice::new(2);
        let mut actions = [0; 101];
        for _ in 0..40 {
            choose(&serial, &mut policy, &mut actions);
            serial.step(&actions, &mut expected.buffers()).unwrap();
            pool.install(|| parallel.step_parallel(&actions, &mut found.buffers())).unwrap();
            assert!(found == expected);
        }
    }
}

fn allocations_in_play<P: Learnable>(start: P) -> u64 {
    let mut batch = batch(start, 2, 1_000);
    let mut storage = batch.storage();
    let mut policy = Dice::new(2);
    let mut actions = [0; 2];
    let play = || {
        for _ in 0..3_000 {
            choose(&batch, &mut policy, &mut actions);
            batch.step(&actions, &mut storage.buffers()).unwrap();
        }
    };
    allocation_counter::measure(play).count_total
}

#[test]
fn stepping_does_not_allocate() {
    let counts = [
        allocations_in_play(backgammon_rules::Position::variant("cubeless").unwrap()),
        allocations_in_play(checkers_rules::Position::default()),
        allocations_in_play(chess_rules::Position::default()),
        allocations_in_play(draughts_rules::Position::default()),
        allocations_in_play(halma_rules::Position::default()),
        allocations_in_play(ludo_rules::Position::default()),
        allocations_in_play(TicTacToe::default()),
    ];
    assert_eq!(counts, [0; 7]);
}
