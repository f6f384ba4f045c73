//! Spaces, dashes and quotes as word processors write them, and measuring them in UTF-8.

/// A space within a line, or an invisible character.
pub(crate) const fn is_space(letter: char) -> bool {
    matches!(
        letter,
        ' ' | '\t' | '\u{a0}' | '\u{ad}' | '\u{2000}'..='\u{200f}' | '\u{2028}'..='\u{202f}' | '\u{205f}' | '\u{2060}' | '\u{3000}'
    )
}

/// A space, or the end of a line or a page.
pub(crate) const fn is_blank(letter: char) -> bool {
    matches!(letter, '\n'..='\r') || is_space(letter)
}

/// A hyphen, a dash or a minus sign.
pub(crate) const fn is_dash(letter: char) -> bool {
    matches!(letter, '-' | '\u{2010}'..='\u{2015}' | '−')
}

/// A quotation mark of any shape.
#[cfg(feature = "std")]
pub(crate) const fn is_quote(letter: char) -> bool {
    matches!(letter, '"' | '\'' | '«' | '»' | '\u{2018}'..='\u{201f}' | '″')
}

#[cfg(feature = "std")]
#[inline(always)]
pub(crate) const fn is_line_end(byte: u8) -> bool {
    (byte == b'\n') | (byte == b'\r')
}

/// How many bytes at the start of `text` fit.
#[inline(always)]
pub(crate) fn span(text: &[u8], fits: impl Fn(u8) -> bool) -> usize {
    text.iter().position(|&byte| !fits(byte)).unwrap_or(text.len())
}

/// The length of the first character if it fits, or else 0.
#[inline(always)]
pub(crate) fn first(text: &[u8], fits: impl Fn(char) -> bool) -> usize {
    let (letter, length) = match text.first() {
        None => return 0,
        Some(&byte) if byte.is_ascii() => (byte.into(), 1),
        Some(_) => first_wide(text),
    };
    if fits(letter) { length } else { 0 }
}

/// A limit may have cut the character, which then counts as an unknown one.
fn first_wide(text: &[u8]) -> (char, usize) {
    let length = text.len().min(text[0].leading_ones() as usize);
    let letter = str::from_utf8(&text[..length]).ok().and_then(|letter| letter.chars().next());
    (letter.unwrap_or(char::REPLACEMENT_CHARACTER), length)
}

/// The length of the last character if it fits, or else 0.
#[cfg(feature = "std")]
#[inline]
pub(crate) fn last(text: &[u8], fits: impl Fn(char) -> bool) -> usize {
    let start = text.iter().rposition(|byte| byte.leading_ones() != 1).unwrap_or(0);
    first(&text[start..], fits)
}

/// The length of the characters at the start of `text` that fit.
#[inline]
pub(crate) fn run(text: &[u8], fits: impl Fn(char) -> bool) -> usize {
    let mut length = 0;
    while let more @ 1.. = first(&text[length..], &fits) {
        length += more;
    }
    length
}

/// `text` without the blanks at its end.
#[cfg(feature = "std")]
pub(crate) fn trim_end(mut text: &[u8]) -> &[u8] {
    while let length @ 1.. = last(text, is_blank) {
        text = &text[..text.len() - length];
    }
    text
}
