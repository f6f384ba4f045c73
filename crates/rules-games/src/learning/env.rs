//! One environment of any game.

use std::fmt::Debug;

use rules_core::{Hosted, Player, Random};
use rules_learn::{Batch, Encoder, Env, Step};
use serde::Serialize;

use super::sealed::Sealed;
use super::{AnyBatch, bad_checkpoint, batch};
use crate::{AnyPosition, Error};

/// An [`Env`] of any game. A method does what `Env`'s method of that name does.
///
/// ```
/// use rules_games::Games;
/// use rules_games::rules_core::{Dice, Player, Start};
///
/// let mut dice = Dice::new(1);
/// let start = Games::all().position(&Start::new("ludo"), &mut dice)?;
/// let mut env = start.env(dice.stream(1), 5_000)?;
/// let mut mask = vec![false; start.action_count()?];
/// while let Some(action) = env.random_action(&mut dice) {
///     env.mask(&mut mask)?;
///     assert!(mask[usize::from(action)]);
///     env.step(action)?;
/// }
/// assert_ne!(env.reward(Player::FIRST), 0.0);
/// assert_eq!(start.resume_env(&env.checkpoint()?)?.position(), env.position());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[allow(clippy::missing_errors_doc, reason = "`Env` has them")]
pub trait AnyEnv: Debug + Send + Sync + Sealed {
    /// Who acts next.
    fn player(&self) -> Player;
    /// The text of the position before the move that is being made.
    fn position(&self) -> String;
    /// Writes what the player to act sees.
    fn observe(&self, out: &mut [f32]) -> Result<(), Error>;
    /// Writes which actions are legal.
    fn mask(&self, out: &mut [bool]) -> Result<(), Error>;
    /// The legal actions, of which there are none once the game is over.
    fn legal_actions(&self) -> &[u16];
    /// A legal action in the game's notation.
    fn action_text(&self, action: u16) -> Option<String>;
    /// A legal action chosen at random, or `None` once the game is over.
    fn random_action(&self, random: &mut dyn Random) -> Option<u16>;
    /// Takes an action.
    fn step(&mut self, action: u16) -> Result<Step, Error>;
    /// What a player got, or 0 before the end.
    fn reward(&self, player: Player) -> f32;
    /// Starts a new game.
    fn reset(&mut self);
    /// A copy with new dice.
    fn fork(&self, random: &mut dyn Random) -> Box<dyn AnyEnv>;
    /// JSON for [`AnyPosition::resume_env`].
    fn checkpoint(&self) -> Result<String, Error>;
    /// So many tables like this one. Each game starts from one of `starts`, if there are any.
    fn batch(&self, tables: usize, starts: &[AnyPosition]) -> Result<Box<dyn AnyBatch>, Error>;
}

impl<P: Hosted, E: Encoder<P>> Sealed for Env<P, E> {}

impl<P: Hosted + Serialize, E: Encoder<P> + 'static> AnyEnv for Env<P, E> {
    fn player(&self) -> Player {
        self.player()
    }

    fn position(&self) -> String {
        self.position().to_string()
    }

    fn observe(&self, out: &mut [f32]) -> Result<(), Error> {
        Ok(self.observe(out)?)
    }

    fn mask(&self, out: &mut [bool]) -> Result<(), Error> {
        Ok(self.mask(out)?)
    }

    fn legal_actions(&self) -> &[u16] {
        self.legal_actions()
    }

    fn action_text(&self, action: u16) -> Option<String> {
        self.action_text(action)
    }

    fn random_action(&self, random: &mut dyn Random) -> Option<u16> {
        self.random_action(random)
    }

    fn step(&mut self, action: u16) -> Result<Step, Error> {
        Ok(self.step(action)?)
    }

    fn reward(&self, player: Player) -> f32 {
        self.reward(player)
    }

    fn reset(&mut self) {
        self.reset();
    }

    fn fork(&self, random: &mut dyn Random) -> Box<dyn AnyEnv> {
        Box::new(self.fork(random))
    }

    fn checkpoint(&self) -> Result<String, Error> {
        serde_json::to_string(self).map_err(bad_checkpoint)
    }

    fn batch(&self, tables: usize, starts: &[AnyPosition]) -> Result<Box<dyn AnyBatch>, Error> {
        let batch = Batch::new(self, tables);
        if starts.is_empty() {
            return Ok(batch::erase(batch));
        }
        let starts: Option<Vec<P>> =
            starts.iter().map(|start| start.downcast_ref().cloned()).collect();
        Ok(batch::erase(batch.with_starts(starts.ok_or(Error::OtherGame)?)?))
    }
}
