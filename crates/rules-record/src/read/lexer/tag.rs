//! The syntax of one tag.

use core::ops::Range;

use crate::limits;
use crate::spelling::{
    first, is_blank, is_line_end, is_quote, is_space, last, run, span, trim_end,
};
use crate::tags::is_name_byte;

/// No tag within the limit has more bytes, with any characters and escapes.
pub(in crate::read) const MAX_BYTES: usize = 4 * limits::TAG;

/// The most lines that a wrapped value is followed over.
const MAX_LINES: usize = 200;

pub(in crate::read) const SYNTAX: &str = "a tag is written `[Name \"value\"]`";

/// Where a tag and its parts lie in the text of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::read) struct TagSpan {
    pub(in crate::read) whole: Range<usize>,
    pub(in crate::read) name: Range<usize>,
    pub(in crate::read) value: Range<usize>,
    pub(in crate::read) form: Form,
}

impl TagSpan {
    /// Whether it has this name, in any case.
    #[inline(always)]
    pub(in crate::read) fn is_named(&self, game: &[u8], name: &[u8]) -> bool {
        self.name.len() == name.len() && game[self.name.clone()].eq_ignore_ascii_case(name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Form {
    Valid,
    Wrapped,
    /// It has a name, but no value can be made out.
    Malformed,
}

/// A value in quotes, and where the closer after it ends.
pub(super) struct Quoted {
    pub(super) value: Range<usize>,
    pub(super) end: usize,
    is_wrapped: bool,
}

/// The name after the `[` at `start`.
fn name_after(text: &[u8], start: usize) -> Range<usize> {
    let name_start = start + 1 + run(&text[start + 1..], is_blank);
    name_start..name_start + span(&text[name_start..], is_name_byte)
}

/// Whether `text` starts with a bracket, a name and a quote.
pub(in crate::read) fn opens(text: &[u8]) -> bool {
    if !text.starts_with(b"[") {
        return false;
    }
    let name = name_after(text, 0);
    let rest = &text[name.end..];
    let is_apostrophe = rest.starts_with(b"'");
    !name.is_empty() && !is_apostrophe && first(&rest[run(rest, is_space)..], is_quote) > 0
}

/// The first line of `text` that surely opens a game: a tag after an empty line, or `Event`.
pub(in crate::read) fn next_game(text: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'[', text).find(|&at| {
        let (before, tag) = text.split_at(at);
        let after_gap =
            matches!(before, [.., b'\n', b'\n'] | [.., b'\n', b'\r', b'\n'] | [.., b'\r', b'\r']);
        let starts_line = matches!(before, [.., b'\n' | b'\r']);
        (after_gap || (starts_line && tag.starts_with(b"[Event "))) && opens(tag)
    })
}

/// The tag at the `[` at `start`, or `None` if the bracket opens something else.
pub(super) fn read(text: &[u8], start: usize) -> Option<TagSpan> {
    let near = &text[..text.len().min(start + MAX_BYTES)];
    let name = name_after(near, start);
    if name.is_empty() {
        return None;
    }
    if let Some(Quoted { value, end, is_wrapped }) = quoted(near, name.end, b']') {
        let form = if is_wrapped { Form::Wrapped } else { Form::Valid };
        return Some(TagSpan { whole: start..end, name, value, form });
    }
    if !is_meant_as_tag(near, start, name.clone()) {
        return None;
    }
    let end = start + span(&text[start..], |byte| !is_line_end(byte));
    let value = end..end;
    Some(TagSpan { whole: start..end, name, value, form: Form::Malformed })
}

/// Tells a broken tag from a title or a remark in brackets.
fn is_meant_as_tag(text: &[u8], start: usize, name: Range<usize>) -> bool {
    const USUAL: [&str; 10] =
        ["Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN", "SetUp", "Variant"];
    let rest = &text[name.end..];
    let inside = &rest[..span(rest, |byte| !is_line_end(byte) && byte != b']' && byte != b'[')];
    let is_usual = USUAL.iter().any(|usual| usual.as_bytes() == &text[name.clone()]);
    let starts_line = start == 0 || is_line_end(text[start - 1]);
    let is_cut_short = inside.len() == rest.len();
    opens(&text[start..]) || inside.contains(&b'"') || (starts_line && (is_usual || is_cut_short))
}

/// The value in quotes after `from`.
///
/// A quote ends the value only if the closer follows, so bare quotes inside it do no harm. The
/// value goes on to later lines only if it cannot end on its own, and never to a line with a tag.
pub(super) fn quoted(text: &[u8], from: usize, closer: u8) -> Option<Quoted> {
    let opening_start = from + run(&text[from..], is_blank);
    let start = opening_start + first(&text[opening_start..], is_quote);
    let opening = &text[opening_start..start];
    if opening.is_empty() {
        return None;
    }
    let mut lines = 0;
    let mut doubtful = None;
    for at in memchr::memchr3_iter(closer, b'\n', b'\r', &text[start..]) {
        let at = start + at;
        if text[at] != closer {
            lines += 1;
            let next_line = &text[at + 1..];
            let has_tag = opens(&next_line[run(next_line, is_space)..]);
            if doubtful.is_some() || has_tag || lines == MAX_LINES {
                break;
            }
            continue;
        }
        let inside = trim_end(&text[start..at]);
        let length @ 1.. = last(inside, is_quote) else { continue };
        let value = &inside[..inside.len() - length];
        let found =
            Quoted { value: start..start + value.len(), end: at + 1, is_wrapped: lines > 0 };
        let backslashes = value.iter().rev().take_while(|&&byte| byte == b'\\').count();
        let is_other_shape = opening == b"\"" && !inside.ends_with(b"\"");
        if backslashes.is_multiple_of(2) && !is_other_shape {
            return Some(found);
        }
        // With no better end on the line, a backslash before the quote was meant as itself.
        doubtful = Some(found);
    }
    doubtful
}
