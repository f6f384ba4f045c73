//! Cutting the input into games.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use std::io::{self, BufRead, Read};

use super::error::{Details, Flaw};
use super::lexer::tag;
use super::outline::Outline;
use super::{Fault, RawGame, ReadError, raw};
use crate::{Dialect, Score, limits};
use rules_core::input::TextReader;

/// How many lines end in `text`. Carriage returns count only where there is no line feed.
pub(super) fn count_lines(text: &[u8]) -> u64 {
    let count = |ending| memchr::memchr_iter(ending, text).count() as u64;
    match count(b'\n') {
        0 => count(b'\r'),
        feeds => feeds,
    }
}

fn ends_in_result(text: &[u8]) -> bool {
    let word = text.rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
    word == b"*" || Score::read_figures(word).is_some()
}

#[derive(Debug)]
pub(super) struct Games<R> {
    input: TextReader<R>,
    /// Whether the input's buffer holds all that is left.
    is_exhausted: bool,
    /// What ended the input early.
    error: Option<io::Error>,
    /// The line on which the buffer starts.
    line: u64,
    count: u64,
    /// That of the latest game, whose text stays in the buffer until the next is asked for.
    outline: Outline,
}

impl<R: Read> Games<R> {
    pub(super) fn new(input: R) -> Self {
        let input = TextReader::new(input);
        Self {
            input,
            is_exhausted: false,
            error: None,
            line: 1,
            count: 0,
            outline: Outline::default(),
        }
    }

    pub(super) fn next<E>(
        &mut self,
        dialect: Dialect,
    ) -> Option<Result<RawGame<'_>, ReadError<E>>> {
        self.pass_game();
        self.skip_blanks();
        self.count += 1;
        if !self.find_outline(dialect) {
            let error = self.error(Flaw::Limit("bytes in a game", limits::GAME).into_fault());
            // The game's own tags must not pass for those of the next.
            self.outline.length = self.outline.moves_start;
            self.pass_game();
            self.skip_to_next_game();
            return Some(Err(error));
        }
        let length = self.outline.length;
        if length == self.input.buffer().len()
            && let Some(cause) = self.error.take()
        {
            let mut error = self.error(Fault::Io(cause));
            self.pass_game();
            error.0.line = self.line;
            return Some(Err(error));
        }
        if self.outline.is_empty() {
            return None;
        }
        Some(Ok(RawGame {
            bytes: Cow::Borrowed(&self.input.buffer()[..length]),
            outline: Cow::Borrowed(&self.outline),
            number: self.count,
            offset: self.input.offset(),
            line: self.line,
            dialect,
            guess: self.input.first_guess(length),
        }))
    }

    /// Outlines the game at the start of the buffer, or gives `false` if it is past the limit.
    fn find_outline(&mut self, dialect: Dialect) -> bool {
        /// Few games are longer, so few are outlined twice.
        const USUAL_LENGTH: usize = 8 << 10;

        self.fill(USUAL_LENGTH);
        loop {
            let text = self.input.buffer();
            if self.outline.find(text, self.is_exhausted, dialect) {
                return true;
            }
            if text.len() >= limits::GAME {
                // Blanks between games may have any length, but without a result more may follow.
                let text = text.trim_ascii_end();
                return text.len() <= limits::GAME / 2
                    && self.outline.find(text, true, dialect)
                    && (self.outline.length < text.len() || ends_in_result(text));
            }
            self.fill(limits::GAME.min(2 * text.len() + tag::MAX_BYTES));
        }
    }

    /// The error of the game at the start of the buffer.
    #[cold]
    fn error<E>(&self, fault: Fault<E>) -> ReadError<E> {
        ReadError(Box::new(Details {
            game: self.count,
            line: self.line,
            token: String::new(),
            fault,
            plies: 0,
            position: None,
            tags: raw::decode_tags(self.input.buffer(), &self.outline),
        }))
    }

    /// Makes the buffer at least this long, unless the input ends first.
    #[inline]
    fn fill(&mut self, length: usize) {
        while self.input.buffer().len() < length && !self.is_exhausted {
            let read = self.input.read_more();
            self.is_exhausted = !matches!(read, Ok(true));
            self.error = read.err();
        }
    }

    #[inline]
    fn advance(&mut self, length: usize) {
        self.line += count_lines(&self.input.buffer()[..length]);
        self.input.consume(length);
    }

    fn pass_game(&mut self) {
        self.advance(self.outline.length);
        self.outline.length = 0;
    }

    /// Moves on by about `length`, but not to between a carriage return and its line feed.
    fn discard(&mut self, length: usize) {
        let ends_in_return = self.input.buffer()[..length].ends_with(b"\r");
        self.advance(length - usize::from(ends_in_return));
    }

    /// Passes over white space, however much there is.
    fn skip_blanks(&mut self) {
        loop {
            self.fill(2);
            let text = self.input.buffer();
            match text.len() - text.trim_ascii_start().len() {
                0 => return,
                blanks if blanks < text.len() || self.is_exhausted => return self.advance(blanks),
                blanks => self.discard(blanks),
            }
        }
    }

    #[cold]
    fn skip_to_next_game(&mut self) {
        /// Enough to see the start of a tag and the empty line before it.
        const OVERLAP: usize = 256;

        loop {
            self.fill(2 * OVERLAP);
            let text = self.input.buffer();
            match tag::next_game(text) {
                Some(start) => return self.advance(start),
                None if self.is_exhausted => return self.advance(text.len()),
                None => self.discard(text.len() - OVERLAP),
            }
        }
    }
}
