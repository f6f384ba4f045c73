//! Text files as people really save them.
//!
//! Every file reader of the family reads through this module, and so takes UTF-8 with or without a
//! byte order mark, UTF-16, Windows-1252 or Latin-1, and any of the three line endings. A compressed
//! or binary file gets an error that says so.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use std::io::{self, BufRead, BufReader, Read};

/// The longest line that [`Lines`] returns, in bytes.
pub const MAX_LINE: usize = 1 << 16;

/// How much of a file is looked at to tell what it is.
const SAMPLE: u64 = 256;

const SIGNATURES: [(&[u8], &str); 8] = [
    (b"\x1f\x8b", "compressed with gzip"),
    (b"BZh91AY", "compressed with bzip2"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd"),
    (b"\xfd7zXZ", "compressed with xz"),
    (b"7z\xbc\xaf", "a 7z archive"),
    (b"PK\x03\x04", "a zip archive"),
    (b"\xff\xfe\0\0", "UTF-32"),
    (b"\0\0\xfe\xff", "UTF-32"),
];

/// Bytes as text: UTF-8 if they are that, and otherwise Windows-1252, which includes Latin-1.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let letter = |&byte: &u8| match byte {
        0x80..=0x9f => FROM_0X80.chars().nth(usize::from(byte - 0x80)).unwrap_or(byte.into()),
        _ => byte.into(),
    };
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(letter).collect(), Cow::Borrowed)
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

/// The encoding of a file that starts with `sample`, and the length of its byte order mark.
fn identify(sample: &[u8]) -> io::Result<(Encoding, usize)> {
    let refuse = |what| {
        let message = format!("the file is {what}, not plain text in UTF-8, UTF-16 or Latin-1");
        Err(io::Error::new(io::ErrorKind::InvalidData, message))
    };
    if let Some((_, what)) = SIGNATURES.iter().find(|(start, _)| sample.starts_with(start)) {
        return refuse(*what);
    }
    let (little, big) = (Encoding::Utf16(u16::from_le_bytes), Encoding::Utf16(u16::from_be_bytes));
    let zeros = |from| sample.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f);
    Ok(match sample {
        [0xef, 0xbb, 0xbf, ..] => (Encoding::Bytes, 3),
        [0xff, 0xfe, ..] => (little, 2),
        [0xfe, 0xff, ..] => (big, 2),
        _ if zeros(0) == 0 && zeros(1) * 3 > sample.len() => (little, 0),
        _ if zeros(1) == 0 && zeros(0) * 3 > sample.len() => (big, 0),
        _ if sample.iter().filter(is_control).count() * 20 > sample.len() => {
            return refuse("binary");
        }
        _ => (Encoding::Bytes, 0),
    })
}

/// A reader that drops a byte order mark and turns UTF-16 into UTF-8. Other bytes pass unchanged,
/// for [`decode`].
///
/// Reading fails with [`io::ErrorKind::InvalidData`] if the input is compressed or binary.
#[derive(Debug)]
pub struct TextReader<R> {
    inner: R,
    encoding: Option<Encoding>,
    /// Bytes to hand out before reading more, from `served` on.
    ready: Vec<u8>,
    served: usize,
    /// UTF-16 that is read but not yet converted.
    raw: Vec<u8>,
}

impl<R: Read> TextReader<R> {
    /// Wraps a reader. Nothing is read yet.
    pub const fn new(inner: R) -> Self {
        Self { inner, encoding: None, ready: Vec::new(), served: 0, raw: Vec::new() }
    }

    fn start(&mut self) -> io::Result<Encoding> {
        // One read, not a full sample: the other end may be a person or a program that waits for
        // the answer to its first line.
        let mut chunk = [0; SAMPLE as usize];
        while self.raw.len() < 4 && !self.raw.ends_with(b"\n") {
            match self.inner.read(&mut chunk)? {
                0 => break,
                count => self.raw.extend_from_slice(&chunk[..count]),
            }
        }
        let (encoding, mark) = identify(&self.raw)?;
        self.raw.drain(..mark);
        if matches!(encoding, Encoding::Bytes) {
            self.ready = core::mem::take(&mut self.raw);
        }
        Ok(*self.encoding.insert(encoding))
    }

    fn convert(&mut self, unit: fn([u8; 2]) -> u16) -> io::Result<()> {
        let at_end = self.inner.by_ref().take(1 << 14).read_to_end(&mut self.raw)? == 0;
        let (pairs, _) = self.raw.as_chunks();
        let mut units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        if !at_end && units.len() > 1 && matches!(units.last(), Some(0xd800..0xdc00)) {
            units.pop();
        }
        self.raw.drain(..units.len() * 2);
        if at_end && units.is_empty() && !self.raw.is_empty() {
            let message = "the UTF-16 text ends in the middle of a character";
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        (self.ready, self.served) = (String::from_utf16_lossy(&units).into_bytes(), 0);
        if self.ready.is_empty() && !at_end { self.convert(unit) } else { Ok(()) }
    }
}

impl<R: Read> Read for TextReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => self.start()?,
        };
        if self.served == self.ready.len() {
            match encoding {
                Encoding::Bytes => return self.inner.read(buffer),
                Encoding::Utf16(unit) => self.convert(unit)?,
            }
        }
        let count = (&self.ready[self.served..]).read(buffer)?;
        self.served += count;
        Ok(count)
    }
}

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
    reader: BufReader<TextReader<R>>,
    number: u64,
    after_return: bool,
    failed: bool,
}

impl<R: Read> Lines<R> {
    /// Wraps a reader, which needs no buffer of its own.
    pub fn new(reader: R) -> Self {
        let reader = BufReader::new(TextReader::new(reader));
        Self { reader, number: 0, after_return: false, failed: false }
    }

    /// The number of the line or error last returned, counting from 1.
    pub const fn number(&self) -> u64 {
        self.number
    }

    /// The next line, cut off just past the limit.
    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let chunk = match self.reader.fill_buf() {
                Ok([]) => return Ok((!line.is_empty()).then_some(line)),
                Ok(chunk) => chunk,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            if core::mem::take(&mut self.after_return) && chunk[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', chunk);
            let length = end.unwrap_or(chunk.len());
            line.extend_from_slice(&chunk[..length.min(MAX_LINE + 1 - line.len())]);
            self.after_return = chunk.get(length) == Some(&b'\r');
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
        let line = self.read_line().transpose()?;
        self.number += 1;
        self.failed = line.is_err();
        Some(match line {
            Ok(line) if line.len() > MAX_LINE => Err(LineError::TooLong),
            // Joined files keep their byte order marks, and DOS ends a file with control-Z.
            Ok(line) => {
                let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
                Ok(decode(line).trim_end_matches('\x1a').into())
            }
            Err(error) => Err(LineError::Io(error)),
        })
    }
}
