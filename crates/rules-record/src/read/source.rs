//! A window on the input, which knows its own offset and line.

use alloc::vec::Vec;
use std::io::{self, Read};

use rules_core::input::TextReader;

/// How much is asked of the input at once.
const CHUNK: usize = 64 << 10;

/// How many lines end in `text`. Carriage returns count only where there is no line feed.
pub(super) fn count_lines(text: &[u8]) -> u64 {
    let count = |ending| memchr::memchr_iter(ending, text).count() as u64;
    match count(b'\n') {
        0 => count(b'\r'),
        feeds => feeds,
    }
}

#[derive(Debug)]
pub(super) struct Source<R> {
    input: TextReader<R>,
    buffer: Vec<u8>,
    /// The window is the buffer from `start` to `end`.
    start: usize,
    end: usize,
    /// The bytes before the window.
    passed: u64,
    /// The line on which the window starts.
    pub(super) line: u64,
    /// Whether the window holds all that is left.
    pub(super) is_exhausted: bool,
    /// What ended the input early.
    pub(super) error: Option<io::Error>,
}

impl<R: Read> Source<R> {
    pub(super) const fn new(input: R) -> Self {
        Self {
            input: TextReader::new(input),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            passed: 0,
            line: 1,
            is_exhausted: false,
            error: None,
        }
    }

    #[inline]
    pub(super) fn window(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Where the window starts in the input.
    pub(super) fn offset(&self) -> u64 {
        self.passed + self.input.mark_length() as u64
    }

    /// Moves the start of the window on, and returns the bytes that it has passed.
    #[inline]
    pub(super) fn advance(&mut self, length: usize) -> &[u8] {
        let passed = &self.buffer[self.start..self.start + length];
        self.line += count_lines(passed);
        self.start += length;
        self.passed += length as u64;
        passed
    }

    /// Moves on by about `length`, but not to between a carriage return and its line feed.
    pub(super) fn discard(&mut self, length: usize) {
        let ends_in_return = self.window()[..length].ends_with(b"\r");
        self.advance(length - usize::from(ends_in_return));
    }

    /// Passes over white space, however much there is.
    #[inline]
    pub(super) fn skip_blanks(&mut self) {
        loop {
            self.ensure(2);
            let window = self.window();
            let blanks = window.len() - window.trim_ascii_start().len();
            if blanks == 0 {
                return;
            }
            if blanks < window.len() || self.is_exhausted {
                self.advance(blanks);
                return;
            }
            self.discard(blanks);
        }
    }

    /// Makes the window at least this long, unless the input ends first.
    #[inline]
    pub(super) fn ensure(&mut self, length: usize) {
        if self.end - self.start < length && !self.is_exhausted {
            self.refill(length);
        }
    }

    #[cold]
    fn refill(&mut self, length: usize) {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        while self.end < length && !self.is_exhausted {
            // A short text should not pay for a long buffer.
            let read_so_far = self.passed.min(CHUNK as u64) as usize + self.end;
            let room = self.end + CHUNK.min(1024 + 4 * read_so_far);
            if room > self.buffer.len() {
                self.buffer.resize(room, 0);
            }
            match self.input.read(&mut self.buffer[self.end..room]) {
                Ok(0) => self.is_exhausted = true,
                Ok(count) => self.end += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    self.is_exhausted = true;
                    self.error = Some(error);
                }
            }
        }
    }
}
