//! The games of a file, and training data from them.

use std::fs::File;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use numpy::PyArray1;
use pyo3::prelude::*;
use rules_games::rules_core::Player;
use rules_games::{Found, ReadOptions, rules_learn};

use crate::GAMES;
use crate::convert::{invalid, refusal};
use crate::game::Game;
use crate::position::Position;

/// The lock is never taken. It only makes the reader `Sync`.
#[pyclass(module = "board_rules._native")]
pub(crate) struct Reader(Mutex<rules_games::Reader<'static>>);

/// The fields of `board_rules.Report`.
type Report =
    (u64, Vec<String>, u64, Option<String>, Option<usize>, bool, Option<String>, Vec<String>);

impl Reader {
    fn next_found(&mut self) -> Option<Found<'static>> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).next()
    }
}

#[pymethods]
impl Reader {
    #[new]
    fn new(path: PathBuf, part: Option<(u64, u64)>, variant: Option<String>) -> PyResult<Self> {
        let mut options = ReadOptions::default();
        options.file_name = path.to_string_lossy().into_owned();
        options.variant = variant;
        let file = File::open(path)?;
        let reader = match part {
            Some((start, end)) => GAMES.read_part(file, start..end, &options),
            None => GAMES.read(file, &options),
        };
        Ok(Self(Mutex::new(reader.map_err(refusal)?)))
    }

    fn open(&mut self, py: Python<'_>) -> PyResult<Option<Game>> {
        let opened =
            py.detach(|| self.next_found().map(Found::open).transpose()).map_err(invalid)?;
        Ok(opened.map(|opened| Game::opened(opened.game, opened.warnings)))
    }

    fn check(&mut self, py: Python<'_>) -> Option<Report> {
        let (number, report) =
            py.detach(|| self.next_found().map(|it| (it.number(), it.check())))?;
        Some((
            number,
            report.names,
            report.plies,
            report.position,
            report.outcome.and_then(|outcome| outcome.winner()).map(Player::index),
            report.outcome.is_some(),
            report.error.map(|error| error.to_string()),
            report.warnings.iter().map(ToString::to_string).collect(),
        ))
    }
}

#[pyclass(module = "board_rules._native")]
pub(crate) struct Samples {
    like: Position,
    inputs: usize,
    rows: rules_learn::Samples,
}

type Column<'py, T> = Bound<'py, PyArray1<T>>;

#[pymethods]
impl Samples {
    #[new]
    fn new(like: &Position) -> PyResult<Self> {
        let inputs = like.0.observation_shape().map_err(refusal)?.iter().product();
        Ok(Self { like: like.clone(), inputs, rows: rules_learn::Samples::default() })
    }

    fn __len__(&self) -> usize {
        self.rows.actions.len()
    }

    fn add(&mut self, py: Python<'_>, game: &Game) -> PyResult<()> {
        py.detach(|| self.like.0.add_samples(&*game.game, &mut self.rows)).map_err(refusal)
    }

    /// Removes the first rows.
    fn take<'py>(
        &mut self,
        py: Python<'py>,
        count: usize,
    ) -> (Column<'py, f32>, Column<'py, u16>, Column<'py, f32>) {
        let count = count.min(self.__len__());
        (
            first(py, &mut self.rows.observations, count * self.inputs),
            first(py, &mut self.rows.actions, count),
            first(py, &mut self.rows.results, count),
        )
    }
}

fn first<'py, T: numpy::Element>(
    py: Python<'py>,
    items: &mut Vec<T>,
    count: usize,
) -> Column<'py, T> {
    PyArray1::from_vec(py, items.drain(..count).collect())
}
