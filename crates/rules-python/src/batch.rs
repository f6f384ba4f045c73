//! The tables of a `VectorEnv`, which fill the arrays that it allocates.

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use rules_games::rules_core::Dice;
use rules_games::rules_learn::{Buffers, Plan};
use rules_games::{AnyBatch, Error};

use crate::convert::{self, Reduced, invalid, refusal};
use crate::env::{Env, action_number};
use crate::position::Position;

/// A table of chess takes about 20 kB.
const MAX_TABLES: usize = 1 << 16;

type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;
type Column<'py, T> = Bound<'py, PyArray1<T>>;

/// The fields of `board_rules.Step`.
#[derive(FromPyObject)]
struct Arrays<'py>(
    Array<'py, f32>,
    Array<'py, bool>,
    Array<'py, u8>,
    Array<'py, f32>,
    Array<'py, bool>,
    Array<'py, bool>,
);

/// The last observations of truncated games, and their players.
type Last<'py> = (Array<'py, f32>, Array<'py, u8>);

#[pyclass(module = "board_rules._native")]
pub(crate) struct Batch {
    batch: Box<dyn AnyBatch>,
    start: Position,
    /// For random actions, searches and copies. The tables have dice of their own.
    dice: Dice,
}

impl Batch {
    /// Lends the arrays to `work`, which runs without the GIL.
    fn fill(
        &mut self,
        arrays: &Arrays<'_>,
        last: &Last<'_>,
        work: impl FnOnce(&mut dyn AnyBatch, &mut Buffers<'_>) -> Result<(), Error> + Send,
    ) -> PyResult<()> {
        let mut observations = arrays.0.try_readwrite()?;
        let mut masks = arrays.1.try_readwrite()?;
        let mut players = arrays.2.try_readwrite()?;
        let mut rewards = arrays.3.try_readwrite()?;
        let mut terminated = arrays.4.try_readwrite()?;
        let mut truncated = arrays.5.try_readwrite()?;
        let mut last_observations = last.0.try_readwrite()?;
        let mut last_players = last.1.try_readwrite()?;
        let buffers = Buffers::new(
            rows(&mut observations)?,
            rows(&mut masks)?,
            rows(&mut players)?,
            rows(&mut rewards)?,
            rows(&mut terminated)?,
            rows(&mut truncated)?,
        );
        let mut buffers =
            buffers.with_last(rows(&mut last_observations)?, rows(&mut last_players)?);
        arrays.0.py().detach(|| work(&mut *self.batch, &mut buffers)).map_err(refusal)
    }
}

fn rows<'a, T: Element>(array: &'a mut numpy::PyReadwriteArrayDyn<'_, T>) -> PyResult<&'a mut [T]> {
    // An array in Fortran's order is a slice too, but its rows would be mixed up.
    if !numpy::PyUntypedArrayMethods::is_c_contiguous(array.as_untyped()) {
        return Err(invalid("the arrays must be C-contiguous"));
    }
    Ok(array.as_slice_mut()?)
}

#[pymethods]
impl Batch {
    #[new]
    fn new(model: &Env, tables: i64, starts: Vec<PyRef<'_, Position>>) -> PyResult<Self> {
        let Ok(tables @ 1..=MAX_TABLES) = usize::try_from(tables) else {
            return Err(invalid(format!("there can be 1 to {MAX_TABLES} tables, not {tables}")));
        };
        let starts: Vec<_> = starts.iter().map(|start| start.0.clone()).collect();
        let batch = model.env.batch(tables, &starts).map_err(refusal)?;
        Ok(Self { batch, start: model.start.clone(), dice: model.dice.clone() })
    }

    fn position(&self, table: usize) -> PyResult<Position> {
        let env = self.batch.env(table).ok_or_else(|| PyIndexError::new_err("no such table"))?;
        Position::parse(self.start.0.game(), &env.position())
    }

    fn observe(&mut self, arrays: Arrays<'_>, last: Last<'_>) -> PyResult<()> {
        self.fill(&arrays, &last, |batch, buffers| batch.observe(buffers))
    }

    fn reset(&mut self, table: Option<usize>, arrays: Arrays<'_>, last: Last<'_>) -> PyResult<()> {
        self.fill(&arrays, &last, |batch, buffers| match table {
            Some(table) => batch.reset_table(table, buffers).and_then(|()| batch.observe(buffers)),
            None => batch.reset(buffers),
        })
    }

    fn step(
        &mut self,
        actions: Column<'_, i64>,
        arrays: Arrays<'_>,
        last: Last<'_>,
    ) -> PyResult<()> {
        let actions = actions.try_readonly()?;
        let numbers = actions.as_slice()?.iter().map(|&action| action_number(action));
        let numbers = numbers.collect::<PyResult<Vec<_>>>()?;
        self.fill(&arrays, &last, |batch, buffers| batch.step(&numbers, buffers))
    }

    fn random_actions<'py>(&mut self, py: Python<'py>) -> Column<'py, i64> {
        widened(py, self.batch.random_actions(&mut self.dice))
    }

    fn begin_search(
        &mut self,
        selection: (u32, bool),
        exploration: f32,
        noise: (f32, f32),
        temperature: f32,
        reuse: bool,
    ) -> PyResult<()> {
        let (simulations, gumbel) = selection;
        let (alpha, share) = noise;
        let plan = if gumbel { Plan::gumbel(simulations) } else { Plan::puct(simulations) };
        let plan = plan
            .with_exploration(exploration)
            .with_noise(alpha, share)
            .with_temperature(temperature);
        let plan = if reuse { plan } else { plan.without_reuse() };
        self.batch.begin_search(plan, &mut self.dice).map_err(refusal)
    }

    fn leaves(
        &mut self,
        py: Python<'_>,
        observations: Array<'_, f32>,
        masks: Array<'_, bool>,
    ) -> PyResult<usize> {
        let mut observations = observations.try_readwrite()?;
        let mut masks = masks.try_readwrite()?;
        let observations = rows(&mut observations)?;
        let masks = rows(&mut masks)?;
        py.detach(|| self.batch.leaves(observations, masks)).map_err(refusal)
    }

    fn judge(
        &mut self,
        py: Python<'_>,
        priors: Column<'_, f32>,
        values: Column<'_, f32>,
    ) -> PyResult<()> {
        let priors = priors.try_readonly()?;
        let values = values.try_readonly()?;
        let priors = priors.as_slice()?;
        let values = values.as_slice()?;
        py.detach(|| self.batch.judge(priors, values)).map_err(refusal)
    }

    fn choices<'py>(
        &mut self,
        py: Python<'py>,
    ) -> PyResult<(Column<'py, i64>, Column<'py, f32>, Column<'py, f32>)> {
        let choices = self.batch.choices().map_err(refusal)?;
        let policies = PyArray1::from_vec(py, choices.policies);
        Ok((widened(py, choices.actions), policies, PyArray1::from_vec(py, choices.values)))
    }

    fn __deepcopy__(&mut self, _memo: &Bound<'_, PyAny>) -> Self {
        let batch = self.batch.fork(&mut self.dice);
        Self { batch, start: self.start.clone(), dice: Dice::from_random(&mut self.dice) }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Position, String, String)> {
        let checkpoint = self.batch.checkpoint().map_err(refusal)?;
        let stored = (self.start.clone(), checkpoint, convert::store_dice(&self.dice)?);
        Ok((py.get_type::<Self>().getattr("_load")?, stored))
    }

    #[staticmethod]
    fn _load(start: &Position, checkpoint: &str, dice: &str) -> PyResult<Self> {
        let batch = start.0.resume_batch(checkpoint).map_err(refusal)?;
        Ok(Self { batch, start: start.clone(), dice: convert::load_dice(dice)? })
    }
}

/// Tensor libraries index by 64-bit numbers.
fn widened(py: Python<'_>, actions: Vec<u16>) -> Column<'_, i64> {
    PyArray1::from_iter(py, actions.into_iter().map(i64::from))
}
