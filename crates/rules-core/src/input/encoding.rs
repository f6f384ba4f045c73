//! Converting a whole file from one encoding, which is named or shown by its first bytes.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;
use std::io::{self, Read};

use encoding_rs::{DecoderResult, UTF_8, UTF_16BE, UTF_16LE};

use crate::support::excerpt;

/// A character encoding, read from any of its WHATWG labels, for
/// [`TextReader::with_encoding`](super::TextReader::with_encoding).
///
/// ```
/// use rules_core::input::Encoding;
///
/// assert_eq!("cp1251".parse::<Encoding>()?.to_string(), "windows-1251");
/// # Ok::<(), rules_core::input::ParseEncodingError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(&'static encoding_rs::Encoding);

/// A text that is not the label of an [`Encoding`].
///
/// ```
/// let error = "klingon".parse::<rules_core::input::Encoding>().unwrap_err();
/// assert!(error.to_string().starts_with("`klingon` is not an encoding"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not an encoding such as `windows-1250`, `windows-1251`, `koi8-r` or `latin1`")]
pub struct ParseEncodingError(String);

impl FromStr for Encoding {
    type Err = ParseEncodingError;

    fn from_str(label: &str) -> Result<Self, ParseEncodingError> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        encoding.map(Self).ok_or_else(|| ParseEncodingError(excerpt(label)))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

impl Encoding {
    /// The encoding of all of a file that starts with `sample`, unless it is UTF-8 or left to guess.
    pub(super) fn of_file(sample: &[u8], named: Option<Self>) -> Option<Self> {
        match encoding_rs::Encoding::for_bom(sample) {
            Some((marked, _)) => Some(Self(marked)).filter(|_| marked != UTF_8),
            None => named.or_else(|| Self::of_unmarked_utf_16(sample)),
        }
    }

    /// In UTF-16, which `chardetng` does not look for, every other byte of Latin text is zero.
    fn of_unmarked_utf_16(sample: &[u8]) -> Option<Self> {
        let zeros_from = |first| sample.iter().skip(first).step_by(2).filter(|&&b| b == 0).count();
        match (zeros_from(0), zeros_from(1)) {
            (0, odd) if odd * 3 > sample.len() => Some(Self(UTF_16LE)),
            (even, 0) if even * 3 > sample.len() => Some(Self(UTF_16BE)),
            _ => None,
        }
    }

    pub(super) fn is_utf_16(self) -> bool {
        self.0 == UTF_16LE || self.0 == UTF_16BE
    }
}

/// Turns a stream in one encoding into UTF-8.
pub(super) struct Decoder {
    inner: encoding_rs::Decoder,
    bytes_read: u64,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Reading,
    Finished,
    Malformed,
}

impl Decoder {
    pub(super) fn new(encoding: Encoding) -> Self {
        let inner = encoding.0.new_decoder_without_bom_handling();
        Self { inner, bytes_read: 0, state: State::Reading }
    }

    /// The next piece of text, which is empty only at the end. The text before a malformed byte
    /// comes first, and the error with the next call.
    pub(super) fn read(&mut self, input: &mut impl Read, room: &mut [u8]) -> io::Result<Vec<u8>> {
        while self.state == State::Reading {
            let count = input.read(room)?;
            let text = self.convert(&room[..count])?;
            if !text.is_empty() {
                return Ok(text);
            }
        }
        if self.state == State::Malformed { Err(self.error()) } else { Ok(Vec::new()) }
    }

    /// The UTF-8 for the next bytes, of which there are none at the end.
    pub(super) fn convert(&mut self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        let at_end = bytes.is_empty();
        let room = self.inner.max_utf8_buffer_length_without_replacement(bytes.len());
        let mut text = alloc::vec![0; room.ok_or(io::ErrorKind::OutOfMemory)?];
        let (result, read, written) =
            self.inner.decode_to_utf8_without_replacement(bytes, &mut text, at_end);
        self.bytes_read += read as u64;
        text.truncate(written);
        if result != DecoderResult::InputEmpty {
            self.state = State::Malformed;
        } else if at_end {
            self.state = State::Finished;
        }
        Ok(text)
    }

    fn error(&self) -> io::Error {
        let name = self.inner.encoding().name();
        let message = format!("the text near byte {} is not valid {name}", self.bytes_read);
        io::Error::new(io::ErrorKind::InvalidData, message)
    }
}

impl fmt::Debug for Decoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Decoder({}, {:?})", self.inner.encoding().name(), self.state)
    }
}
