//! Reading games one after the other, with every move checked.
//!
//! The text comes from `rules_core::input`, so it is UTF-8. A game then goes through two steps:
//!
//! 1. [`games`] cuts it from the input as a [`RawGame`]. [`outline`] finds its tags and its end.
//! 2. [`pass`] plays it, and shows its parts to a [`Visitor`].
//!
//! Both steps take their tokens from [`lexer`], and ask [`prose`] what is no part of a game. Each
//! has one fast path, for text as programs export it: `outline::export` and `Lexer::next_usual`.
//! Those change no result, and leave anything odd to the general rules.

mod error;
mod games;
mod lexer;
mod outline;
mod pass;
mod prose;
mod raw;
mod text;
mod visitor;

use alloc::vec::Vec;
use std::io::Read;

pub use self::error::{Fault, ReadError};
use self::games::Games;
pub use self::raw::RawGame;
pub use self::text::Text;
pub use self::visitor::Visitor;
use super::{Format, Record, Score, Warning};

/// What is left of a valid game once it has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary<P> {
    /// The moves of the main line, null moves included.
    pub plies: u64,
    /// The position after the main line.
    pub position: P,
    /// The result, as [`Record::score`] gives it.
    pub score: Score,
    /// What was repaired or is doubtful, as [`Record::warnings`] gives it.
    pub warnings: Vec<Warning>,
}

type Checked<F> = Result<Summary<<F as Format>::Position>, ReadError<<F as Format>::Error>>;

/// A streaming reader of PGN or PDN that checks every move, those in variations included.
///
/// As an iterator it gives a [`Record`] for each game. [`check_game`](Self::check_game) and
/// [`visit_game`](Self::visit_game) build none, and are several times faster.
/// [`raw_game`](Self::raw_game) does not even play the moves. Memory does not grow with the input.
/// A faulty game gives an error, and the next game is still read.
///
/// ```
/// use chess_rules::pgn::Reader;
///
/// let file = "1. e4 e5 *\n\n1. e5 *\n\n1. d4 *\n";
/// let games: Vec<_> = Reader::new(file.as_bytes()).collect();
/// assert_eq!(games.len(), 3);
///
/// let fault = games[1].as_ref().unwrap_err();
/// assert_eq!(fault.line(), 3);
/// assert_eq!(fault.token(), "e5");
/// ```
#[derive(Debug)]
pub struct Reader<R, F> {
    games: Games<R>,
    format: F,
}

impl<R: Read, F: Format> Reader<R, F> {
    /// Reads from `input`, which needs no buffer of its own. A byte slice will do.
    pub fn new(input: R) -> Self
    where
        F: Default,
    {
        Self::with_format(input, F::default())
    }

    /// Reads from `input` with the options of `format`.
    pub fn with_format(input: R, format: F) -> Self {
        Self { games: Games::new(input), format }
    }

    /// Checks the next game, or gives `None` at the end of the input.
    ///
    /// ```
    /// use chess_rules::pgn::{Reader, Score};
    ///
    /// let summary = Reader::new("1. f3 e5 2. g4 Qh4# 0-1".as_bytes()).check_game().unwrap()?;
    /// assert_eq!(summary.plies, 4);
    /// assert_eq!(summary.score, Score::SecondWins);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check_game(&mut self) -> Option<Checked<F>> {
        self.visit_game(&mut ())
    }

    /// Checks the next game while showing its parts to `visitor`.
    pub fn visit_game(&mut self, visitor: &mut impl Visitor<F::Position>) -> Option<Checked<F>> {
        Some(self.games.next(F::DIALECT)?.and_then(|game| game.visit(&self.format, visitor)))
    }

    /// The next game with its tags found but its moves unread. To skip it, drop it.
    ///
    /// It is an error only if the input fails or the game is longer than
    /// [`limits::GAME`](crate::limits::GAME). [`RawGame`] has an example.
    pub fn raw_game(&mut self) -> Option<Result<RawGame<'_>, ReadError<F::Error>>> {
        self.games.next(F::DIALECT)
    }
}

impl<R: Read, F: Format> Iterator for Reader<R, F> {
    type Item = Result<Record<F::Position>, ReadError<F::Error>>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.games.next(F::DIALECT)?.and_then(|game| game.read(&self.format)))
    }
}
