//! Spaces, dashes and quotes as word processors write them, in UTF-8 and in Windows-1252.
//!
//! Each function gives the length of its character at the start of a text, or 0.

/// How many bytes at the start of `text` fit.
#[inline(always)]
pub(crate) fn span(text: &[u8], fits: impl Fn(u8) -> bool) -> usize {
    text.iter().position(|&byte| !fits(byte)).unwrap_or(text.len())
}

/// A space that is not ASCII, or an invisible character such as a byte order mark.
pub(crate) fn wide_space(text: &[u8]) -> usize {
    match text {
        [0xa0, ..] => 1,
        [0xc2, 0xa0 | 0xad, ..] => 2,
        [0xe2, 0x80, 0x80..=0x8f | 0xa8..=0xaf, ..]
        | [0xe2, 0x81, 0x9f | 0xa0, ..]
        | [0xe3, 0x80, 0x80, ..]
        | [0xef, 0xbb, 0xbf, ..] => 3,
        _ => 0,
    }
}

/// A run of spaces within a line.
pub(crate) fn spaces(text: &[u8]) -> usize {
    let mut length = 0;
    loop {
        length += span(&text[length..], |byte| byte == b' ' || byte == b'\t');
        match wide_space(&text[length..]) {
            0 => return length,
            wide => length += wide,
        }
    }
}

/// A hyphen, a dash or a minus sign.
pub(crate) fn dash(text: &[u8]) -> usize {
    match text {
        [b'-' | 0x96 | 0x97, ..] => 1,
        [0xe2, 0x80, 0x90..=0x95, ..] | [0xe2, 0x88, 0x92, ..] => 3,
        _ => 0,
    }
}

/// Three dots as one character.
#[cfg(feature = "std")]
pub(crate) fn ellipsis(text: &[u8]) -> usize {
    match text {
        [0x85, ..] => 1,
        [0xe2, 0x80, 0xa6, ..] => 3,
        _ => 0,
    }
}

/// A quotation mark of any shape.
#[cfg(feature = "std")]
pub(crate) fn quote(text: &[u8]) -> usize {
    match text {
        [b'"' | b'\'' | 0x84 | 0x91..=0x94 | 0xab | 0xbb, ..] => 1,
        [0xc2, 0xab | 0xbb, ..] => 2,
        [0xe2, 0x80, 0x98..=0x9f | 0xb3, ..] => 3,
        _ => 0,
    }
}

/// Whether a byte ends a line.
#[inline(always)]
#[cfg(feature = "std")]
pub(crate) const fn is_line_end(byte: u8) -> bool {
    (byte == b'\n') | (byte == b'\r')
}
