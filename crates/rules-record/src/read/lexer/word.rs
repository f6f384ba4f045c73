//! Where a word among the moves ends, and whether it has the shape of a move.

use crate::Dialect;
use crate::spelling::{first, is_blank, is_dash, is_space, last, run};

/// Whether a character can go on a word.
#[inline]
pub(super) const fn is_word_part(letter: char) -> bool {
    match letter {
        '{' | '}' | '(' | ')' | '[' | ']' | ';' | '%' | '$' | '*' | '!' | '?' => false,
        '.' | ',' | '…' => false,
        _ => !letter.is_ascii_control() && !is_space(letter),
    }
}

/// The sign between two squares of PDN.
const fn is_separator(letter: char) -> bool {
    matches!(letter, 'x' | 'X' | ':' | '×') || is_dash(letter)
}

/// The length of the word that `text` starts with.
pub(super) fn length(text: &[u8], dialect: Dialect) -> usize {
    let mut length = unspaced_length(text);
    if dialect == Dialect::Pdn && starts_square(text) {
        while let Some(square) = next_square(text, length) {
            length = square + unspaced_length(&text[square..]);
        }
    }
    length
}

fn unspaced_length(text: &[u8]) -> usize {
    let starts_figure = |rest| first(rest, |letter| matches!(letter, '0'..='9' | '½')) > 0;
    let mut length = 0;
    loop {
        length += match text.split_at(length) {
            // A result or a move number may follow a check without a space.
            ([_, .., b'+' | b'#'], rest) if starts_figure(rest) => return length,
            // The dots of `e.p.`, and the brackets of a promotion such as `e8(Q)`.
            ([.., b'e'], [b'.', b'p', b'.', ..]) => 3,
            ([.., b'e'], [b'.', b'p', ..]) => 2,
            ([.., b'1' | b'8'], [b'(', b'A'..=b'Z', b')', ..]) => 3,
            (_, rest) => match first(rest, is_word_part) {
                0 => return length,
                more => more,
            },
        };
    }
}

fn starts_square(text: &[u8]) -> bool {
    text.first().is_some_and(u8::is_ascii_alphanumeric)
}

/// Where a move of PDN goes on after `end`, if there are blanks round a separator, as in `9 - 13`.
fn next_square(text: &[u8], end: usize) -> Option<usize> {
    let mut at = end + run(&text[end..], is_blank);
    if last(&text[..end], is_separator) == 0 {
        match first(&text[at..], is_separator) {
            0 => return None,
            separator => at += separator,
        }
        at += run(&text[at..], is_blank);
    }
    if starts_square(&text[at..]) { Some(at) } else { None }
}

/// Whether a word could be a move in some position and language. Any character outside ASCII fits,
/// since it may be a figurine, a dash or a piece's letter.
pub(in crate::read) fn is_move_shaped(word: &[u8], dialect: Dialect) -> bool {
    match dialect {
        Dialect::Pgn => is_castling_shaped(word) || is_algebraic_shaped(word),
        Dialect::Pdn => is_path_shaped(word),
    }
}

/// Whether a move of PDN follows on this line.
pub(super) fn starts_with_path(text: &[u8]) -> bool {
    let text = &text[run(text, is_space)..];
    text.first().is_some_and(u8::is_ascii_digit) && is_path_shaped(&text[..unspaced_length(text)])
}

fn is_castling_shaped(word: &[u8]) -> bool {
    let fits = |byte: &u8| b"Oo0-+#".contains(byte) || !byte.is_ascii();
    matches!(word, [b'O' | b'o' | b'0', _, _, ..]) && word.iter().all(fits)
}

/// It names a square, and after the piece has no small letter that a move could not have.
fn is_algebraic_shaped(word: &[u8]) -> bool {
    let has_square = word.windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
    let fits = |byte: &u8| {
        let is_letter = matches!(byte, b'a'..=b'h' | b'A'..=b'Z') || !byte.is_ascii();
        is_letter || b"12345678xqrnp:=/+#-@.()".contains(byte)
    };
    has_square && word[1..].iter().all(fits)
}

/// It has two or more squares, each of one or two digits.
fn is_path_shaped(word: &[u8]) -> bool {
    let fits = |byte: &u8| {
        let is_square_part = matches!(byte, b'0'..=b'9' | b'a'..=b'l');
        is_square_part || b"-xX:".contains(byte) || !byte.is_ascii_graphic()
    };
    let numbers = word.split(|byte| !byte.is_ascii_digit()).filter(|number| !number.is_empty());
    word.iter().all(fits) && numbers.clone().count() > 1 && numbers.clone().all(|n| n.len() < 3)
}
