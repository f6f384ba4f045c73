//! Searches in bytes that are likely to be UTF-8. The crates behind the `encodings` feature do them
//! with vector instructions.

/// The byte order mark. Files that are joined keep theirs, so it may stand anywhere.
pub(super) const MARK: &[u8] = "\u{feff}".as_bytes();

pub(super) fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Spaces and the punctuation below `0`, which no encoding uses inside a character.
pub(super) fn ends_word(byte: &u8) -> bool {
    *byte < b'0'
}

/// With no early exit, this is vectorized, and faster than `<[u8]>::is_ascii`.
pub(super) fn is_ascii(bytes: &[u8]) -> bool {
    let (blocks, rest) = bytes.as_chunks::<128>();
    let mut all = [0; 128];
    for block in blocks {
        for (all, byte) in all.iter_mut().zip(block) {
            *all |= byte;
        }
    }
    all.is_ascii() && rest.is_ascii()
}

/// How many bytes at the start are UTF-8.
pub(super) fn valid_length(bytes: &[u8]) -> usize {
    #[cfg(feature = "encodings")]
    return encoding_rs::Encoding::utf8_valid_up_to(bytes);
    #[cfg(not(feature = "encodings"))]
    str::from_utf8(bytes).map_or_else(|error| error.valid_up_to(), str::len)
}

pub(super) fn find_mark(bytes: &[u8]) -> Option<usize> {
    #[cfg(feature = "encodings")]
    return memchr::memmem::find(bytes, MARK);
    #[cfg(not(feature = "encodings"))]
    bytes.windows(MARK.len()).position(|window| window == MARK)
}

/// The length of the whole lines that `bytes` starts with.
pub(super) fn whole_lines(bytes: &[u8]) -> Option<usize> {
    Some(bytes.iter().rposition(is_line_end)? + 1)
}

/// Where a line that goes on past `bytes` is cut: after a word, or else before a character.
pub(super) fn part_of_line(bytes: &[u8]) -> usize {
    const LONGEST_CHARACTER: usize = 4;

    if let Some(end) = bytes.iter().rposition(ends_word) {
        return end + 1;
    }
    let starts_character = |&at: &usize| bytes[at].leading_ones() != 1;
    (1..bytes.len()).rev().take(LONGEST_CHARACTER).find(starts_character).unwrap_or(bytes.len())
}
