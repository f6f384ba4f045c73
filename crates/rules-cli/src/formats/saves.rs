//! Cutting JSON into saved games, which may follow one another or stand in an array.
//!
//! Each byte is looked at once and only one save is held, so a file may have any length, and a
//! broken save costs only itself.

use std::io::{self, BufRead, BufReader, Read};

use rules_core::SavedGame;
use rules_core::input::TextReader;
use rules_core::support::excerpt;

/// A million events take about a third of this.
const MAX_BYTES: usize = 64 << 20;

/// A save or why there is none, and the line where it starts or is at fault.
pub(crate) struct Entry {
    pub(crate) line: u64,
    pub(crate) saved: Result<SavedGame, String>,
}

pub(crate) struct Saves<R> {
    input: BufReader<TextReader<R>>,
    place: Place,
    is_in_array: bool,
    has_failed: bool,
}

/// Where the next byte is.
struct Place {
    line: u64,
    /// How many blanks the line starts with.
    indent: usize,
    /// Whether nothing but those blanks is behind.
    starts_line: bool,
    after_return: bool,
}

impl Place {
    fn pass(&mut self, byte: u8) {
        if byte == b'\r' || byte == b'\n' {
            self.line += u64::from(byte == b'\r' || !self.after_return);
            self.indent = 0;
            self.starts_line = true;
        } else if self.starts_line && byte.is_ascii_whitespace() {
            self.indent += 1;
        } else {
            self.starts_line = false;
        }
        self.after_return = byte == b'\r';
    }
}

/// Follows strings and braces, to find where an object ends.
#[derive(Default)]
struct Nesting {
    depth: u64,
    is_in_string: bool,
    is_escaped: bool,
}

impl Nesting {
    fn pass(&mut self, byte: u8) {
        let is_escaped = std::mem::take(&mut self.is_escaped);
        match byte {
            // No string has a line break, so this one lacks its closing quote.
            b'\n' | b'\r' => self.is_in_string = false,
            b'"' if !is_escaped => self.is_in_string = !self.is_in_string,
            b'\\' if !is_escaped => self.is_escaped = self.is_in_string,
            b'{' if !self.is_in_string => self.depth += 1,
            b'}' if !self.is_in_string => self.depth -= 1,
            _ => {}
        }
    }
}

impl<R: Read> Saves<R> {
    pub(crate) fn new(input: R) -> Self {
        Self {
            input: BufReader::new(TextReader::new(input)),
            place: Place { line: 1, indent: 0, starts_line: true, after_return: false },
            is_in_array: false,
            has_failed: false,
        }
    }

    /// Passes over bytes as long as `goes_on` says so, and returns the one that it stopped at.
    fn pass_while(
        &mut self,
        mut goes_on: impl FnMut(u8, &Place) -> bool,
    ) -> io::Result<Option<u8>> {
        loop {
            let chunk = match self.input.fill_buf() {
                Ok([]) => return Ok(None),
                Ok(chunk) => chunk,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            for (index, &byte) in chunk.iter().enumerate() {
                if !goes_on(byte, &self.place) {
                    self.input.consume(index);
                    return Ok(Some(byte));
                }
                self.place.pass(byte);
            }
            let length = chunk.len();
            self.input.consume(length);
        }
    }

    fn pass_separators(&mut self) -> io::Result<Option<u8>> {
        let mut is_in_array = self.is_in_array;
        let next = self.pass_while(|byte, _| {
            if byte == b'[' || byte == b']' {
                is_in_array = byte == b'[';
            }
            // DOS ends a file with control-Z, and joined files keep their byte order marks.
            byte.is_ascii_whitespace() || b"[],\x1a\xef\xbb\xbf".contains(&byte)
        });
        self.is_in_array = is_in_array;
        next
    }

    /// The object that starts here, cut off just past the limit. If it is never closed, it ends at
    /// the next line that starts with a brace and is indented no further.
    fn object(&mut self) -> io::Result<Vec<u8>> {
        let indent = self.place.indent;
        let mut bytes = Vec::new();
        let mut nesting = Nesting::default();
        self.pass_while(|byte, place| {
            let opens_next = byte == b'{' && place.starts_line && place.indent <= indent;
            if !bytes.is_empty() && (nesting.depth == 0 || opens_next) {
                return false;
            }
            nesting.pass(byte);
            if bytes.len() <= MAX_BYTES {
                bytes.push(byte);
            }
            true
        })?;
        Ok(bytes)
    }

    fn read(&mut self) -> io::Result<Option<Entry>> {
        let next = self.pass_separators()?;
        let line = self.place.line;
        let why = match next {
            Some(b'{') => return Ok(Some(parse(&self.object()?, line))),
            Some(_) => {
                self.pass_while(|byte, place| byte != b'{' || !place.starts_line)?;
                self.is_in_array = false;
                "a saved game is a JSON object, which starts with `{`"
            }
            None if self.is_in_array => {
                self.is_in_array = false;
                "the array is not closed, so the file may be cut short"
            }
            None => return Ok(None),
        };
        Ok(Some(Entry { line, saved: Err(why.into()) }))
    }
}

fn parse(bytes: &[u8], line: u64) -> Entry {
    if bytes.len() > MAX_BYTES {
        let why = format!("a saved game may be at most {} MB", MAX_BYTES >> 20);
        return Entry { line, saved: Err(why) };
    }
    match serde_json::from_slice(bytes.trim_ascii_end()) {
        Ok(saved) => Entry { line, saved: Ok(saved) },
        Err(error) => {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            Entry {
                line: line + (error.line() as u64).saturating_sub(1),
                saved: Err(shortened(cause)),
            }
        }
    }
}

/// serde repeats the whole of a string that is in the wrong place, however long it is.
fn shortened(cause: &str) -> String {
    match cause.rsplit_once(", expected ") {
        Some((found, expected)) => format!("{}, expected {expected}", excerpt(found)),
        None => cause.into(),
    }
}

impl<R: Read> Iterator for Saves<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        if self.has_failed {
            return None;
        }
        self.read().unwrap_or_else(|error| {
            self.has_failed = true;
            Some(Entry { line: self.place.line, saved: Err(error.to_string()) })
        })
    }
}
