//! Reading a text line by line.

use alloc::string::String;
use alloc::vec::Vec;
use std::io::{self, BufRead, Read};

use super::{TextReader, Warning, WarningKind, utf8};

/// The longest line that [`Lines`] returns, in bytes.
pub const MAX_LINE: usize = 1 << 16;

/// Why [`Lines`] could not give a line.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LineError {
    /// The input failed, or is not text. No more lines follow.
    #[error(transparent)]
    Io(io::Error),
    /// The line is longer than [`MAX_LINE`]. The next line is still read.
    #[error("the line is longer than the limit of {MAX_LINE} bytes")]
    TooLong,
}

/// The lines of a text, decoded and without their endings, in bounded memory.
///
/// It never waits for more than the next line, so it can read from a person or a program.
///
/// ```
/// use rules_core::input::Lines;
///
/// let mut lines = Lines::new(&b"caf\xe9\r\nbar"[..]);
/// assert_eq!(lines.next().transpose()?.as_deref(), Some("café"));
/// assert_eq!(lines.number(), 1);
/// # Ok::<(), rules_core::input::LineError>(())
/// ```
#[derive(Debug)]
pub struct Lines<R> {
    reader: TextReader<R>,
    number: u64,
    after_return: bool,
    failed: bool,
    /// The encoding that was guessed for the last line.
    guess: Option<&'static str>,
}

impl<R: Read> Lines<R> {
    /// Wraps a reader, which needs no buffer of its own.
    pub fn new(reader: R) -> Self {
        let reader = TextReader::without_waiting(reader);
        Self { reader, number: 0, after_return: false, failed: false, guess: None }
    }

    /// The number of the line or error last returned, counting from 1.
    pub const fn number(&self) -> u64 {
        self.number
    }

    /// The warning for the line last returned, if its encoding had to be guessed.
    ///
    /// ```
    /// use rules_core::input::{Lines, WarningKind};
    ///
    /// let mut lines = Lines::new(&b"caf\xe9"[..]);
    /// lines.next();
    /// assert_eq!(lines.warning().unwrap().kind(), WarningKind::GuessedEncoding("windows-1252"));
    /// ```
    pub fn warning(&self) -> Option<Warning> {
        Some(Warning::new(self.number, "", WarningKind::GuessedEncoding(self.guess?)))
    }

    /// The next line, cut off just past the limit.
    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let chunk = match self.reader.fill_buf()? {
                [] if line.is_empty() => return Ok(None),
                [] => return Ok(Some(line)),
                chunk => chunk,
            };
            let after_return = core::mem::take(&mut self.after_return);
            if after_return && chunk[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = chunk.iter().position(utf8::is_line_end);
            let length = end.unwrap_or(chunk.len());
            let room = MAX_LINE + 1 - line.len();
            line.extend_from_slice(&chunk[..length.min(room)]);
            self.after_return = chunk.get(length) == Some(&b'\r');
            self.guess = self.guess.or(self.reader.first_guess(length).map(|(_, name)| name));
            self.reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(line));
            }
        }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<String, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        self.guess = None;
        let line = self.read_line().transpose()?;
        self.number += 1;
        self.failed = line.is_err();
        Some(match line {
            Ok(line) if line.len() > MAX_LINE => Err(LineError::TooLong),
            // DOS ends a file with control-Z.
            Ok(line) => Ok(String::from_utf8_lossy(&line).trim_end_matches('\x1a').into()),
            Err(error) => Err(LineError::Io(error)),
        })
    }
}
