//! Many games that are stepped together.

#[cfg(feature = "serde")]
mod checkpoint;

use alloc::vec;
use alloc::vec::Vec;

use rules_core::{GameState, Outcome, Random};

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
    /// What a new game starts from. If there are none, each table keeps its own start.
    starts: Vec<P>,
    widths: Widths,
    /// By table, the game that ended in the last step.
    ended: Vec<Option<Ended>>,
}

/// A game of a [`Batch`] that has ended. [`Batch::ended`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ended {
    /// Its result, or `None` if it was truncated.
    pub outcome: Option<Outcome<()>>,
    /// Its moves and rolls.
    pub plies: u64,
}

impl<P: GameState, E: Encoder<P>> Batch<P, E> {
    /// New games with the start and the settings of `model`. Table `i` rolls with
    /// [stream](rules_core::Dice::stream) `i` of its dice, however many tables there are.
    pub fn new(model: &Env<P, E>, tables: usize) -> Self {
        let envs = (0..tables as u64).map(|table| model.for_table(table)).collect();
        Self { envs, starts: Vec::new(), widths: widths_of(model), ended: vec![None; tables] }
    }

    /// This batch with new games, each of which starts from one of `starts`, chosen by its table's dice.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    /// use rules_learn::{Batch, Env};
    ///
    /// let model = Env::new(Position::default(), Dice::new(1), 500)?;
    /// let batch = Batch::new(&model, 64).with_starts((0..960).filter_map(Position::chess960))?;
    /// assert_ne!(batch.envs()[0].position(), batch.envs()[1].position());
    /// # Ok::<(), rules_learn::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a start is finished, or of another variant than the tables.
    pub fn with_starts(mut self, starts: impl IntoIterator<Item = P>) -> Result<Self, Error> {
        self.starts = starts.into_iter().collect();
        self.check_starts()?;
        for env in &mut self.envs {
            env.reset_to_one_of(&self.starts);
        }
        Ok(self)
    }

    fn check_starts(&self) -> Result<(), Error> {
        let Some(env) = self.envs.first() else { return Ok(()) };
        for start in &self.starts {
            if !env.encoder().suits(start) || start.player_count() != env.position().player_count()
            {
                return Err(Error::OtherVariant);
            }
            if start.outcome().is_some() || start.claimable_draw(1).is_some() {
                return Err(Error::FinishedStart);
            }
        }
        Ok(())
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
        let envs = self.envs.iter().map(|env| env.fork(random)).collect();
        Self { envs, starts: self.starts.clone(), widths: self.widths, ended: self.ended.clone() }
    }

    /// The tables.
    pub fn envs(&self) -> &[Env<P, E>] {
        &self.envs
    }

    /// For each table, the game that ended there in the last step.
    ///
    /// ```
    /// use rules_learn::{Batch, Env};
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut batch = Batch::new(&Env::new("XX./OO./...".parse::<Position>()?, Dice::new(1), 9)?, 2);
    /// batch.step(&[2, 8], &mut batch.storage().buffers())?;
    /// let plies: Vec<_> = batch.ended().iter().map(|game| game.map(|game| game.plies)).collect();
    /// assert_eq!(plies, [Some(1), None]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ended(&self) -> &[Option<Ended>] {
        &self.ended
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
        (0..self.envs.len()).try_for_each(|table| self.reset_table(table, buffers))
    }

    /// Begins a new game at one table, and fills its rows of the buffers.
    ///
    /// ```
    /// use rules_learn::{Batch, Env};
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut batch = Batch::new(&Env::new(Position::default(), Dice::new(1), 9)?, 2);
    /// let mut storage = batch.storage();
    /// batch.step(&[4, 4], &mut storage.buffers())?;
    /// batch.reset_table(1, &mut storage.buffers())?;
    /// assert_eq!(storage.players, [1, 0]);
    /// # Ok::<(), rules_learn::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such table, or a slice has the wrong length. Nothing has changed then.
    pub fn reset_table(&mut self, table: usize, buffers: &mut Buffers<'_>) -> Result<(), Error> {
        buffers.check(self.envs.len(), self.widths)?;
        let env = self.envs.get_mut(table).ok_or(Error::NoTable(table))?;
        env.reset_to_one_of(&self.starts);
        self.ended[table] = None;
        row(buffers.rewards, table, self.widths.players).fill(0.0);
        buffers.terminated[table] = false;
        buffers.truncated[table] = false;
        show(env, table, self.widths, buffers);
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
        self.tables().step(actions, buffers);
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
        self.tables().step_in_halves(actions, buffers);
        Ok(())
    }

    fn tables(&mut self) -> Tables<'_, P, E> {
        Tables {
            envs: &mut self.envs,
            ended: &mut self.ended,
            starts: &self.starts,
            widths: self.widths,
        }
    }

    fn check(&self, actions: &[u16], buffers: &Buffers<'_>) -> Result<(), Error> {
        check_len("actions", actions, self.envs.len())?;
        buffers.check(self.envs.len(), self.widths)?;
        for (table, (env, &action)) in self.envs.iter().zip(actions).enumerate() {
            // Without an early exit, this is vector code.
            if !env.legal_actions().iter().fold(false, |found, &legal| found | (legal == action)) {
                return Err(Error::IllegalActionAt { table, action });
            }
        }
        Ok(())
    }
}

pub(crate) fn widths_of<P: GameState, E: Encoder<P>>(env: &Env<P, E>) -> Widths {
    Widths {
        inputs: env.encoder().input_count(),
        actions: env.encoder().action_count(),
        players: env.position().player_count().into(),
    }
}

/// Some tables in a row, for one thread to step.
struct Tables<'a, P: GameState, E: Encoder<P>> {
    envs: &'a mut [Env<P, E>],
    ended: &'a mut [Option<Ended>],
    starts: &'a [P],
    widths: Widths,
}

impl<P: GameState, E: Encoder<P>> Tables<'_, P, E> {
    #[cfg(feature = "rayon")]
    fn step_in_halves(self, actions: &[u16], buffers: &mut Buffers<'_>) {
        /// Fewer tables than this take less time than handing them to another thread.
        const TABLES_PER_TASK: usize = 32;

        if self.envs.len() <= TABLES_PER_TASK {
            return self.step(actions, buffers);
        }
        let Self { envs, ended, starts, widths } = self;
        let middle = envs.len() / 2;
        let envs = envs.split_at_mut(middle);
        let ended = ended.split_at_mut(middle);
        let head = Tables { envs: envs.0, ended: ended.0, starts, widths };
        let tail = Tables { envs: envs.1, ended: ended.1, starts, widths };
        let mut buffers = buffers.split_at(middle, widths);
        rayon::join(
            || head.step_in_halves(&actions[..middle], &mut buffers.0),
            || tail.step_in_halves(&actions[middle..], &mut buffers.1),
        );
    }

    fn step(self, actions: &[u16], buffers: &mut Buffers<'_>) {
        let Self { envs, ended, starts, widths } = self;
        buffers.rewards.fill(0.0);
        for (table, (env, &action)) in envs.iter_mut().zip(actions).enumerate() {
            let step = env.step_legal(action);
            buffers.terminated[table] = step.terminated;
            buffers.truncated[table] = step.truncated;
            if step.terminated {
                let rewards = row(buffers.rewards, table, widths.players);
                rewards.copy_from_slice(&env.rewards()[..widths.players]);
            }
            if step.truncated
                && let Some((observations, players)) = &mut buffers.last
            {
                env.write_observation(row(observations, table, widths.inputs));
                players[table] = step.player.into();
            }
            ended[table] = None;
            if env.is_over() {
                let outcome = env.outcome().map(|outcome| outcome.map_reason(drop));
                ended[table] = Some(Ended { outcome, plies: env.plies() });
                env.reset_to_one_of(starts);
            }
            show(env, table, widths, buffers);
        }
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
pub(crate) fn row<T>(rows: &mut [T], table: usize, width: usize) -> &mut [T] {
    &mut rows[table * width..][..width]
}
