//! The only place that names a game. To add one, add it to [`GAMES`].

use std::sync::LazyLock;

use rules_core::entry::Entry;
use rules_core::svg::Svg;
use rules_core::{Action, Coded, Hosted, Registry};
use rules_search::{Evaluator, Heuristic};

use crate::Result;
use crate::bot::{self, Job};

const GAMES: [Kind; 7] = [
    Kind::of::<chess_rules::variant::Position>(),
    Kind::of::<backgammon_rules::Position>(),
    Kind::of::<checkers_rules::Position>(),
    Kind::of::<draughts_rules::Position>(),
    Kind::of::<halma_rules::Position>(),
    Kind::of::<ludo_rules::Position>(),
    Kind::of::<tictactoe_rules::Position>(),
];

pub(crate) static REGISTRY: LazyLock<Registry> =
    LazyLock::new(|| GAMES.iter().fold(Registry::new(), |registry, kind| (kind.add)(registry)));

type Decide = fn(&Job) -> Result<Action<String>>;

/// What needs a game's type. Everything else goes through the registry, as text.
struct Kind {
    name: &'static str,
    add: fn(Registry) -> Registry,
    decide: Decide,
}

impl Kind {
    const fn of<P>() -> Self
    where
        P: Hosted + Entry<Cell: Send + Sync, Illegal: Coded> + Svg,
        Heuristic: Evaluator<P>,
    {
        Self { name: P::NAME, add: Registry::with_svg::<P>, decide: bot::decide::<P> }
    }
}

/// The bot for the game of this name.
pub(crate) fn bot_for(game: &str) -> Option<Decide> {
    GAMES.iter().find(|kind| kind.name == game).map(|kind| kind.decide)
}
