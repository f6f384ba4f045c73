//! `Env`.

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use rules_games::AnyEnv;
use rules_games::rules_core::{Dice, Player};

use crate::convert::{self, Reduced, invalid, refusal};
use crate::position::Position;

#[pyclass(module = "board_rules")]
pub(crate) struct Env {
    pub(crate) env: Box<dyn AnyEnv>,
    pub(crate) start: Position,
    /// For random actions and copies. The game's rolls have dice of their own.
    pub(crate) dice: Dice,
}

#[pymethods]
impl Env {
    #[new]
    #[pyo3(signature = (start, *, seed = None, max_plies = 5_000))]
    fn new(start: &Bound<'_, PyAny>, seed: Option<u64>, max_plies: u64) -> PyResult<Self> {
        let start = Position::of(start)?;
        let mut dice = convert::dice(seed)?;
        let env = start.0.env(Dice::from_random(&mut dice), max_plies).map_err(refusal)?;
        Ok(Self { env, start, dice })
    }

    #[getter]
    fn start(&self) -> Position {
        self.start.clone()
    }

    #[getter]
    fn position(&self) -> PyResult<Position> {
        Position::parse(self.start.0.game(), &self.env.position())
    }

    #[getter]
    fn player(&self) -> usize {
        self.env.player().index()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.env.legal_actions().is_empty()
    }

    #[getter]
    fn rewards(&self) -> Vec<f32> {
        Player::all(self.start.0.player_count()).map(|player| self.env.reward(player)).collect()
    }

    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<f32>>> {
        let out = PyArray3::zeros(py, self.start.0.observation_shape().map_err(refusal)?, false);
        self.env.observe(out.try_readwrite()?.as_slice_mut()?).map_err(refusal)?;
        Ok(out)
    }

    fn mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let out = PyArray1::zeros(py, self.start.0.action_count().map_err(refusal)?, false);
        self.env.mask(out.try_readwrite()?.as_slice_mut()?).map_err(refusal)?;
        Ok(out)
    }

    fn legal_actions(&self) -> Vec<u16> {
        self.env.legal_actions().to_vec()
    }

    fn random_action(&mut self) -> PyResult<u16> {
        self.env.random_action(&mut self.dice).ok_or_else(|| invalid("the game is over"))
    }

    fn action_text(&self, action: i64) -> PyResult<String> {
        let text = self.env.action_text(action_number(action)?);
        text.ok_or_else(|| invalid(format!("action {action} is not legal now")))
    }

    fn step(&mut self, action: i64) -> PyResult<(bool, bool)> {
        let step = self.env.step(action_number(action)?).map_err(refusal)?;
        Ok((step.terminated, step.truncated))
    }

    fn reset(&mut self) {
        self.env.reset();
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.position()?.svg(false)
    }

    fn __copy__(&mut self) -> Self {
        let env = self.env.fork(&mut self.dice);
        Self { env, start: self.start.clone(), dice: Dice::from_random(&mut self.dice) }
    }

    fn __deepcopy__(&mut self, _memo: &Bound<'_, PyAny>) -> Self {
        self.__copy__()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Position, String, String)> {
        let checkpoint = self.env.checkpoint().map_err(refusal)?;
        let stored = (self.start(), checkpoint, convert::store_dice(&self.dice)?);
        Ok((py.get_type::<Self>().getattr("_load")?, stored))
    }

    #[staticmethod]
    fn _load(start: &Position, checkpoint: &str, dice: &str) -> PyResult<Self> {
        let env = start.0.resume_env(checkpoint).map_err(refusal)?;
        Ok(Self { env, start: start.clone(), dice: convert::load_dice(dice)? })
    }
}

pub(crate) fn action_number(action: i64) -> PyResult<u16> {
    action.try_into().map_err(|_| invalid(format!("there is no action {action}")))
}
