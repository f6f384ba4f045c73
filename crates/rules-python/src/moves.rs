//! `Move`, and the sequence of a position's legal moves.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PySlice, PyString};
use rules_games::{AnyMove, AnyMoves};

use crate::convert::{Reduced, refusal};
use crate::position::Position;

#[pyclass(frozen, module = "board_rules")]
pub(crate) struct Move(pub(crate) AnyMove);

#[pymethods]
impl Move {
    #[getter]
    fn before(&self) -> Position {
        Position(self.0.before())
    }

    #[getter]
    fn weight(&self) -> Option<u32> {
        self.0.weight()
    }

    #[getter]
    fn actions(&self) -> PyResult<Vec<u16>> {
        let actions = self.0.before().actions().map_err(refusal)?;
        Ok(actions.into_iter().nth(self.0.index()).unwrap_or_default())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.0)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.before().game() == other.0.before().game() && self.__str__() == other.__str__()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.__str__().hash(&mut hasher);
        hasher.finish()
    }

    /// By its text, which unlike its index stays the same in later releases.
    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Position, String)> {
        Ok((py.get_type::<Self>().getattr("_load")?, (self.before(), self.__str__())))
    }

    #[staticmethod]
    fn _load(before: &Position, text: &str) -> PyResult<Self> {
        let after = before.0.play(text).map_err(refusal)?;
        let moves = before.0.legal_moves();
        let found = moves.iter().find(|mv| mv.to_string() == text);
        let found = found.or_else(|| moves.iter().find(|mv| mv.after() == after));
        found.map(Self).ok_or_else(|| PyIndexError::new_err("the move is not in the list"))
    }
}

#[pyclass(frozen, sequence, module = "board_rules")]
pub(crate) struct Moves(pub(crate) AnyMoves);

impl Moves {
    fn list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.0.iter().map(Move))
    }
}

#[pymethods]
impl Moves {
    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = index.py();
        if index.is_exact_instance_of::<PySlice>() {
            return self.list(py)?.into_any().get_item(index);
        }
        let index: isize = index.extract()?;
        let origin = if index < 0 { self.0.len() } else { 0 };
        let found = origin.checked_add_signed(index).and_then(|index| self.0.get(index));
        let found = found.ok_or_else(|| PyIndexError::new_err("move index out of range"))?;
        Move(found).into_bound_py_any(py)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.list(py)?.try_iter()
    }

    fn __contains__(&self, mv: &Bound<'_, PyAny>) -> PyResult<bool> {
        let is_move = mv.is_exact_instance_of::<Move>() || mv.is_instance_of::<PyString>();
        Ok(is_move && self.0.position().play(mv.str()?.to_str()?).is_ok())
    }

    fn index(&self, mv: &Bound<'_, PyAny>) -> PyResult<usize> {
        self.list(mv.py())?.index(mv)
    }

    fn count(&self, mv: &Bound<'_, PyAny>) -> PyResult<usize> {
        Ok(self.__contains__(mv)?.into())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.position() == other.0.position()
    }

    fn __repr__(&self) -> String {
        format!("<Moves {:?}>", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Position,)> {
        let list = py.get_type::<Position>().getattr("legal_moves")?;
        Ok((list, (Position(self.0.position()),)))
    }
}
