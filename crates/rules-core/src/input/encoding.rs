//! Encodings that must be named, since the bytes do not tell them apart.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;
use std::io;

use encoding_rs::DecoderResult;

use super::identify::Units;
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

/// Turns a stream in one encoding into UTF-8.
pub(super) struct Decoder {
    inner: encoding_rs::Decoder,
    bytes_read: u64,
    state: State,
}

#[derive(Clone, Copy, Debug)]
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

    /// For UTF-16, whose text can look binary or have either order of bytes, the units that hand
    /// every byte to this decoder.
    pub(super) fn units(&self) -> Option<Units> {
        let is_utf_16 =
            [encoding_rs::UTF_16LE, encoding_rs::UTF_16BE].contains(&self.inner.encoding());
        if is_utf_16 { Some(Units::Bytes) } else { None }
    }

    /// The UTF-8 for the next bytes. The text before a malformed byte comes first, and the error
    /// with the next call.
    pub(super) fn convert(&mut self, bytes: &[u8], at_end: bool) -> io::Result<Vec<u8>> {
        match self.state {
            State::Reading => {}
            State::Finished => return Ok(Vec::new()),
            State::Malformed => return Err(self.error()),
        }
        let room = self.inner.max_utf8_buffer_length_without_replacement(bytes.len());
        let mut text = alloc::vec![0; room.ok_or(io::ErrorKind::OutOfMemory)?];
        let (result, read, written) =
            self.inner.decode_to_utf8_without_replacement(bytes, &mut text, at_end);
        self.bytes_read += read as u64;
        text.truncate(written);
        if result != DecoderResult::InputEmpty {
            self.state = State::Malformed;
            if text.is_empty() {
                return Err(self.error());
            }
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
