//! The batched search, and what a training loop needs beside it.

use rules_core::prelude::*;
use rules_learn::{Batch, Choices, Encoder, Env, Error, Learnable, Plan, Samples, Search};
use tictactoe_rules::Position as TicTacToe;

fn env<P: Learnable>(start: P) -> Env<P> {
    Env::new(start, Dice::new(1), 5_000).unwrap()
}

/// Searches with a network that knows nothing, and also returns the observations that it was shown.
fn blindly<P: Learnable>(
    search: &mut Search<P>,
    envs: &[Env<P>],
    plan: Plan,
) -> (Choices, Vec<Vec<f32>>) {
    let inputs = envs[0].encoder().input_count();
    let actions = envs[0].encoder().action_count();
    let mut observations = vec![0.0; envs.len() * inputs];
    let mut masks = vec![false; envs.len() * actions];
    let mut seen = Vec::new();
    search.begin(envs, plan).unwrap();
    while let count @ 1.. = search.leaves(&mut observations, &mut masks).unwrap() {
        seen.extend(observations.chunks(inputs).take(count).map(<[f32]>::to_vec));
        search.judge(&vec![1.0; count * actions], &vec![0.0; count]).unwrap();
    }
    (search.choices().unwrap(), seen)
}

fn choices<P: Learnable>(env: Env<P>, plan: Plan) -> Choices {
    blindly(&mut Search::new(Dice::new(2)), &[env], plan).0
}

#[test]
fn both_selections_block_a_line_and_find_a_mate() {
    for plan in [Plan::puct(300), Plan::gumbel(300)] {
        assert_eq!(choices(env("XX./.O./...".parse::<TicTacToe>().unwrap()), plan).actions, [2]);
        let mate: chess_rules::Position = "7k/8/6K1/8/8/8/p7/5R2 w - - 0 1".parse().unwrap();
        let found = choices(env(mate), plan);
        assert_eq!(env(mate).action_text(found.actions[0]).unwrap(), "Rf8#");
        assert!((found.policies.iter().sum::<f32>() - 1.0).abs() < 1e-4);
    }
}

#[test]
fn rolls_are_weighed_by_their_odds() {
    // X bears off all but one checker. O then bears off from the six point in 27 rolls of 36.
    let start: backgammon_rules::Position =
        "XGID=-C-----------------a------:0:0:1:21:0:0:0:1:10".parse().unwrap();
    let value = choices(env(start), Plan::puct(4_000)).values[0];
    assert!((value + 0.5).abs() < 0.06, "{value}");
}

#[test]
fn a_value_for_each_player_starts_from_the_one_who_acts() {
    let envs = [env(ludo_rules::Position::default())];
    let encoder = envs[0].encoder();
    let mut observations = vec![0.0; encoder.input_count()];
    let mut masks = vec![false; encoder.action_count()];
    let priors = vec![1.0; masks.len()];
    let mut search = Search::new(Dice::new(2));
    search.begin(&envs, Plan::puct(1)).unwrap();
    assert_eq!(envs[0].legal_actions().len(), 1, "the first player must pass");
    for values in [[0.2, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.8]] {
        assert_eq!(search.leaves(&mut observations, &mut masks), Ok(1));
        search.judge(&priors, &values).unwrap();
    }
    assert_eq!(search.leaves(&mut observations, &mut masks), Ok(0));
    assert_eq!(search.choices().unwrap().values, [0.8]);
}

#[test]
fn the_root_looks_as_it_does_to_the_environment_with_its_repetitions() {
    let mut envs = [env(chess_rules::Position::default())];
    for text in ["Nf3", "Nf6", "Ng1", "Ng8"] {
        let position = *envs[0].position();
        let actions = position.encoder().actions_for(&position, position.parse_move(text).unwrap());
        envs[0].step(actions.unwrap()[0]).unwrap();
    }
    let mut expected = vec![0.0; 20 * 64];
    envs[0].observe(&mut expected).unwrap();
    assert_eq!(expected[18 * 64], 1.0);
    assert_eq!(blindly(&mut Search::new(Dice::new(2)), &envs, Plan::puct(1)).1[0], expected);
}

#[test]
fn a_kept_tree_is_not_judged_again() {
    for (plan, is_judged_again) in [(Plan::puct(50), false), (Plan::puct(50).without_reuse(), true)]
    {
        let mut envs = [env(checkers_rules::Position::default())];
        let mut search = Search::new(Dice::new(2));
        let (first, _) = blindly(&mut search, &envs, plan);
        envs[0].step(first.actions[0]).unwrap();
        let mut root = vec![0.0; envs[0].encoder().input_count()];
        envs[0].observe(&mut root).unwrap();
        assert_eq!(blindly(&mut search, &envs, plan).1.contains(&root), is_judged_again);
    }
}

#[test]
fn noise_and_temperature_vary_the_games() {
    let batch = Batch::new(&env(TicTacToe::default()), 32);
    let kinds = |plan| {
        let mut actions = blindly(&mut Search::new(Dice::new(2)), batch.envs(), plan).0.actions;
        actions.sort_unstable();
        actions.dedup();
        actions.len()
    };
    assert_eq!(kinds(Plan::puct(20)), 1);
    assert!(kinds(Plan::puct(20).with_noise(0.3, 0.5)) > 4);
    assert!(kinds(Plan::puct(20).with_temperature(1.0)) > 4);
    assert!(kinds(Plan::gumbel(4).with_temperature(1.0)) > 4);
}

#[test]
fn a_bad_answer_is_refused_and_can_be_given_again() {
    let envs = [env(TicTacToe::default())];
    let mut search = Search::new(Dice::new(2));
    assert!(matches!(search.begin(&envs, Plan::puct(0)), Err(Error::Plan(_))));
    search.begin(&envs, Plan::puct(1)).unwrap();
    search.leaves(&mut [0.0; 18], &mut [false; 9]).unwrap();
    assert_eq!(search.choices(), Err(Error::Unfinished));
    assert!(matches!(search.judge(&[-1.0; 9], &[0.0]), Err(Error::Judgement { leaf: 0, .. })));
    assert!(matches!(search.judge(&[1.0; 9], &[f32::NAN]), Err(Error::Judgement { .. })));
    assert!(search.judge(&[1.0; 8], &[0.0]).is_err());
    search.judge(&[0.0; 9], &[0.0]).unwrap();
}

#[test]
fn a_batch_with_many_starts_resumes_exactly() {
    let model = Env::new(chess_rules::Position::default(), Dice::new(1), 6).unwrap();
    let starts = (0..960).filter_map(chess_rules::Position::chess960);
    let mut batch = Batch::new(&model, 4).with_starts(starts).unwrap();
    let mut resumed: Batch<chess_rules::Position> =
        serde_json::from_value(serde_json::to_value(&batch).unwrap()).unwrap();
    let mut storages = [batch.storage(), batch.storage()];
    let first_start = *batch.envs()[0].position();
    for _ in 0..18 {
        let actions: Vec<u16> = batch.envs().iter().map(|env| env.legal_actions()[0]).collect();
        batch.step(&actions, &mut storages[0].buffers()).unwrap();
        resumed.step(&actions, &mut storages[1].buffers()).unwrap();
        assert_eq!(storages[0], storages[1]);
    }
    assert_eq!(batch.envs()[0].plies(), 0);
    assert_ne!(*batch.envs()[0].position(), first_start);
}

#[test]
fn the_samples_of_a_game_are_what_an_environment_shows() {
    let start = checkers_rules::Position::default();
    let mut game = Game::new(start);
    let mut dice = Dice::new(3);
    while !game.is_over() {
        game.play(game.position().random_move(&mut dice, &mut Default::default()).unwrap())
            .unwrap();
    }
    let mut samples = Samples::default();
    samples.add(&start.encoder(), &game).unwrap();
    assert!(samples.actions.len() > game.plies(), "some move has several jumps");

    let mut env = env(start);
    let mut seen = vec![0.0; env.encoder().input_count()];
    let rows = samples.observations.chunks(seen.len()).zip(&samples.actions).zip(&samples.results);
    for ((observation, &action), &result) in rows {
        env.observe(&mut seen).unwrap();
        assert_eq!(observation, seen);
        assert_eq!(result, game.outcome().unwrap().reward(env.player()));
        env.step(action).unwrap();
    }
}
