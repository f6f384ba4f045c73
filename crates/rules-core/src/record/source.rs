//! A window on the input, which knows the line number of any byte in it.

use alloc::vec::Vec;
use std::io::{self, Read};

use crate::input::TextReader;

/// How much is asked of the input at once.
const CHUNK: usize = 64 << 10;

/// Line endings seen. A file has either kind or both in pairs, so the greater count is its lines.
#[derive(Clone, Copy, Debug, Default)]
struct Endings {
    feeds: u64,
    returns: u64,
}

impl Endings {
    fn after(self, bytes: &[u8]) -> Self {
        let count = |ending| memchr::memchr_iter(ending, bytes).count() as u64;
        Self { feeds: self.feeds + count(b'\n'), returns: self.returns + count(b'\r') }
    }
}

#[derive(Debug)]
pub(super) struct Source<R> {
    input: TextReader<R>,
    pub(super) buffer: Vec<u8>,
    /// The next byte to read.
    pub(super) at: usize,
    /// The end of what has been read into the buffer.
    pub(super) end: usize,
    /// How many bytes came before the buffer.
    pub(super) dropped: u64,
    /// Lines are counted only when asked for or dropped: this far, with this result.
    counted: (usize, Endings),
    pub(super) exhausted: bool,
    pub(super) error: Option<io::Error>,
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            input: TextReader::new(input),
            // The first line follows a line ending like every other.
            buffer: alloc::vec![b'\n'],
            at: 1,
            end: 1,
            dropped: 0,
            counted: (1, Endings::default()),
            exhausted: false,
            error: None,
        }
    }

    #[inline(always)]
    pub(super) fn rest(&self) -> &[u8] {
        &self.buffer[self.at..self.end]
    }

    /// Makes [`rest`](Self::rest) at least this long, unless the input ends first.
    #[inline(always)]
    pub(super) fn ensure(&mut self, length: usize) {
        if self.end - self.at < length && !self.exhausted {
            self.refill(length);
        }
    }

    #[cold]
    fn refill(&mut self, length: usize) {
        // One byte stays, to tell whether the next one starts a line.
        let drop = self.at - 1;
        self.line_of(drop);
        self.buffer.copy_within(drop..self.end, 0);
        (self.at, self.end, self.counted.0) = (1, self.end - drop, self.counted.0 - drop);
        self.dropped += drop as u64;
        while self.end - self.at < length && !self.exhausted {
            // A short text should not pay for a long buffer.
            let room =
                self.end + CHUNK.min(1024 + 4 * (self.end + self.dropped.min(1 << 20) as usize));
            self.buffer.resize(room.max(self.buffer.len()), 0);
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.exhausted = true,
                Ok(count) => self.end += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.exhausted, self.error) = (true, Some(error)),
            }
        }
    }

    /// The line of the byte at `index`, or of the furthest byte asked about if that is later.
    pub(super) fn line_of(&mut self, index: usize) -> u64 {
        let (from, endings) = self.counted;
        if index > from {
            self.counted = (index, endings.after(&self.buffer[from..index]));
        }
        1 + self.counted.1.feeds.max(self.counted.1.returns)
    }
}
