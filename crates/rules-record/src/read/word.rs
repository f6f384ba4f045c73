//! Where a word among the moves ends, and whether it has the shape of a move.

use crate::Dialect;
use crate::spelling::{dash, ellipsis, spaces, span, wide_space};

const EN_PASSANT: [&[u8]; 3] = [b"(e.p.)", b"(e.p)", b"(ep)"];

/// Whether an ASCII byte can go on a word.
pub(super) const fn is_word_byte(byte: u8) -> bool {
    let is_delimiter = matches!(
        byte,
        b'{' | b'}' | b'(' | b')' | b'[' | b']' | b';' | b'%' | b'$' | b'*' | b'!' | b'?'
    );
    byte.is_ascii_graphic() && !is_delimiter && byte != b'.' && byte != b','
}

/// The length of the mark for en passant in parentheses that `text` starts with.
pub(super) fn en_passant_length(text: &[u8]) -> usize {
    EN_PASSANT.iter().find(|mark| text.starts_with(mark)).map_or(0, |mark| mark.len())
}

/// The length of the word that `text` starts with.
pub(super) fn length(text: &[u8], dialect: Dialect) -> usize {
    match dialect {
        Dialect::Pgn => unspaced_length(text),
        Dialect::Pdn => spaced_length(text),
    }
}

fn unspaced_length(text: &[u8]) -> usize {
    let mut length = 0;
    loop {
        let (word, rest) = text.split_at(length);
        let more = continuation(word, rest);
        if more == 0 {
            return length;
        }
        length += more;
    }
}

/// How many bytes at the start of `rest` go on `word`.
fn continuation(word: &[u8], rest: &[u8]) -> usize {
    match (word, rest) {
        // A result or a move number may follow a check without a space.
        ([_, .., b'+' | b'#'], [b'0'..=b'9' | 0xbd, ..] | [0xc2, 0xbd, ..]) => 0,
        // The dots of `e.p.`, and the brackets of a promotion such as `e8(Q)`.
        ([.., b'e'], [b'.', b'p', b'.', ..]) => 3,
        ([.., b'e'], [b'.', b'p', ..]) => 2,
        ([.., b'1' | b'8'], [b'(', b'A'..=b'Z', b')', ..]) => 3,
        (_, [0x80..=0xff, ..]) if wide_space(rest) > 0 || ellipsis(rest) > 0 => 0,
        (_, [0xc2..=0xff, after @ ..]) => 1 + span(after, |byte| byte & 0xc0 == 0x80),
        (_, [0x80..=0xff, ..]) => 1,
        (_, [byte, ..]) => usize::from(is_word_byte(*byte)),
        (_, []) => 0,
    }
}

/// A PDN move may have white space round its separators.
fn spaced_length(text: &[u8]) -> usize {
    let blanks = |from: usize| {
        let ascii = span(&text[from..], |byte| byte.is_ascii_whitespace());
        ascii + wide_space(&text[from + ascii..])
    };
    let starts_square = |at: usize| text.get(at).is_some_and(u8::is_ascii_alphanumeric);
    let mut length = unspaced_length(text);
    if !starts_square(0) {
        return length;
    }
    loop {
        let mut next = length + blanks(length);
        if !ends_in_separator(&text[..length]) {
            match separator(&text[next..]) {
                0 => return length,
                sign => next += sign + blanks(next + sign),
            }
        }
        if !starts_square(next) {
            return length;
        }
        length = next + unspaced_length(&text[next..]);
    }
}

/// The length of the sign between two squares that `text` starts with.
fn separator(text: &[u8]) -> usize {
    match text {
        [b'x' | b'X' | b':' | 0xd7, ..] => 1,
        [0xc3, 0x97, ..] => 2,
        _ => dash(text),
    }
}

fn ends_in_separator(word: &[u8]) -> bool {
    (1..=word.len().min(3)).any(|length| separator(&word[word.len() - length..]) == length)
}

/// Whether a word could be a move in some position and language. This tells moves from prose.
pub(super) fn is_move_shaped(word: &[u8], dialect: Dialect) -> bool {
    match dialect {
        Dialect::Pgn => is_castling_shaped(word) || is_algebraic_shaped(word),
        Dialect::Pdn => is_path_shaped(word),
    }
}

/// Whether a move of PDN follows on this line.
pub(super) fn starts_with_path(text: &[u8]) -> bool {
    let text = &text[spaces(text)..];
    text.first().is_some_and(u8::is_ascii_digit) && is_path_shaped(&text[..unspaced_length(text)])
}

fn is_castling_shaped(word: &[u8]) -> bool {
    let fits = |byte: &u8| b"Oo0-+#".contains(byte) || !byte.is_ascii();
    matches!(word, [b'O' | b'o' | b'0', _, _, ..]) && word.iter().all(fits)
}

fn is_algebraic_shaped(word: &[u8]) -> bool {
    let has_square = word.windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
    let fits = |byte: &u8| {
        let is_letter = matches!(byte, b'a'..=b'h' | b'A'..=b'Z' | 0x80..);
        is_letter || b"12345678xqrnp:=/+#-@.()".contains(byte)
    };
    has_square && word[1..].iter().all(fits)
}

fn is_path_shaped(word: &[u8]) -> bool {
    let fits = |byte: &u8| {
        let is_square_part = matches!(byte, b'0'..=b'9' | b'a'..=b'l');
        is_square_part || b"-xX:".contains(byte) || !byte.is_ascii_graphic()
    };
    let numbers = word.split(|byte| !byte.is_ascii_digit()).filter(|number| !number.is_empty());
    word.iter().all(fits) && numbers.clone().count() > 1 && numbers.clone().all(|n| n.len() < 3)
}
