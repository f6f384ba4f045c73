//! Text files as people really save them.
//!
//! Every file reader of the family reads through this module, and so takes UTF-8 with or without a
//! byte order mark, UTF-16, Windows-1252 or Latin-1, and any of the three line endings. A compressed
//! or binary file gets an error that says so. With the `encodings` feature, `TextReader` also reads
//! any encoding that it is told the name of.

#[cfg(feature = "encodings")]
mod encoding;
#[cfg(feature = "std")]
mod identify;
#[cfg(feature = "std")]
mod lines;
#[cfg(feature = "std")]
mod reader;
mod warning;

use alloc::borrow::Cow;

#[cfg(feature = "encodings")]
pub use encoding::{Encoding, ParseEncodingError};
#[cfg(feature = "std")]
pub use lines::{LineError, Lines, MAX_LINE};
#[cfg(feature = "std")]
pub use reader::TextReader;
pub use warning::{Warning, WarningKind};

/// Bytes as text: UTF-8 if they are that, and otherwise Windows-1252, which includes Latin-1.
///
/// ```
/// use rules_core::input::decode;
///
/// assert_eq!(decode("Réti".as_bytes()), "Réti");
/// assert_eq!(decode(b"R\xe9ti"), "Réti");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => bytes.iter().copied().map(from_windows_1252).collect(),
    }
}

fn from_windows_1252(byte: u8) -> char {
    const FROM_0X80: [char; 32] = [
        '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž',
        '\u{8f}', '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}',
        'ž', 'Ÿ',
    ];
    match byte {
        0x80..=0x9f => FROM_0X80[usize::from(byte - 0x80)],
        _ => byte.into(),
    }
}
