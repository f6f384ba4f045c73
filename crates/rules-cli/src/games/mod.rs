//! The games that the command knows.

mod backgammon;
mod chess;
mod chess_facts;
mod cli_game;
mod epd;
mod pdn;
mod plain;

use rules_core::Registry;

pub(crate) use self::chess_facts::Wanted;
pub(crate) use self::cli_game::{CliGame, Exporter};
use crate::formats::FileFormat;

/// A [`CliGame`] chosen at run time.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Chess,
    Backgammon,
    Checkers,
    Draughts,
    Halma,
    Ludo,
    TicTacToe,
}

/// Work that is written once, for any game. [`Kind::run`] gives it the game's type.
pub(crate) trait Task {
    type Output;

    fn run<P: CliGame>(self) -> Self::Output;
}

/// What can be told of a game without its type.
pub(crate) struct Facts {
    pub(crate) name: &'static str,
    pub(crate) formats: &'static [FileFormat],
}

impl Kind {
    /// In the order of `--help`.
    pub(crate) const ALL: [Self; 7] = [
        Self::Chess,
        Self::Backgammon,
        Self::Checkers,
        Self::Draughts,
        Self::Halma,
        Self::Ludo,
        Self::TicTacToe,
    ];

    pub(crate) fn run<T: Task>(self, task: T) -> T::Output {
        match self {
            Self::Chess => task.run::<chess_rules::variant::Position>(),
            Self::Backgammon => task.run::<backgammon_rules::Position>(),
            Self::Checkers => task.run::<checkers_rules::Position>(),
            Self::Draughts => task.run::<draughts_rules::Position>(),
            Self::Halma => task.run::<halma_rules::Position>(),
            Self::Ludo => task.run::<ludo_rules::Position>(),
            Self::TicTacToe => task.run::<tictactoe_rules::Position>(),
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.facts().name == name)
    }

    pub(crate) fn facts(self) -> Facts {
        self.run(ReadFacts)
    }
}

struct ReadFacts;

impl Task for ReadFacts {
    type Output = Facts;

    fn run<P: CliGame>(self) -> Facts {
        Facts { name: P::NAME, formats: P::FORMATS }
    }
}

/// Every game that the command knows.
pub(crate) fn registry() -> Registry {
    Kind::ALL.into_iter().fold(Registry::new(), |registry, game| game.run(registry))
}

impl Task for Registry {
    type Output = Self;

    fn run<P: CliGame>(self) -> Self {
        self.with::<P>()
    }
}
