//! Reading games one after the other, with every move checked.
//!
//! There are two steps. `outline` finds where a game ends, which gives a [`RawGame`], and `pass`
//! plays it.

mod error;
mod lexer;
mod outline;
mod pass;
mod prose;
mod raw;
mod source;
mod tag;
mod text;
mod usual;
mod visitor;
mod word;

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use std::io::Read;

use self::error::{Details, Flaw};
pub use self::error::{Fault, ReadError};
use self::outline::{Found, Outline};
pub use self::raw::RawGame;
use self::source::Source;
pub use self::text::Text;
pub use self::visitor::Visitor;
use super::{Dialect, Format, Record, Score, Tags, Warning, limits};
use rules_core::support::Cpu;

/// What is left of a sound game once it has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary<P> {
    /// The moves of the main line, null moves included.
    pub plies: u64,
    /// The position after the main line.
    pub position: P,
    /// The result, as [`Record::score`] gives it.
    pub score: Score,
    /// What was mended or is doubtful, as [`Record::warnings`] gives it.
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
        let games = Games { source: Source::new(input), outline: Outline::default(), count: 0 };
        Self { games, format }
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
    /// It is an error only if the input fails or the game is longer than [`limits::GAME`].
    /// [`RawGame`] has an example.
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

/// Cuts the input into games.
#[derive(Debug)]
struct Games<R> {
    source: Source<R>,
    /// That of the latest game.
    outline: Outline,
    count: u64,
}

impl<R: Read> Games<R> {
    fn next<E>(&mut self, dialect: Dialect) -> Option<Result<RawGame<'_>, ReadError<E>>> {
        self.source.skip_blanks();
        self.count += 1;
        let found = self.find_outline(dialect);
        if found == Found::Undecided {
            let error = self.error(Flaw::Limit("bytes in a game", limits::GAME).into_fault());
            self.skip_to_next_game();
            return Some(Err(error));
        }
        let is_last = self.outline.length == self.source.window().len();
        if is_last && let Some(cause) = self.source.error.take() {
            let mut error = self.error(Fault::Io(cause));
            self.source.advance(self.outline.length);
            error.0.line = self.source.line;
            return Some(Err(error));
        }
        if found == Found::Nothing {
            return None;
        }
        Some(Ok(RawGame {
            number: self.count,
            offset: self.source.offset(),
            line: self.source.line,
            bytes: Cow::Borrowed(self.source.advance(self.outline.length)),
            outline: Cow::Borrowed(&self.outline),
        }))
    }

    /// Outlines the game at the start of the window. It is undecided only past the limit.
    fn find_outline(&mut self, dialect: Dialect) -> Found {
        /// Few games are longer, so few are outlined twice.
        const USUAL_LENGTH: usize = 8 << 10;

        self.source.ensure(USUAL_LENGTH);
        loop {
            let window = self.source.window();
            let is_whole = self.source.is_exhausted;
            if dialect == Dialect::Pgn
                && usual::find(window, Cpu::best(), &mut self.outline).is_some()
            {
                debug_assert!(self.agrees_with_tokens(), "{:?}", self.outline);
                return Found::Game;
            }
            let found = outline::find(window, is_whole, dialect, &mut self.outline);
            if found != Found::Undecided {
                return found;
            }
            if window.len() >= limits::GAME {
                // Blanks between games may have any length.
                let text = window.trim_ascii_end();
                if text.len() > limits::GAME / 2 {
                    return Found::Undecided;
                }
                return outline::find(text, true, dialect, &mut self.outline);
            }
            self.source.ensure(limits::GAME.min(2 * window.len() + tag::MAX_BYTES));
        }
    }

    fn agrees_with_tokens(&self) -> bool {
        let mut expected = Outline::default();
        outline::find(self.source.window(), true, Dialect::Pgn, &mut expected);
        expected == self.outline
    }

    /// The error of the game at the start of the window.
    #[cold]
    fn error<E>(&self, fault: Fault<E>) -> ReadError<E> {
        let tags: Tags = raw::decode_tags(self.source.window(), &self.outline);
        let line = self.source.line;
        let token = String::new();
        let game = self.count;
        ReadError(Box::new(Details { game, line, token, fault, plies: 0, position: None, tags }))
    }

    #[cold]
    fn skip_to_next_game(&mut self) {
        /// Enough to see the start of a tag and the empty line before it.
        const OVERLAP: usize = 256;

        loop {
            self.source.ensure(2 * OVERLAP);
            let window = self.source.window();
            match tag::next_game(window) {
                Some(start) => self.source.advance(start),
                None if self.source.is_exhausted => self.source.advance(window.len()),
                None => {
                    self.source.discard(window.len() - OVERLAP);
                    continue;
                }
            };
            return;
        }
    }
}
