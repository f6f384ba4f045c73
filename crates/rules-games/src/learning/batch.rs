//! A batch of any game, with its search.

use std::fmt::Debug;

use rules_core::{Dice, Hosted, Random};
use rules_learn::{Batch, Buffers, Choices, Encoder, Ended, Plan, Search, Storage};
use serde::Serialize;

use super::sealed::Sealed;
use super::{AnyEnv, bad_checkpoint};
use crate::Error;

/// A [`Batch`] of any game, and a [`Search`] of its tables. A method does what theirs of that name does.
///
/// ```
/// use rules_games::Games;
/// use rules_games::rules_core::{Dice, Start};
/// use rules_games::rules_learn::Plan;
///
/// let mut dice = Dice::new(1);
/// let start = Games::all().position(&Start::new("tictactoe"), &mut dice)?;
/// let mut batch = start.env(dice.stream(1), 9)?.batch(4, &[])?;
/// let mut storage = batch.storage();
///
/// batch.begin_search(Plan::gumbel(8), &mut dice)?;
/// while let count @ 1.. = batch.leaves(&mut storage.observations, &mut storage.masks)? {
///     batch.judge(&vec![1.0; count * 9], &vec![0.0; count])?;
/// }
/// let actions = batch.choices()?.actions;
/// batch.step(&actions, &mut storage.buffers())?;
///
/// let resumed = start.resume_batch(&batch.checkpoint()?)?;
/// assert_eq!(resumed.env(3).unwrap().legal_actions().len(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[allow(clippy::missing_errors_doc, reason = "`Batch` and `Search` have them")]
pub trait AnyBatch: Debug + Send + Sync + Sealed {
    /// One table.
    fn env(&self, table: usize) -> Option<&dyn AnyEnv>;
    /// Allocates buffers of the right lengths.
    fn storage(&self) -> Storage;
    /// Begins a new game at one table, and fills its rows.
    fn reset_table(&mut self, table: usize, buffers: &mut Buffers<'_>) -> Result<(), Error>;
    /// Begins a new game at every table, and fills the buffers.
    fn reset(&mut self, buffers: &mut Buffers<'_>) -> Result<(), Error>;
    /// Fills the observations, masks and players for the games as they stand.
    fn observe(&self, buffers: &mut Buffers<'_>) -> Result<(), Error>;
    /// A legal action for each table, chosen at random.
    fn random_actions(&self, dice: &mut Dice) -> Vec<u16>;
    /// Takes one action at each table, and fills the buffers.
    fn step(&mut self, actions: &[u16], buffers: &mut Buffers<'_>) -> Result<(), Error>;
    /// For each table, the game that ended there in the last step.
    fn ended(&self) -> &[Option<Ended>];
    /// A copy of the tables with new dice.
    fn fork(&self, random: &mut dyn Random) -> Box<dyn AnyBatch>;
    /// JSON for [`AnyPosition::resume_batch`](crate::AnyPosition::resume_batch). It has no search trees.
    fn checkpoint(&self) -> Result<String, Error>;
    /// Starts a search at every table. The first search takes its seed from `random`.
    fn begin_search(&mut self, plan: Plan, random: &mut dyn Random) -> Result<(), Error>;
    /// Writes a row for each leaf that needs judging, and returns their number.
    fn leaves(&mut self, observations: &mut [f32], masks: &mut [bool]) -> Result<usize, Error>;
    /// Takes the network's answer for the leaves.
    fn judge(&mut self, priors: &[f32], values: &[f32]) -> Result<(), Error>;
    /// The result of the search.
    fn choices(&mut self) -> Result<Choices, Error>;
}

#[derive(Debug)]
struct Searched<P: Hosted, E: Encoder<P>> {
    batch: Batch<P, E>,
    search: Option<Search<P, E>>,
}

pub(super) fn erase<P: Hosted + Serialize, E: Encoder<P> + 'static>(
    batch: Batch<P, E>,
) -> Box<dyn AnyBatch> {
    Box::new(Searched { batch, search: None })
}

impl<P: Hosted, E: Encoder<P>> Searched<P, E> {
    fn search(&mut self) -> Result<&mut Search<P, E>, rules_learn::Error> {
        self.search.as_mut().ok_or(rules_learn::Error::Unfinished)
    }
}

impl<P: Hosted, E: Encoder<P>> Sealed for Searched<P, E> {}

impl<P: Hosted + Serialize, E: Encoder<P> + 'static> AnyBatch for Searched<P, E> {
    fn env(&self, table: usize) -> Option<&dyn AnyEnv> {
        Some(self.batch.envs().get(table)?)
    }

    fn storage(&self) -> Storage {
        self.batch.storage()
    }

    fn reset_table(&mut self, table: usize, buffers: &mut Buffers<'_>) -> Result<(), Error> {
        Ok(self.batch.reset_table(table, buffers)?)
    }

    fn reset(&mut self, buffers: &mut Buffers<'_>) -> Result<(), Error> {
        Ok(self.batch.reset(buffers)?)
    }

    fn observe(&self, buffers: &mut Buffers<'_>) -> Result<(), Error> {
        Ok(self.batch.observe(buffers)?)
    }

    fn random_actions(&self, dice: &mut Dice) -> Vec<u16> {
        self.batch.envs().iter().map(|env| env.random_action(dice).unwrap_or_default()).collect()
    }

    fn step(&mut self, actions: &[u16], buffers: &mut Buffers<'_>) -> Result<(), Error> {
        Ok(self.batch.step(actions, buffers)?)
    }

    fn ended(&self) -> &[Option<Ended>] {
        self.batch.ended()
    }

    fn fork(&self, random: &mut dyn Random) -> Box<dyn AnyBatch> {
        erase(self.batch.fork(random))
    }

    fn checkpoint(&self) -> Result<String, Error> {
        serde_json::to_string(&self.batch).map_err(bad_checkpoint)
    }

    fn begin_search(&mut self, plan: Plan, random: &mut dyn Random) -> Result<(), Error> {
        let search = self.search.get_or_insert_with(|| Search::new(Dice::from_random(random)));
        Ok(search.begin(self.batch.envs(), plan)?)
    }

    fn leaves(&mut self, observations: &mut [f32], masks: &mut [bool]) -> Result<usize, Error> {
        Ok(self.search()?.leaves(observations, masks)?)
    }

    fn judge(&mut self, priors: &[f32], values: &[f32]) -> Result<(), Error> {
        Ok(self.search()?.judge(priors, values)?)
    }

    fn choices(&mut self) -> Result<Choices, Error> {
        Ok(self.search()?.choices()?)
    }
}
