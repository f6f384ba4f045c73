//! Recorded games as training data.

use alloc::vec::Vec;

use rules_core::{Game, GameState};

use crate::{Encoder, Error};

/// One row for each action of some recorded games.
///
/// ```
/// use rules_learn::{Learnable, Samples};
/// use tictactoe_rules::prelude::*;
///
/// let mut game = Game::new("XX./OO./...".parse::<Position>()?);
/// game.play(game.position().parse_move("c3")?)?;
///
/// let mut samples = Samples::default();
/// samples.add(&game.start().encoder(), &game)?;
/// assert_eq!((samples.observations.len(), &samples.actions[..]), (18, &[2][..]));
/// assert_eq!(samples.results, [1.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Samples {
    /// What an [`Env`](crate::Env) would have shown before the action.
    pub observations: Vec<f32>,
    /// The action.
    pub actions: Vec<u16>,
    /// The reward that its player got in the end, or NaN if the game has no result.
    pub results: Vec<f32>,
}

impl Samples {
    /// Adds the actions of a game.
    ///
    /// # Errors
    ///
    /// If the game is of another variant than the encoder. Nothing is added then.
    pub fn add<P: GameState>(
        &mut self,
        encoder: &impl Encoder<P>,
        game: &Game<P>,
    ) -> Result<(), Error> {
        if !encoder.suits(game.start()) {
            return Err(Error::OtherVariant);
        }
        let choices = game.moves().filter(|(position, _)| !position.turn().is_roll());
        let actions = choices.map(|(position, mv)| encoder.actions_for(position, mv));
        let mut actions =
            actions.collect::<Option<Vec<_>>>().ok_or(Error::OtherVariant)?.into_iter();
        let outcome = game.outcome();
        let mut keys = Vec::new();
        for (position, _) in game.moves() {
            if encoder.ends_repetitions(position) {
                keys.clear();
            }
            keys.push(position.key());
            if position.turn().is_roll() {
                continue;
            }
            let repeats = keys.iter().filter(|&key| Some(key) == keys.last()).count() as u32;
            let occurrences = if crate::env::can_repeat(position) { repeats } else { 1 };
            let result = outcome.as_ref().map_or(f32::NAN, |outcome| {
                outcome.reward(position.turn().player()) * outcome.points().max(1) as f32
            });
            let mut draft = encoder.draft(position);
            for action in actions.next().unwrap_or_default() {
                let first = self.observations.len();
                self.observations.resize(first + encoder.input_count(), 0.0);
                encoder.observe(&draft, occurrences, &mut self.observations[first..]);
                self.actions.push(action);
                self.results.push(result);
                encoder.advance(&mut draft, action);
            }
        }
        Ok(())
    }
}
