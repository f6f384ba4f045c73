//! Errors, results and seeds, as Python has them.

use std::fmt::Display;

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyTuple, PyType};
use rules_games::Error;
use rules_games::rules_core::{Dice, Message, Outcome, Player};

pyo3::import_exception!(board_rules._types, RuleError);

pub(crate) fn invalid(why: impl Display) -> PyErr {
    PyValueError::new_err(why.to_string())
}

pub(crate) fn broken_rule(message: Message) -> PyErr {
    RuleError::new_err((message.text, message.code, message.args))
}

pub(crate) fn refusal(error: Error) -> PyErr {
    match error {
        Error::Move(message) => broken_rule(message),
        Error::Io(error) => error.into(),
        other => invalid(other),
    }
}

pub(crate) fn outcome<'py>(
    py: Python<'py>,
    outcome: &Outcome<impl Display>,
) -> PyResult<Bound<'py, PyAny>> {
    static OUTCOME: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let winner = outcome.winner().map(Player::index);
    let ranks = PyTuple::new(py, outcome.ranks())?;
    let fields = (winner, ranks, outcome.points(), outcome.reason().to_string());
    OUTCOME.import(py, "board_rules._types", "Outcome")?.call1(fields)
}

pub(crate) fn player(index: usize, count: u8) -> PyResult<Player> {
    let refusal = || invalid(format!("there is no player {index}; they are 0 to {}", count - 1));
    Player::all(count).nth(index).ok_or_else(refusal)
}

/// Without a seed, the dice take one from the operating system.
pub(crate) fn dice(seed: Option<u64>) -> PyResult<Dice> {
    if let Some(seed) = seed {
        return Ok(Dice::new(seed));
    }
    let mut key = [0; 32];
    getrandom::fill(&mut key).map_err(|why| PyOSError::new_err(why.to_string()))?;
    Ok(Dice::from_seed(key))
}

pub(crate) fn store_dice(dice: &Dice) -> PyResult<String> {
    serde_json::to_string(dice).map_err(invalid)
}

pub(crate) fn load_dice(stored: &str) -> PyResult<Dice> {
    serde_json::from_str(stored).map_err(invalid)
}

/// What `__reduce__` returns: a function, and the arguments with which it makes the object again.
pub(crate) type Reduced<'py, Arguments> = PyResult<(Bound<'py, PyAny>, Arguments)>;
