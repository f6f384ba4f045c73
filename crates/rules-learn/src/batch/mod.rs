//! Many games that are stepped together.

#[cfg(feature = "serde")]
mod checkpoint;

use alloc::vec::Vec;

use rules_core::{GameState, Player, Random};

use crate::buffers::Widths;
use crate::error::check_len;
use crate::{Buffers, Encoder, Env, Error, Learnable, Storage};

/// Many tables of one game, which take one action each at every step. A game that ends is replaced
/// by a new one in the same step.
///
/// ```
/// use ludo_rules::prelude::*;
/// use rules_learn::{Batch, Env};
///
/// let mut batch = Batch::new(&Env::new(Position::default(), Dice::new(1), 5_000)?, 8);
/// let mut storage = batch.storage();
/// batch.reset(&mut storage.buffers())?;
///
/// let mut policy = Dice::new(2);
/// while !storage.terminated.contains(&true) {
///     let choose = |env: &Env<Position>| env.random_action(&mut policy);
///     let actions: Vec<u16> = batch.envs().iter().filter_map(choose).collect();
///     batch.step(&actions, &mut storage.buffers())?;
/// }
/// assert!(storage.rewards.contains(&1.0));
/// # Ok::<(), rules_learn::Error>(())
/// ```
#[derive(Debug)]
pub struct Batch<P: GameState, E: Encoder<P> = <P as Learnable>::Encoder> {
    envs: Vec<Env<P, E>>,
    widths: Widths,
}

impl<P: GameState, E: Encoder<P>> Batch<P, E> {
    /// New games with the start and the settings of `model`. Table `i` rolls with
    /// [stream](rules_core::Dice::stream) `i` of its dice, however many tables there are.
    pub fn new(model: &Env<P, E>, tables: usize) -> Self {
        let envs = (0..tables as u64).map(|table| model.for_table(table)).collect();
        Self { envs, widths: widths_of(model) }
    }

    /// A [fork](Env::fork) of every table, each with new dice of its own.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    /// use rules_learn::{Batch, Env};
    ///
    /// let batch = Batch::new(&Env::new(Position::default(), Dice::new(1), 5_000)?, 8);
    /// let rollouts = batch.fork(&mut Dice::new(2));
    /// assert_eq!(rollouts.envs()[7].position(), batch.envs()[7].position());
    /// # Ok::<(), rules_learn::Error>(())
    /// ```
    #[must_use]
    pub fn fork<R: Random + ?Sized>(&self, random: &mut R) -> Self {
        Self { envs: self.envs.iter().map(|env| env.fork(random)).collect(), widths: self.widths }
    }

    /// The tables.
    pub fn envs(&self) -> &[Env<P, E>] {
        &self.envs
    }

    /// Allocates buffers of the right lengths.
    pub fn storage(&self) -> Storage {
        Storage::new(self.envs.len(), self.widths)
    }

    /// Begins a new game at every table, and fills the buffers for the first step.
    ///
    /// ```
    /// use rules_learn::{Batch, Env};
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut batch = Batch::new(&Env::new(Position::default(), Dice::new(1), 9)?, 4);
    /// let mut storage = batch.storage();
    /// batch.reset(&mut storage.buffers())?;
    /// assert_eq!(storage.masks, [true; 4 * 9]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a slice has the wrong length. Nothing has changed then.
    pub fn reset(&mut self, buffers: &mut Buffers<'_>) -> Result<(), Error> {
        buffers.check(self.envs.len(), self.widths)?;
        buffers.rewards.fill(0.0);
        buffers.terminated.fill(false);
        buffers.truncated.fill(false);
        for (table, env) in self.envs.iter_mut().enumerate() {
            env.reset();
            show(env, table, self.widths, buffers);
        }
        Ok(())
    }

    /// Fills the observations, masks and players for the games as they stand, as after a fork or a
    /// checkpoint.
    ///
    /// ```
    /// use rules_learn::{Batch, Env};
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut batch = Batch::new(&Env::new(Position::default(), Dice::new(1), 9)?, 2);
    /// batch.step(&[4, 8], &mut batch.storage().buffers())?;
    ///
    /// let mut storage = batch.storage();
    /// batch.observe(&mut storage.buffers())?;
    /// assert_eq!(storage.players, [1, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a slice has the wrong length. Nothing has changed then.
    pub fn observe(&self, buffers: &mut Buffers<'_>) -> Result<(), Error> {
        buffers.check(self.envs.len(), self.widths)?;
        for (table, env) in self.envs.iter().enumerate() {
            show(env, table, self.widths, buffers);
        }
        Ok(())
    }

    /// Takes one action at each table, and fills the buffers.
    ///
    /// ```
    /// use rules_learn::{Batch, Env};
    /// use tictactoe_rules::prelude::*;
    ///
    /// let start: Position = "XX./OO./...".parse()?;
    /// let mut batch = Batch::new(&Env::new(start, Dice::new(1), 9)?, 2);
    /// let mut storage = batch.storage();
    ///
    /// // X wins at the first table, which then starts again.
    /// batch.step(&[2, 8], &mut storage.buffers())?;
    /// assert_eq!(storage.terminated, [true, false]);
    /// assert_eq!(storage.rewards, [1.0, -1.0, 0.0, 0.0]);
    /// assert_eq!(*batch.envs()[0].position(), start);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an action is not legal, or a slice has the wrong length. No table and no buffer has changed
    /// then.
    pub fn step(&mut self, actions: &[u16], buffers: &mut Buffers<'_>) -> Result<(), Error> {
        self.check(actions, buffers)?;
        step_tables(&mut self.envs, actions, self.widths, buffers);
        Ok(())
    }

    /// As [`step`](Self::step), on rayon's threads. The results are the same on any number of them.
    ///
    /// ```
    /// use rules_learn::{Batch, Env};
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut batch = Batch::new(&Env::new(Position::default(), Dice::new(1), 9)?, 100);
    /// let mut storage = batch.storage();
    /// batch.step_parallel(&[4; 100], &mut storage.buffers())?;
    /// assert_eq!(storage.players, [1; 100]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `step`.
    #[cfg(feature = "rayon")]
    pub fn step_parallel(
        &mut self,
        actions: &[u16],
        buffers: &mut Buffers<'_>,
    ) -> Result<(), Error> {
        self.check(actions, buffers)?;
        step_halves(&mut self.envs, actions, self.widths, buffers);
        Ok(())
    }

    fn check(&self, actions: &[u16], buffers: &Buffers<'_>) -> Result<(), Error> {
        check_len("actions", actions, self.envs.len())?;
        buffers.check(self.envs.len(), self.widths)?;
        for (table, (env, &action)) in self.envs.iter().zip(actions).enumerate() {
            if !env.legal_actions().contains(&action) {
                return Err(Error::IllegalActionAt { table, action });
            }
        }
        Ok(())
    }
}

fn widths_of<P: GameState, E: Encoder<P>>(env: &Env<P, E>) -> Widths {
    Widths {
        inputs: env.encoder().input_count(),
        actions: env.encoder().action_count(),
        players: env.position().player_count().into(),
    }
}

#[cfg(feature = "rayon")]
fn step_halves<P: GameState, E: Encoder<P>>(
    envs: &mut [Env<P, E>],
    actions: &[u16],
    widths: Widths,
    buffers: &mut Buffers<'_>,
) {
    /// Fewer tables than this take less time than handing them to another thread.
    const TABLES_PER_TASK: usize = 32;

    if envs.len() <= TABLES_PER_TASK {
        return step_tables(envs, actions, widths, buffers);
    }
    let middle = envs.len() / 2;
    let (head_envs, tail_envs) = envs.split_at_mut(middle);
    let (mut head, mut tail) = buffers.split_at(middle, widths);
    rayon::join(
        || step_halves(head_envs, &actions[..middle], widths, &mut head),
        || step_halves(tail_envs, &actions[middle..], widths, &mut tail),
    );
}

fn step_tables<P: GameState, E: Encoder<P>>(
    envs: &mut [Env<P, E>],
    actions: &[u16],
    widths: Widths,
    buffers: &mut Buffers<'_>,
) {
    buffers.rewards.fill(0.0);
    for (table, (env, &action)) in envs.iter_mut().zip(actions).enumerate() {
        let step = env.step_legal(action);
        buffers.terminated[table] = step.terminated;
        buffers.truncated[table] = step.truncated;
        if step.terminated {
            let rewards = row(buffers.rewards, table, widths.players);
            for (player, reward) in Player::all(widths.players as u8).zip(rewards) {
                *reward = env.reward(player);
            }
        }
        if step.truncated
            && let Some((observations, players)) = &mut buffers.last
        {
            env.write_observation(row(observations, table, widths.inputs));
            players[table] = step.player.into();
        }
        if env.is_over() {
            env.reset();
        }
        show(env, table, widths, buffers);
    }
}

#[inline]
fn show<P: GameState, E: Encoder<P>>(
    env: &Env<P, E>,
    table: usize,
    widths: Widths,
    buffers: &mut Buffers<'_>,
) {
    env.write_observation(row(buffers.observations, table, widths.inputs));
    env.write_mask(row(buffers.masks, table, widths.actions));
    buffers.players[table] = env.player().into();
}

#[inline]
fn row<T>(rows: &mut [T], table: usize, width: usize) -> &mut [T] {
    &mut rows[table * width..][..width]
}
