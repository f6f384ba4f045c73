//! What the parsers share.

use alloc::borrow::Cow;
use core::str::FromStr;

/// A number written in digits alone, without a sign.
pub(crate) fn number<T: FromStr>(text: &str) -> Option<T> {
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    text.parse().ok()
}

/// What follows `prefix`, which matches in any letter case.
pub(crate) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    if start.eq_ignore_ascii_case(prefix) { Some(rest) } else { None }
}

/// Whether this is a hyphen, or one of the dashes that a word processor makes of it.
pub(crate) const fn is_dash(letter: char) -> bool {
    matches!(letter, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// The text with a hyphen for every dash.
pub(crate) fn with_hyphens(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { Cow::Borrowed(text) } else { Cow::Owned(text.replace(is_dash, "-")) }
}
