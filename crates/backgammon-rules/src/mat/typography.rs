//! Undoing what word processors, web pages and mail programs do to plain text.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;

use super::header::split_tag;

/// Takes no room, and is dropped on reading. The writer breaks up words with it.
pub(super) const WORD_JOINER: char = '\u{2060}';

pub(super) const QUOTES: [char; 8] = ['"', '“', '”', '„', '‟', '″', '«', '»'];

/// The line with ordinary spaces, and without characters that take no room.
pub(super) fn plain_spaces(line: &str) -> Cow<'_, str> {
    if line.is_ascii() {
        return Cow::Borrowed(line);
    }
    let plain = |letter| match letter {
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' => Some(' '),
        '\u{ad}' | '\u{200b}' | WORD_JOINER => None,
        _ => Some(letter),
    };
    line.chars().filter_map(plain).collect()
}

/// The line with spaces in place of the `>` marks that quote it in an e-mail.
pub(super) fn unquoted(line: &str) -> String {
    if !line.starts_with('>') {
        return line.into();
    }
    let text = line.trim_start_matches(['>', ' ']);
    " ".repeat(line.len() - text.len()) + text
}

/// The comment, with straight quotes if it is a tag in curly ones.
pub(super) fn plain_tag(comment: &str) -> Cow<'_, str> {
    if split_tag(comment).is_some() {
        return Cow::Borrowed(comment);
    }
    straightened(comment).map_or(Cow::Borrowed(comment), Cow::Owned)
}

fn straightened(tag: &str) -> Option<String> {
    let (key, value) = tag.strip_prefix('[')?.strip_suffix(']')?.split_once(QUOTES)?;
    let value = value.trim_end().strip_suffix(QUOTES)?;
    Some(format!("[{key}\"{value}\"]"))
}
