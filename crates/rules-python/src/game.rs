//! `Game`.

use std::ffi::CString;

use pyo3::exceptions::{PyIndexError, PyUserWarning};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};
use rules_games::rules_core::{Action, AnyGame, AnyGameError, Coded, Dice, Settings};

use crate::GAMES;
use crate::convert::{self, Reduced, broken_rule, invalid};
use crate::moves::{Move, Moves};
use crate::position::Position;

#[pyclass(module = "board_rules")]
pub(crate) struct Game {
    pub(crate) game: Box<dyn AnyGame>,
    /// A game from a file gets its dice when it first rolls.
    dice: Option<Dice>,
    #[pyo3(get)]
    warnings: Vec<String>,
}

fn refused(error: AnyGameError) -> PyErr {
    broken_rule(error.message())
}

impl Game {
    pub(crate) fn opened(game: Box<dyn AnyGame>, warnings: Vec<String>) -> Self {
        Self { game, dice: None, warnings }
    }

    fn act(&mut self, player: usize, action: Action<String>) -> PyResult<()> {
        let player = convert::player(player, self.game.player_count())?;
        self.game.act(player, action).map_err(refused)
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (start, *, seed = None))]
    fn new(start: &Bound<'_, PyAny>, seed: Option<u64>) -> PyResult<Self> {
        let game = Position::of(start)?.0.start_game(Settings::default());
        Ok(Self { game, dice: seed.map(Dice::new), warnings: Vec::new() })
    }

    #[getter]
    fn start(&self) -> PyResult<Position> {
        Position::parse(self.game.name(), &self.game.start())
    }

    #[getter]
    fn position(&self) -> PyResult<Position> {
        GAMES.position_of(&*self.game).map(Position).ok_or_else(|| invalid("the game is unknown"))
    }

    #[getter]
    fn history(&self) -> Vec<String> {
        self.game.history()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.game.is_over()
    }

    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.game.outcome().map(|outcome| convert::outcome(py, &outcome)).transpose()
    }

    #[getter]
    fn claimable_draw(&self) -> Option<String> {
        self.game.claimable_draw()
    }

    #[getter]
    fn names(&self) -> Vec<String> {
        self.game.names().to_vec()
    }

    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.game.tags().into_py_dict(py)
    }

    fn set_name(&mut self, player: usize, name: &str) -> PyResult<()> {
        let player = convert::player(player, self.game.player_count())?;
        self.game.set_name(player, name).map_err(invalid)
    }

    fn set_tag(&mut self, name: &str, value: &str) -> PyResult<()> {
        self.game.set_tag(name, value).map_err(invalid)
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        // A resignation or a draw leaves a position that has moves.
        if self.game.is_over() {
            return Ok(pyo3::types::PyTuple::empty(py).into_any());
        }
        Ok(Bound::new(py, Moves(self.position()?.0.legal_moves()))?.into_any())
    }

    #[pyo3(signature = (mv, /))]
    fn play(&mut self, mv: &Bound<'_, PyAny>) -> PyResult<()> {
        let played = match mv.cast_exact::<Move>() {
            Ok(listed) => self.game.play(&listed.get().0.to_string()),
            Err(_) => self.game.play(mv.cast::<PyString>()?.to_str()?),
        };
        played.map_err(refused)
    }

    fn roll(&mut self) -> PyResult<String> {
        let dice = match &mut self.dice {
            Some(dice) => dice,
            none => none.insert(convert::dice(None)?),
        };
        self.game.roll(dice).map_err(refused)
    }

    fn undo(&mut self) -> PyResult<String> {
        self.game.undo().ok_or_else(|| PyIndexError::new_err("there is no move to undo"))
    }

    fn resign(&mut self, player: usize) -> PyResult<()> {
        self.act(player, Action::Resign)
    }

    fn claim_draw(&mut self) -> PyResult<()> {
        self.act(self.game.turn().player().index(), Action::ClaimDraw)
    }

    fn export(&self, py: Python<'_>) -> PyResult<String> {
        let file = GAMES.export(&*self.game).map_err(invalid)?;
        for warning in file.warnings {
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(warning)?, 1)?;
        }
        Ok(file.text)
    }

    fn save(&self) -> PyResult<String> {
        serde_json::to_string(&self.game.save()).map_err(invalid)
    }

    #[staticmethod]
    fn load(saved: &str) -> PyResult<Self> {
        let saved = serde_json::from_str(saved).map_err(invalid)?;
        Ok(Self::opened(GAMES.load(&saved).map_err(invalid)?, Vec::new()))
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.position()?.svg(false)
    }

    fn __repr__(&self) -> String {
        format!("<Game of {} after {} plies>", self.game.name(), self.game.plies())
    }

    fn __copy__(&mut self) -> Self {
        let dice = self.dice.as_mut().map(Dice::from_random);
        Self { game: self.game.clone(), dice, warnings: self.warnings.clone() }
    }

    fn __deepcopy__(&mut self, _memo: &Bound<'_, PyAny>) -> Self {
        self.__copy__()
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> Reduced<'py, (String, Option<String>, Vec<String>)> {
        let dice = self.dice.as_ref().map(convert::store_dice).transpose()?;
        Ok((py.get_type::<Self>().getattr("_load")?, (self.save()?, dice, self.warnings.clone())))
    }

    #[staticmethod]
    fn _load(saved: &str, dice: Option<&str>, warnings: Vec<String>) -> PyResult<Self> {
        let dice = dice.map(convert::load_dice).transpose()?;
        Ok(Self { dice, warnings, ..Self::load(saved)? })
    }
}
