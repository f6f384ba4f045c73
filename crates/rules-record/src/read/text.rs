//! A tag's value or a comment, as it stands in the file.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

use crate::{Evaluation, commands};

/// A tag's value or a comment, decoded only if it is asked for.
///
/// A comment's commands are read without allocating:
///
/// ```
/// use std::time::Duration;
///
/// use chess_rules::Position;
/// use chess_rules::pgn::{Evaluation, Reader, Text, Visitor};
///
/// struct Check;
///
/// impl Visitor<Position> for Check {
///     fn comment(&mut self, text: Text<'_>) {
///         assert_eq!(text.clock(), Some(Duration::from_secs(179)));
///         assert_eq!(text.evaluation(), Some(Evaluation::Hundredths(17)));
///         assert_eq!(text.command("emt").as_deref(), Some("0:00:01"));
///         assert!(text.as_bytes().starts_with(b"[%eval"));
///     }
/// }
///
/// let file = "1. e4 {[%eval 0.17] [%clk 0:02:59] [%emt 0:00:01]} *";
/// assert!(Reader::new(file.as_bytes()).visit_game(&mut Check).unwrap().is_ok());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    bytes: &'a [u8],
    is_comment: bool,
}

impl<'a> Text<'a> {
    pub(super) const fn value(bytes: &'a [u8]) -> Self {
        Self { bytes, is_comment: false }
    }

    pub(super) const fn comment(bytes: &'a [u8]) -> Self {
        Self { bytes, is_comment: true }
    }

    /// The UTF-8 between the quotes or braces, with nothing undone.
    pub const fn as_bytes(self) -> &'a [u8] {
        self.bytes
    }

    /// The text. A tag's escapes are undone. Lines are joined by single spaces, since writers wrap
    /// them at will, and an empty line in a comment stays as `"\n\n"`.
    pub fn decode(self) -> Cow<'a, str> {
        let mut text = String::from_utf8_lossy(self.bytes);
        if self.is_comment {
            return join_comment(&text).into();
        }
        if memchr::memchr2(b'\n', b'\r', self.bytes).is_some() {
            let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
            text = lines.collect::<Vec<_>>().join(" ").into();
        }
        if text.contains('\\') { unescape(&text).into() } else { text }
    }

    /// The value of the command `[%name value]`.
    #[inline]
    pub fn command(self, name: &str) -> Option<Cow<'a, str>> {
        let value = commands::find(self.bytes, name)?;
        Some(String::from_utf8_lossy(self.bytes[value].trim_ascii()))
    }

    /// The mover's time left, from `[%clk 1:30:00]`.
    #[inline(always)]
    pub fn clock(self) -> Option<Duration> {
        commands::clock(self.bytes)
    }

    /// The evaluation, from `[%eval 0.17]` or `[%eval #-3]`.
    pub fn evaluation(self) -> Option<Evaluation> {
        commands::evaluation(self.bytes)
    }
}

fn unescape(value: &str) -> String {
    let mut letters = value.chars().peekable();
    let unescaped = core::iter::from_fn(|| match letters.next()? {
        '\\' => letters.next_if(|next| matches!(next, '\\' | '"')).or(Some('\\')),
        letter => Some(letter),
    });
    unescaped.collect()
}

fn join_comment(comment: &str) -> String {
    let mut joined = String::with_capacity(comment.len());
    let mut gap = "";
    let ending = if comment.contains('\n') { '\n' } else { '\r' };
    let is_blank = |letter: char| letter == ' ' || letter.is_ascii_control();
    for line in comment.split(ending) {
        if line.chars().all(is_blank) && !joined.is_empty() {
            gap = "\n\n";
        }
        for word in line.split(is_blank).filter(|word| !word.is_empty()) {
            joined += gap;
            joined += word;
            gap = " ";
        }
    }
    joined
}
