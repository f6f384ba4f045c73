//! Learns tic-tac-toe as AlphaZero does, by searching many games at once, and then checks what it has
//! learnt against the solver. A table stands in for the network.

use std::collections::HashMap;
use std::error::Error;

use rules_learn::{Batch, Encoder, Env, Learnable, Plan, Search};
use rules_search::Solver;
use tictactoe_rules::prelude::*;

const TABLES: usize = 256;
const STEPS: usize = 2_000;
const INPUTS: usize = 18;
const ACTIONS: usize = 9;
const LEARNING_RATE: f32 = 0.2;

#[derive(Clone, Copy)]
struct Judgement {
    policy: [f32; ACTIONS],
    value: f32,
}

const UNKNOWN: Judgement = Judgement { policy: [1.0 / 9.0; ACTIONS], value: 0.0 };

/// A judgement for each observation.
#[derive(Default)]
struct Network(HashMap<u32, Judgement>);

fn bits(observation: &[f32]) -> u32 {
    observation.iter().fold(0, |bits, &input| 2 * bits + input as u32)
}

impl Network {
    fn judge(&self, observation: &[f32]) -> Judgement {
        self.0.get(&bits(observation)).copied().unwrap_or(UNKNOWN)
    }

    fn train(&mut self, observation: &[f32], policy: &[f32], value: f32) {
        let judgement = self.0.entry(bits(observation)).or_insert(UNKNOWN);
        for (prior, target) in judgement.policy.iter_mut().zip(policy) {
            *prior += LEARNING_RATE * (target - *prior);
        }
        judgement.value += LEARNING_RATE * (value - judgement.value);
    }
}

fn self_play(network: &mut Network, starts: &[Position]) -> Result<(), rules_learn::Error> {
    let model = Env::new(Position::default(), Dice::new(1), 9)?;
    let mut batch = Batch::new(&model, TABLES).with_starts(starts.iter().copied())?;
    let mut search = Search::new(Dice::new(2));
    let mut tables = batch.storage();
    let mut leaves = batch.storage();
    batch.observe(&mut tables.buffers())?;
    for _ in 0..STEPS {
        search.begin(batch.envs(), Plan::gumbel(32).with_temperature(1.0))?;
        while let count @ 1.. = search.leaves(&mut leaves.observations, &mut leaves.masks)? {
            let rows = leaves.observations.chunks(INPUTS).take(count);
            let judgements: Vec<Judgement> = rows.map(|row| network.judge(row)).collect();
            let priors: Vec<f32> = judgements.iter().flat_map(|it| it.policy).collect();
            let values: Vec<f32> = judgements.iter().map(|it| it.value).collect();
            search.judge(&priors, &values)?;
        }
        let choices = search.choices()?;
        let targets = choices.policies.chunks(ACTIONS).zip(&choices.values);
        for (observation, (policy, &value)) in tables.observations.chunks(INPUTS).zip(targets) {
            network.train(observation, policy, value);
        }
        batch.step(&choices.actions, &mut tables.buffers())?;
    }
    Ok(())
}

/// In how many positions the network's first choice, with no search, gives away a win or a draw.
fn mistakes(network: &Network, positions: &[Position]) -> Result<usize, Box<dyn Error>> {
    let mut solver = Solver::new();
    let mut count = 0;
    for position in positions {
        let mut observation = [0.0; INPUTS];
        position.encoder().observe(position, 1, &mut observation);
        let policy = network.judge(&observation).policy;
        let prior = |mv: &Move| policy[mv.cell().index()];
        let chosen =
            position.legal_moves().into_iter().max_by(|a, b| prior(a).total_cmp(&prior(b)));
        let result = solver.solve(&position.play(chosen.ok_or("there is no move")?)?)?.value;
        let best = solver.solve(position)?.best_moves[0];
        count += usize::from(result != solver.solve(&position.play(best)?)?.value);
    }
    Ok(count)
}

fn unfinished_positions() -> Vec<Position> {
    let mut positions = vec![Position::default()];
    let mut next = 0;
    while let Some(&position) = positions.get(next) {
        for after in position.legal_moves().into_iter().map(|mv| position.play_unchecked(mv)) {
            if after.outcome().is_none() && !positions.contains(&after) {
                positions.push(after);
            }
        }
        next += 1;
    }
    positions
}

fn main() -> Result<(), Box<dyn Error>> {
    let positions = unfinished_positions();
    let mut network = Network::default();
    println!(
        "at first it errs in {} of {} positions",
        mistakes(&network, &positions)?,
        positions.len()
    );
    self_play(&mut network, &positions)?;
    println!("after self-play it errs in {}", mistakes(&network, &positions)?);
    Ok(())
}
