//! The flat slices that a batch fills.

use alloc::vec;
use alloc::vec::Vec;

use crate::Error;
use crate::error::check_len;

/// How many items one table has in the slices that have several.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Widths {
    pub(crate) inputs: usize,
    pub(crate) actions: usize,
    pub(crate) players: usize,
}

/// Slices of your own for a [`Batch`](crate::Batch) to fill, such as the memory of tensors. Each has
/// one row for each table. [`Storage`] describes them, and can allocate them for you.
///
/// ```
/// use rules_learn::{Batch, Buffers, Env};
/// use tictactoe_rules::prelude::*;
///
/// let mut batch = Batch::new(&Env::new(Position::default(), Dice::new(1), 9)?, 2);
/// let mut observations = [0.0; 2 * 18];
/// let mut masks = [false; 2 * 9];
/// let mut players = [0; 2];
/// let mut rewards = [0.0; 2 * 2];
/// let mut terminated = [false; 2];
/// let mut truncated = [false; 2];
/// let mut buffers = Buffers::new(
///     &mut observations,
///     &mut masks,
///     &mut players,
///     &mut rewards,
///     &mut terminated,
///     &mut truncated,
/// );
/// batch.step(&[0, 4], &mut buffers)?;
/// assert_eq!(players, [1, 1]);
/// # Ok::<(), rules_learn::Error>(())
/// ```
#[derive(Debug)]
pub struct Buffers<'a> {
    pub(crate) observations: &'a mut [f32],
    pub(crate) masks: &'a mut [bool],
    pub(crate) players: &'a mut [u8],
    pub(crate) rewards: &'a mut [f32],
    pub(crate) terminated: &'a mut [bool],
    pub(crate) truncated: &'a mut [bool],
    /// The last observations of games that were cut off, and whose view each takes.
    pub(crate) last: Option<(&'a mut [f32], &'a mut [u8])>,
}

impl<'a> Buffers<'a> {
    /// The slices that every step fills. The batch checks their lengths.
    pub fn new(
        observations: &'a mut [f32],
        masks: &'a mut [bool],
        players: &'a mut [u8],
        rewards: &'a mut [f32],
        terminated: &'a mut [bool],
        truncated: &'a mut [bool],
    ) -> Self {
        Self { observations, masks, players, rewards, terminated, truncated, last: None }
    }

    /// Adds slices for the [last observations](Storage::last_observations) of truncated games.
    #[must_use]
    pub fn with_last(self, observations: &'a mut [f32], players: &'a mut [u8]) -> Self {
        Self { last: Some((observations, players)), ..self }
    }

    pub(crate) fn check(&self, tables: usize, widths: Widths) -> Result<(), Error> {
        check_len("observations", self.observations, tables * widths.inputs)?;
        check_len("masks", self.masks, tables * widths.actions)?;
        check_len("players", self.players, tables)?;
        check_len("rewards", self.rewards, tables * widths.players)?;
        check_len("terminated flags", self.terminated, tables)?;
        check_len("truncated flags", self.truncated, tables)?;
        if let Some((observations, players)) = &self.last {
            check_len("last observations", observations, tables * widths.inputs)?;
            check_len("last players", players, tables)?;
        }
        Ok(())
    }

    /// The rows before `table`, and the rest.
    #[cfg(feature = "rayon")]
    pub(crate) fn split_at(&mut self, table: usize, widths: Widths) -> (Buffers<'_>, Buffers<'_>) {
        let observations = self.observations.split_at_mut(table * widths.inputs);
        let masks = self.masks.split_at_mut(table * widths.actions);
        let players = self.players.split_at_mut(table);
        let rewards = self.rewards.split_at_mut(table * widths.players);
        let terminated = self.terminated.split_at_mut(table);
        let truncated = self.truncated.split_at_mut(table);
        let mut head =
            Buffers::new(observations.0, masks.0, players.0, rewards.0, terminated.0, truncated.0);
        let mut tail =
            Buffers::new(observations.1, masks.1, players.1, rewards.1, terminated.1, truncated.1);
        if let Some((observations, players)) = &mut self.last {
            let observations = observations.split_at_mut(table * widths.inputs);
            let players = players.split_at_mut(table);
            head.last = Some((observations.0, players.0));
            tail.last = Some((observations.1, players.1));
        }
        (head, tail)
    }
}

/// [`Buffers`] that own their memory, from [`Batch::storage`](crate::Batch::storage). Each vector has
/// one row for each table.
///
/// ```
/// use rules_learn::{Batch, Env};
/// use tictactoe_rules::prelude::*;
///
/// let batch = Batch::new(&Env::new(Position::default(), Dice::new(1), 9)?, 4);
/// let storage = batch.storage();
/// assert_eq!(storage.observations.len(), 4 * 18);
/// assert_eq!(storage.rewards.len(), 4 * 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Storage {
    /// What the player who acts next sees. After a game has ended, it is of the next game.
    pub observations: Vec<f32>,
    /// For each action, whether the player who acts next may take it.
    pub masks: Vec<bool>,
    /// The index of the player who acts next.
    pub players: Vec<u8>,
    /// For each player, the reward of the game that this step ended, and otherwise 0.
    pub rewards: Vec<f32>,
    /// Whether the rules ended a game at this step.
    pub terminated: Vec<bool>,
    /// Whether this step took a game to the limit of plies.
    pub truncated: Vec<bool>,
    /// The observation at which a game was cut off. A row is written only when it is `truncated`.
    pub last_observations: Vec<f32>,
    /// The index of the player whose view the last observation takes.
    pub last_players: Vec<u8>,
}

impl Storage {
    pub(crate) fn new(tables: usize, widths: Widths) -> Self {
        Self {
            observations: vec![0.0; tables * widths.inputs],
            masks: vec![false; tables * widths.actions],
            players: vec![0; tables],
            rewards: vec![0.0; tables * widths.players],
            terminated: vec![false; tables],
            truncated: vec![false; tables],
            last_observations: vec![0.0; tables * widths.inputs],
            last_players: vec![0; tables],
        }
    }

    /// Lends the vectors to a batch.
    pub fn buffers(&mut self) -> Buffers<'_> {
        Buffers::new(
            &mut self.observations,
            &mut self.masks,
            &mut self.players,
            &mut self.rewards,
            &mut self.terminated,
            &mut self.truncated,
        )
        .with_last(&mut self.last_observations, &mut self.last_players)
    }
}
