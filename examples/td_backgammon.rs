//! Learns backgammon by self-play with temporal differences, TD(λ), as TD-Gammon did but with a single
//! neuron. It then has to beat random play nine times in ten.
//!
//! A value learner compares the positions after whole moves, so it needs only the encoder's observations.

use std::error::Error;

use backgammon_rules::prelude::*;
use rules_learn::encoders::BackgammonEncoder;
use rules_learn::{Encoder, Learnable};
use rules_search::{Arena, RandomBot};

const TRAINING_GAMES: u32 = 3_000;
const TEST_GAMES: u32 = 200;
const LEARNING_RATE: f32 = 0.1;
/// How much a target trusts the rest of the game, as against the next prediction.
const LAMBDA: f32 = 0.8;

struct Model {
    encoder: BackgammonEncoder,
    weights: Vec<f32>,
    /// The observation of the position that was judged last.
    inputs: Vec<f32>,
}

impl Model {
    /// The probability that the side on roll wins.
    fn predict(&mut self, position: &Position) -> f32 {
        self.inputs.fill(0.0);
        self.encoder.observe(&self.encoder.draft(position), 1, &mut self.inputs);
        let sum: f32 = self.inputs.iter().zip(&self.weights).map(|(x, weight)| x * weight).sum();
        1.0 / (1.0 + (-sum).exp())
    }

    /// The best move with the dice shown, and the probability of winning after it.
    fn best(&mut self, position: &Position) -> Option<(Move, f32)> {
        let judged = position.legal_moves().into_iter().map(|mv| {
            let next = position.play_unchecked(mv);
            let has_won = next.outcome().is_some();
            (mv, if has_won { 1.0 } else { 1.0 - self.predict(&next) })
        });
        judged.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Moves the prediction for `position` towards `target`.
    fn train(&mut self, position: &Position, target: f32) {
        let error = target - self.predict(position);
        for (weight, input) in self.weights.iter_mut().zip(&self.inputs) {
            *weight += LEARNING_RATE * error * input;
        }
    }

    fn play_itself(&mut self, mut position: Position, dice: &mut Dice) {
        let mut scratch = Default::default();
        let mut turns = Vec::new();
        while let Some(roll) = position.random_move(dice, &mut scratch) {
            let rolled = position.play_unchecked(roll);
            let Some((mv, value)) = self.best(&rolled) else { break };
            if !position.is_opening_roll() {
                turns.push((position, value));
            }
            position = rolled.play_unchecked(mv);
        }

        // Backwards from the winning turn. The sides alternate, so each target is turned round.
        let mut later = 1.0;
        for (position, value) in turns.into_iter().rev() {
            let target = (1.0 - LAMBDA) * value + LAMBDA * later;
            self.train(&position, target);
            later = 1.0 - target;
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let start = Position::new(Rules::default().with_cube(false));
    let encoder = start.encoder();
    let zeros = vec![0.0; encoder.input_count()];
    let mut model = Model { encoder, weights: zeros.clone(), inputs: zeros };
    let mut dice = Dice::new(1);
    for _ in 0..TRAINING_GAMES {
        model.play_itself(start, &mut dice);
    }

    let mut learner = |game: &Game<Position>, _: &mut Dice| Some(model.best(game.position())?.0);
    let score = Arena::new(start, 2).play(TEST_GAMES, &mut learner, &mut RandomBot)?;
    println!("after {TRAINING_GAMES} games against itself, it scores {score} against random play");
    assert!(score.mean() >= 0.9);
    Ok(())
}
