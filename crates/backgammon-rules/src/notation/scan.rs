//! What the parsers share.

use alloc::string::String;
use core::str::FromStr;

const EXCERPT: usize = 32;

/// The start of a user's text, safe to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let mut start: String = letters.by_ref().take(EXCERPT).collect();
    start.extend(letters.next().map(|_| '…'));
    start
}

/// A number written in digits alone, without a sign.
pub(crate) fn number<T: FromStr>(text: &str) -> Option<T> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

/// What follows `prefix`, which matches in any letter case.
pub(crate) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
