//! Reading the games of a file whose kind is known only at run time.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::{Hosted, OpenError, Registry};
use crate::{AnyGame, Coded, Message};

/// The games of a file, in order. A faulty one gives an error, and the next is still read.
/// [`Registry::import`] has an example.
pub type Imports<'a, G> = Box<dyn Iterator<Item = Result<Imported<G>, ImportError>> + 'a>;

/// One game of a file. [`Registry::import`] has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported<G> {
    /// The main line, with its clocks and its result.
    pub game: G,
    /// Who played, in the order of the players. A name that the file does not give is empty.
    pub names: Vec<String>,
    /// What the reader repaired or doubts, each with its line.
    pub warnings: Vec<String>,
}

impl<G> Imported<G> {
    /// For a game's own [`Hosted::import`]: a game with these names and warnings.
    ///
    /// ```
    /// use rules_core::{Game, Imported};
    ///
    /// let game = Game::new(tictactoe_rules::Position::default());
    /// let imported =
    ///     Imported::new(game, vec!["Ann".into(), "Bob".into()], &["line 2: no result"]);
    /// assert_eq!(imported.warnings, ["line 2: no result"]);
    /// ```
    pub fn new(game: G, names: Vec<String>, warnings: &[impl fmt::Display]) -> Self {
        Self { game, names, warnings: warnings.iter().map(ToString::to_string).collect() }
    }
}

/// Why one game of a file is refused.
///
/// ```
/// use rules_core::{Coded, ImportError};
///
/// let refusal = ImportError::new("line 3: b2 is taken", Some(1));
/// assert_eq!(refusal.plies(), Some(1));
/// assert_eq!(refusal.message().code, "cannot-import");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct ImportError {
    reason: String,
    plies: Option<u64>,
}

impl ImportError {
    /// For a game's own [`Hosted::import`]: the error that gives this reason and these
    /// [`plies`](Self::plies).
    pub fn new(reason: impl fmt::Display, plies: Option<u64>) -> Self {
        Self { reason: reason.to_string(), plies }
    }

    /// How many plies came before the fault, or `None` if not even the start could be read. Of
    /// several readers, the one that gets furthest tells best what is wrong.
    pub const fn plies(&self) -> Option<u64> {
        self.plies
    }
}

impl Coded for ImportError {
    fn message(&self) -> Message {
        Message::new("cannot-import", self).with("reason", self)
    }
}

pub(super) type Import = fn(&[u8]) -> Imports<'_, Box<dyn AnyGame>>;

pub(super) fn import<P: Hosted>(file: &[u8]) -> Imports<'_, Box<dyn AnyGame>> {
    Box::new(P::import(file).map(|read| {
        let Imported { game, names, warnings } = read?;
        let game: Box<dyn AnyGame> = Box::new(game);
        Ok(Imported { game, names, warnings })
    }))
}

impl Registry {
    /// Reads a file in the format of the game of this name, such as PGN. A game that has no format,
    /// or was built without `std`, finds no games in it.
    ///
    /// ```
    /// let registry = rules_core::Registry::new().with::<chess_rules::Position>();
    /// let file = "[White \"Ann\"]\n1. e4 e5 *\n\n[White \"Bob\"]\n1. d4 d4 *";
    /// let mut games = registry.import("chess", file.as_bytes())?;
    ///
    /// let first = games.next().unwrap()?;
    /// assert_eq!(first.game.history(), ["e4", "e5"]);
    /// assert_eq!(first.names, ["Ann", ""]);
    ///
    /// let second = games.next().unwrap().unwrap_err();
    /// assert!(second.to_string().starts_with("game 2, line 5, at `d4`"));
    /// assert_eq!(second.plies(), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such game.
    pub fn import<'a>(
        &self,
        game: &str,
        file: &'a [u8],
    ) -> Result<Imports<'a, Box<dyn AnyGame>>, OpenError> {
        Ok((self.expect_kind(game)?.import)(file))
    }
}
