//! Learns tic-tac-toe by self-play, with a table of action values (Q-learning), and then shows that no
//! opponent can beat what it has learnt.

use std::collections::HashMap;

use rules_learn::{Encoder, Env, Error};
use tictactoe_rules::prelude::*;

const GAMES: u32 = 20_000;

/// An observation, as the bits of its numbers.
type Seen = [u32; 18];

/// For each observation, what each action is worth to the mover.
#[derive(Default)]
struct Values(HashMap<Seen, [f32; 9]>);

fn seen(env: &Env<Position>) -> Result<Seen, Error> {
    let mut observation = [0.0; 18];
    env.observe(&mut observation)?;
    Ok(observation.map(f32::to_bits))
}

impl Values {
    /// The best action of an unfinished game, and its value.
    fn best(&self, env: &Env<Position>) -> Result<(u16, f32), Error> {
        let values = self.0.get(&seen(env)?).copied().unwrap_or_default();
        let valued =
            env.legal_actions().iter().map(|&action| (action, values[usize::from(action)]));
        valued.max_by(|a, b| a.1.total_cmp(&b.1)).ok_or(Error::GameOver)
    }

    fn learn(&mut self, mut env: Env<Position>) -> Result<(), Error> {
        let symmetries = env.encoder().symmetries();
        let mut dice = Dice::new(2);
        for _ in 0..GAMES {
            env.reset();
            while let Some(random) = env.random_action(&mut dice) {
                let explores = dice.below(4) != 0;
                let action = if explores { random } else { self.best(&env)?.0 };
                let before = seen(&env)?;
                let mover = env.player();
                let step = env.step(action)?;
                let value = if step.terminated { env.reward(mover) } else { -self.best(&env)?.1 };

                // One move teaches about all eight of its images.
                for symmetry in &symmetries {
                    let mut image = before;
                    symmetry.permute_inputs(&before, &mut image)?;
                    let action = symmetry.actions()[usize::from(action)];
                    self.0.entry(image).or_default()[usize::from(action)] = value;
                }
            }
        }
        Ok(())
    }

    /// The learner's worst reward over every way in which the opponent can play.
    fn worst_reward(&self, env: &Env<Position>, learner: Player) -> Result<f32, Error> {
        if env.is_over() {
            return Ok(env.reward(learner));
        }
        let is_learner = env.player() == learner;
        let actions = if is_learner { &[self.best(env)?.0] } else { env.legal_actions() };
        let mut dice = Dice::new(3);
        let mut worst = f32::INFINITY;
        for &action in actions {
            let mut next = env.fork(&mut dice);
            next.step(action)?;
            worst = worst.min(self.worst_reward(&next, learner)?);
        }
        Ok(worst)
    }
}

fn main() -> Result<(), Error> {
    let env = Env::new(Position::default(), Dice::new(1), 9)?;
    let mut values = Values::default();
    assert!(values.worst_reward(&env, Player::SECOND)? < 0.0, "it starts out beatable");

    values.learn(env.fork(&mut Dice::new(4)))?;
    for learner in Player::all(2) {
        assert!(values.worst_reward(&env, learner)? >= 0.0, "{learner} can be beaten");
    }
    println!("after {GAMES} games and {} positions, it never loses", values.0.len());
    Ok(())
}
