//! Turning a file's bytes into UTF-8.
//!
//! Lines are read straight into the buffer, and those that are UTF-8 stay where they are. Only byte
//! order marks and lines in other encodings make the reader rewrite a part of it.

use alloc::vec::Vec;
use std::io::{self, BufRead, Read};

use super::changes::Changes;
use super::source::Source;
use super::utf8;
#[cfg(feature = "encodings")]
use super::{Encoding, guess};

/// How much is asked of the input at once, how much is guessed together, and how long a line may
/// grow before a part of it is handed out.
const CHUNK: usize = 64 << 10;

/// A buffered reader that gives UTF-8 without byte order marks, whatever the input's encoding.
///
/// Lines that are UTF-8 pass unchanged, so wrapping twice does no harm. The encoding of other lines
/// is guessed. The readers of the family wrap their input themselves, and warn of each guess that
/// they make. So give them the bytes as they are, unless you [name](Self::with_encoding) an encoding.
///
/// Reading fails with [`io::ErrorKind::InvalidData`] if the input is compressed or binary.
///
/// ```
/// use rules_core::input::TextReader;
///
/// assert_eq!(std::io::read_to_string(TextReader::new(&b"R\xe9ti"[..]))?, "Réti");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct TextReader<R> {
    source: Source<R>,
    /// From `start` it holds text, then whole lines that are not yet looked at, then the start of a
    /// line, and from `end` spare room.
    buffer: Vec<u8>,
    start: usize,
    text_end: usize,
    lines_end: usize,
    end: usize,
    changes: Changes,
    /// How the input ended. It is told once the text before it is handed out.
    ending: Option<io::Result<()>>,
    /// Whether a guess may wait for more lines to go by.
    #[cfg_attr(not(feature = "encodings"), allow(dead_code))]
    may_wait: bool,
}

impl<R: Read> TextReader<R> {
    /// Wraps a reader, which needs no buffer of its own. Nothing is read yet.
    pub const fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            buffer: Vec::new(),
            start: 0,
            text_end: 0,
            lines_end: 0,
            end: 0,
            changes: Changes::new(),
            ending: None,
            may_wait: true,
        }
    }

    /// For input whose other end may wait for the answer to each line.
    pub(super) fn without_waiting(input: R) -> Self {
        Self { may_wait: false, ..Self::new(input) }
    }

    /// Wraps a reader whose text is in `encoding`, so that nothing is guessed. Any reader of the
    /// family can read from the result.
    ///
    /// A byte order mark overrules `encoding`. Bytes that are not valid in it are an error.
    ///
    /// ```
    /// use rules_core::input::TextReader;
    ///
    /// let reader = TextReader::with_encoding(&b"\xd2\xe0\xeb\xfc"[..], "windows-1251".parse()?);
    /// assert_eq!(std::io::read_to_string(reader)?, "Таль");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "encodings")]
    pub fn with_encoding(input: R, encoding: Encoding) -> Self {
        let mut reader = Self::new(input);
        reader.source.named = Some(encoding);
        reader
    }

    /// The text that is read but not yet [consumed](BufRead::consume).
    /// [`read_more`](Self::read_more) has an example.
    #[inline]
    pub fn buffer(&self) -> &[u8] {
        &self.buffer[self.start..self.text_end]
    }

    /// Adds to the [`buffer`](Self::buffer), for a parser that looks far ahead. At the end of the
    /// input it returns `false`.
    ///
    /// ```
    /// use rules_core::input::TextReader;
    ///
    /// let mut reader = TextReader::new("one\ntwo".as_bytes());
    /// while reader.read_more()? {}
    /// assert_eq!(reader.buffer(), b"one\ntwo");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the input fails or is not text. All the text before that is in the buffer.
    pub fn read_more(&mut self) -> io::Result<bool> {
        let length = self.buffer().len();
        while self.buffer().len() == length {
            if self.text_end < self.lines_end {
                self.accept_lines()?;
            } else if let Some(ending) = self.ending.take() {
                return ending.map(|()| false);
            } else {
                self.read_input();
            }
        }
        // A mark at the very start belongs before the offset.
        self.changes.consume(0);
        Ok(true)
    }

    /// The byte of the input at which the [`buffer`](Self::buffer) starts. Input in UTF-16 or in a
    /// named encoding is counted as the UTF-8 that it becomes, and so is a part of a guessed word.
    ///
    /// ```
    /// use std::io::BufRead;
    ///
    /// let mut reader = rules_core::input::TextReader::new(&b"R\xe9ti\nTal"[..]);
    /// assert_eq!(reader.read_line(&mut String::new())?, 6);
    /// assert_eq!(reader.offset(), 5);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub const fn offset(&self) -> u64 {
        self.changes.offset()
    }

    /// The first word with a guessed encoding in the next `length` bytes of the
    /// [`buffer`](Self::buffer): its index there, and the name of the encoding.
    ///
    /// ```
    /// let mut reader = rules_core::input::TextReader::new(&b"Richard R\xe9ti"[..]);
    /// reader.read_more()?;
    /// assert_eq!(reader.first_guess(7), None);
    /// assert_eq!(reader.first_guess(13), Some((8, "windows-1252")));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[inline]
    pub fn first_guess(&self, length: usize) -> Option<(usize, &'static str)> {
        self.changes.first_guess(length)
    }

    /// Reads once, and finds where the whole lines now end.
    fn read_input(&mut self) {
        let room = self.make_room();
        let old_end = self.end;
        match self.source.read(&mut self.buffer[old_end..old_end + room]) {
            Ok(0) => self.ending = Some(Ok(())),
            Ok(count) => self.end += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => self.ending = Some(Err(error)),
        }
        if self.ending.is_some() {
            self.lines_end = self.end;
        } else if let Some(length) = utf8::whole_lines(&self.buffer[old_end..self.end]) {
            self.lines_end = old_end + length;
        } else if self.end - self.lines_end >= CHUNK {
            self.lines_end += utf8::part_of_line(&self.buffer[self.lines_end..self.end]);
        }
    }

    /// Drops what is consumed, and returns how much to read.
    fn make_room(&mut self) -> usize {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.text_end -= self.start;
            self.lines_end -= self.start;
            self.end -= self.start;
            self.start = 0;
        }
        // A short text should not pay for a long buffer.
        let read_so_far = self.offset().min(CHUNK as u64) as usize + self.end;
        let room = CHUNK.min(1024 + 4 * read_so_far);
        if self.buffer.len() < self.end + room {
            self.buffer.resize(self.end + room, 0);
        }
        room
    }

    /// Makes text of some of the whole lines.
    fn accept_lines(&mut self) -> io::Result<()> {
        let lines = &self.buffer[self.text_end..self.lines_end];
        if utf8::is_ascii(lines) {
            self.text_end = self.lines_end;
            return Ok(());
        }
        let mut length = utf8::valid_length(lines);
        if length < lines.len() {
            match utf8::whole_lines(&lines[..length]) {
                Some(valid_lines) => length = valid_lines,
                None => return self.accept_foreign_lines(),
            }
        }
        if utf8::find_mark(&lines[..length]).is_some() {
            self.rewrite(length, |text, bytes| text.add_without_marks(bytes, Rewriter::add));
        } else {
            self.text_end += length;
        }
        Ok(())
    }

    #[cfg(not(feature = "encodings"))]
    fn accept_foreign_lines(&mut self) -> io::Result<()> {
        let valid = self.buffer().len() + utf8::valid_length(&self.buffer[self.text_end..self.end]);
        let at = self.offset() + valid as u64;
        let message = alloc::format!(
            "the text near byte {at} is not UTF-8, and the `encodings` feature is off"
        );
        Err(io::Error::new(io::ErrorKind::InvalidData, message))
    }

    /// Guesses for a whole chunk, so that the sizes of the reads make no difference.
    #[cfg(feature = "encodings")]
    fn accept_foreign_lines(&mut self) -> io::Result<()> {
        while self.may_wait && self.ending.is_none() && self.lines_end - self.text_end <= CHUNK {
            self.read_input();
        }
        let lines = &self.buffer[self.text_end..self.lines_end];
        let mut length = lines.len();
        if length > CHUNK {
            let chunk = &lines[..CHUNK];
            length = utf8::whole_lines(chunk).unwrap_or_else(|| utf8::part_of_line(chunk));
            // The last block may go on, so it waits for the next guess.
            if let [_, .., last] = guess::blocks(&lines[..length])[..] {
                length -= last.len();
            }
        }
        self.rewrite(length, |text, bytes| {
            let blocks = guess::blocks(bytes);
            for (block, encoding) in blocks.iter().zip(guess::encodings(&blocks)) {
                text.add_without_marks(block, |text, lines| match encoding {
                    Some(encoding) => text.add_in(lines, encoding),
                    None => text.add(lines),
                });
            }
        });
        Ok(())
    }

    /// Replaces the next `length` bytes of the lines by the text that `convert` makes of them.
    fn rewrite(&mut self, length: usize, convert: impl FnOnce(&mut Rewriter<'_>, &[u8])) {
        self.buffer.truncate(self.end);
        let unread = self.buffer.split_off(self.text_end);
        let lines_left = self.lines_end - self.text_end - length;
        let mut rewriter =
            Rewriter { buffer: &mut self.buffer, start: self.start, changes: &mut self.changes };
        convert(&mut rewriter, &unread[..length]);
        self.text_end = self.buffer.len();
        self.lines_end = self.text_end + lines_left;
        self.buffer.extend_from_slice(&unread[length..]);
        self.end = self.buffer.len();
    }
}

impl<R: Read> BufRead for TextReader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.buffer().is_empty() {
            self.read_more()?;
        }
        Ok(self.buffer())
    }

    #[inline]
    fn consume(&mut self, length: usize) {
        let length = length.min(self.text_end - self.start);
        self.start += length;
        self.changes.consume(length);
    }
}

impl<R: Read> Read for TextReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

/// Adds text to the end of the buffer, and notes where it differs from the input.
struct Rewriter<'a> {
    buffer: &'a mut Vec<u8>,
    start: usize,
    changes: &'a mut Changes,
}

impl Rewriter<'_> {
    fn add(&mut self, text: &[u8]) {
        self.buffer.extend_from_slice(text);
    }

    fn replace(&mut self, input: &[u8], text: &str, guess: Option<&'static str>) {
        let at = self.buffer.len() - self.start;
        self.changes.add(at..at + text.len(), input.len(), guess);
        self.add(text.as_bytes());
    }

    /// Gives `add` the parts between the byte order marks.
    fn add_without_marks(&mut self, mut bytes: &[u8], add: impl Fn(&mut Self, &[u8])) {
        while let Some(at) = utf8::find_mark(bytes) {
            add(self, &bytes[..at]);
            bytes = &bytes[at + utf8::MARK.len()..];
            // One file's `1-0` must not run into the next one's `1. e4`.
            let neighbours = [self.buffer[self.start..].last(), bytes.first()];
            let parts_digits = neighbours.iter().all(|byte| byte.is_some_and(u8::is_ascii_digit));
            self.replace(utf8::MARK, if parts_digits { " " } else { "" }, None);
        }
        add(self, bytes);
    }

    /// Adds lines, of which those that are not UTF-8 are guessed to be in `encoding`.
    #[cfg(feature = "encodings")]
    fn add_in(&mut self, lines: &[u8], encoding: &'static encoding_rs::Encoding) {
        for line in lines.split_inclusive(utf8::is_line_end) {
            if str::from_utf8(line).is_ok() {
                self.add(line);
                continue;
            }
            // Word by word, so that offsets are right within a line too.
            for word in line.split_inclusive(utf8::ends_word) {
                if word.is_ascii() {
                    self.add(word);
                } else {
                    let (text, _) = encoding.decode_without_bom_handling(word);
                    self.replace(word, &text, Some(encoding.name()));
                }
            }
        }
    }
}
