//! What a reader found in one game.

use std::fmt::{self, Display};

use rules_core::input::Warning;
use rules_core::{AnyGame, Outcome};

/// A fault or a warning. It prints with its line. [`Report`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    line: u64,
    /// The word that it is about, which may be empty.
    token: String,
    pub(super) reason: String,
}

impl Remark {
    pub(super) fn new(line: u64, reason: impl Display) -> Self {
        Self::at(line, "", reason)
    }

    pub(super) fn at(line: u64, token: &str, reason: impl Display) -> Self {
        Self { line, token: token.into(), reason: reason.to_string() }
    }

    pub(super) fn of(warning: &Warning) -> Self {
        Self::at(warning.line(), warning.token(), warning.kind())
    }

    #[cfg(any(feature = "checkers", feature = "draughts"))]
    pub(super) fn token(&self) -> &str {
        &self.token
    }

    /// The line of the file, from 1, or 0 if the reader does not tell.
    pub const fn line(&self) -> u64 {
        self.line
    }

    /// What is wrong, without the line.
    pub fn message(&self) -> String {
        match &*self.token {
            "" => self.reason.clone(),
            token => format!("at `{token}`: {}", self.reason),
        }
    }
}

impl Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, &*self.token) {
            (0, _) => f.write_str(&self.message()),
            (line, "") => write!(f, "line {line}: {}", self.message()),
            (line, _) => write!(f, "line {line}, {}", self.message()),
        }
    }
}

/// What one game of a file holds, and what is wrong with it.
///
/// ```
/// use rules_games::{Games, ReadOptions};
///
/// let games = Games::all();
/// let file = "[White \"Ann\"]\n\n1. e4 e5 2. Ke3 1-0";
/// let report = games.read(file.as_bytes(), &ReadOptions::default())?.next().unwrap().check();
/// let error = report.error.unwrap();
/// assert_eq!((report.plies, error.line()), (2, 3));
/// assert!(error.message().starts_with("at `Ke3`"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// Who played, in seat order. A name that the file does not give is empty.
    pub names: Vec<String>,
    /// The moves and rolls of the main line, or those before the fault.
    pub plies: u64,
    /// The position after those, if the start could be read.
    pub position: Option<String>,
    /// The result, if the game is finished.
    pub outcome: Option<Outcome<()>>,
    /// PGN and PDN: the result that the file gives, as `1-0`, `0-1`, `1/2-1/2`, `0-0` or `*`.
    pub result: Option<String>,
    /// Chess: the last named position of the main line of a valid game.
    #[cfg(feature = "openings")]
    pub opening: Option<crate::Opening>,
    /// Why the game is refused.
    pub error: Option<Remark>,
    /// What the reader repaired or doubts.
    pub warnings: Vec<Remark>,
}

impl Report {
    pub(super) fn fault(line: u64, reason: impl Display) -> Self {
        Self { error: Some(Remark::new(line, reason)), ..Self::default() }
    }

    pub(super) fn of(game: &dyn AnyGame) -> Self {
        Self {
            names: game.names().to_vec(),
            plies: game.plies() as u64,
            position: Some(game.position()),
            outcome: game.outcome().map(|outcome| outcome.map_reason(drop)),
            #[cfg(feature = "openings")]
            opening: crate::openings::of_game(game),
            ..Self::default()
        }
    }
}
