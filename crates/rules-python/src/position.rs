//! `Position`.

use pyo3::prelude::*;
use pyo3::types::PyString;
use rules_games::AnyPosition;
use rules_games::rules_core::{Coded, Dice, Player, Start, View};

use crate::GAMES;
use crate::convert::{self, Reduced, broken_rule, refusal};
use crate::moves::{Move, Moves};

#[pyclass(frozen, eq, hash, module = "board_rules")]
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct Position(pub(crate) AnyPosition);

impl Position {
    pub(crate) fn parse(game: &str, text: &str) -> PyResult<Self> {
        Self::resolve(&Start::new(game).with_position(text), &mut Dice::new(0))
    }

    fn resolve(start: &Start, dice: &mut Dice) -> PyResult<Self> {
        GAMES.position(start, dice).map(Self).map_err(|why| broken_rule(why.message()))
    }

    /// A position, or the usual start of the game with this name.
    pub(crate) fn of(start: &Bound<'_, PyAny>) -> PyResult<Self> {
        match start.cast::<PyString>() {
            Ok(name) => Self::resolve(&Start::new(name.to_str()?), &mut Dice::new(0)),
            Err(_) => Ok(start.cast::<Self>()?.get().clone()),
        }
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (game, text = None, *, variant = None, players = None, options = Vec::new(), seed = None))]
    fn new(
        game: &str,
        text: Option<String>,
        variant: Option<String>,
        players: Option<u8>,
        options: Vec<String>,
        seed: Option<u64>,
    ) -> PyResult<Self> {
        let mut start = Start::new(game);
        start.position = text;
        start.variant = variant;
        start.players = players;
        start.options = options;
        Self::resolve(&start, &mut convert::dice(seed)?)
    }

    #[getter]
    fn game(&self) -> &'static str {
        self.0.game()
    }

    #[getter]
    fn player(&self) -> usize {
        self.0.turn().player().index()
    }

    #[getter]
    fn player_names(&self) -> Vec<String> {
        Player::all(self.0.player_count()).map(|player| self.0.player_name(player)).collect()
    }

    #[getter]
    fn is_roll(&self) -> bool {
        self.0.turn().is_roll()
    }

    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.outcome().map(|outcome| convert::outcome(py, &outcome)).transpose()
    }

    #[getter]
    fn key(&self) -> u64 {
        self.0.key()
    }

    #[getter]
    fn observation_shape(&self) -> PyResult<(usize, usize, usize)> {
        Ok(self.0.observation_shape().map_err(refusal)?.into())
    }

    #[getter]
    fn action_count(&self) -> PyResult<usize> {
        self.0.action_count().map_err(refusal)
    }

    fn legal_moves(&self) -> Moves {
        Moves(self.0.legal_moves())
    }

    #[pyo3(signature = (mv, /))]
    fn play(&self, mv: &Bound<'_, PyAny>) -> PyResult<Self> {
        let after = match mv.cast_exact::<Move>() {
            Ok(listed) => self.0.play_move(&listed.get().0),
            Err(_) => self.0.play(mv.cast::<PyString>()?.to_str()?),
        };
        after.map(Self).map_err(refusal)
    }

    #[pyo3(signature = (*, flipped = false))]
    fn diagram(&self, flipped: bool) -> PyResult<String> {
        self.0.diagram(&view(flipped)).map_err(refusal)
    }

    #[pyo3(signature = (*, flipped = false))]
    pub(crate) fn svg(&self, flipped: bool) -> PyResult<String> {
        self.0.svg(&view(flipped)).map_err(refusal)
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(false)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}', '{}')", self.game(), self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (&'static str, String)> {
        Ok((py.get_type::<Self>().into_any(), (self.game(), self.0.to_string())))
    }
}

fn view(flipped: bool) -> View<String> {
    let mut view = View::default();
    view.flipped = flipped;
    view
}
