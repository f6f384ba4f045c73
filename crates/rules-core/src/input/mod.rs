//! Text files as people really save them.
//!
//! [`TextReader`] is the one place where bytes become text. Every file reader of the family reads
//! through it, and sees only UTF-8.
//!
//! | the file is | it is |
//! |---|---|
//! | UTF-8, with or without byte order marks | passed on without the marks |
//! | UTF-16, or in an encoding that you name | converted |
//! | in another encoding, or joined from several | converted by a guess, which a [`Warning`] names |
//! | compressed or binary | refused, with an error that says so |
//!
//! Converting needs the `encodings` feature, which the games that have files turn on by default.
//! Without it, text that is not UTF-8 is an error.

#[cfg(feature = "std")]
mod changes;
#[cfg(feature = "encodings")]
mod encoding;
#[cfg(feature = "encodings")]
mod guess;
#[cfg(feature = "std")]
mod lines;
#[cfg(feature = "std")]
mod reader;
#[cfg(feature = "std")]
mod source;
#[cfg(feature = "std")]
mod utf8;
mod warning;

#[cfg(feature = "encodings")]
pub use encoding::{Encoding, ParseEncodingError};
#[cfg(feature = "std")]
pub use lines::{LineError, Lines, MAX_LINE};
#[cfg(feature = "std")]
pub use reader::TextReader;
pub use warning::{Warning, WarningKind};
