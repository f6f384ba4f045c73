//! The outline of a PGN game as programs export it, found without cutting its moves into tokens.
//!
//! The moves are scanned in blocks of 64 bytes, with one bit for each byte. A prefix XOR over the
//! bits of the braces marks the comments, as simdjson marks strings. Outside them, the scan stops
//! at each byte that could end a game. If that is anything but castling, or a result with the next
//! game's tags after it, the scan gives up and [`outline`](super::outline) decides.

use super::outline::Outline;
use super::tag::{self, Form, TagSpan};
use crate::limits;
use crate::scan::{self, LANES, Lanes};
use crate::spelling::{is_line_end, span};
use rules_core::support::Cpu;

const BLOCK: usize = 64;

/// Fills `outline` for the first game of `text`, or gives up with `None`.
pub(super) fn find(text: &[u8], cpu: Cpu, outline: &mut Outline) -> Option<()> {
    scan::run_on(
        cpu,
        #[inline(always)]
        || find_anywhere(text, outline),
    )
}

#[inline(always)]
fn find_anywhere(text: &[u8], outline: &mut Outline) -> Option<()> {
    let tags_end = read_tags(text, outline)?;
    let start = tags_end + blanks(&text[tags_end..]);
    let moves = &text[start..];
    let digits = span(moves, |byte| byte.is_ascii_digit());
    if !(1..=3).contains(&digits) || moves.get(digits) != Some(&b'.') {
        return None;
    }
    let result_end = start + end_of_result(moves)?;
    let length = result_end + blanks(&text[result_end..]);
    let (game, next) = text.split_at(length);
    let has_tag = next.starts_with(b"[Event \"") || tag::opens(next);
    if !has_tag || !game.ends_with(b"\n") {
        return None;
    }
    outline.moves_start = start;
    outline.prose_start = None;
    outline.length = length;
    Some(())
}

#[inline(always)]
fn blanks(text: &[u8]) -> usize {
    span(text, |byte| byte == b' ' || is_line_end(byte))
}

/// Reads lines of `[Name "value"]` with no escapes and no name twice, and returns their length.
#[inline(always)]
fn read_tags(text: &[u8], outline: &mut Outline) -> Option<usize> {
    outline.tags.clear();
    let mut names = NameFilter::default();
    let mut start = 0;
    while *text.get(start)? == b'[' && outline.tags.len() < limits::TAGS {
        let line: &[u8; 33] = text[start..].first_chunk()?;
        let name_characters =
            |from: usize| Some(Lanes::new(line[from..].first_chunk()?).letters_and_digits());
        let letters = name_characters(1)? | (name_characters(1 + LANES)? << LANES);
        let name_length = letters.trailing_ones() as usize;
        if name_length == 0 || !line.get(1 + name_length..)?.starts_with(b" \"") {
            return None;
        }
        let name = start + 1..start + 1 + name_length;
        let value_start = name.end + 2;
        let value_length = scan::find(&text[value_start..], *b"\"\\\n\r")?;
        let value_end = value_start + value_length;
        let next_line = match text[value_end..] {
            [b'"', b']', b'\n', ..] => value_end + 3,
            [b'"', b']', b'\r', b'\n', ..] => value_end + 4,
            _ => return None,
        };
        let same_name =
            |tag: &TagSpan| text[tag.name.clone()].eq_ignore_ascii_case(&text[name.clone()]);
        let may_repeat = names.insert(line, name_length);
        if value_length > limits::TAG || (may_repeat && outline.tags.iter().any(same_name)) {
            return None;
        }
        outline.tags.push(TagSpan {
            whole: start..value_end + 2,
            name,
            value: value_start..value_end,
            form: Form::Sound,
            is_repeat: false,
        });
        start = next_line;
    }
    if start == 0 { None } else { Some(start) }
}

/// A Bloom filter with one hash, over the names of a game's tags.
#[derive(Default)]
struct NameFilter([u64; 8]);

impl NameFilter {
    /// Adds the name after the bracket of `line`, and tells whether it may have been there.
    #[inline(always)]
    fn insert(&mut self, line: &[u8; 33], name_length: usize) -> bool {
        const LOWER_CASE: u64 = 0x2020_2020_2020_2020;
        /// Fibonacci hashing: 2^64 over the golden ratio.
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

        let first_eight = u64::from_le_bytes(core::array::from_fn(|index| line[1 + index]));
        let name = (first_eight | LOWER_CASE) << (8 * 8_usize.saturating_sub(name_length));
        let hash = (name.swap_bytes() ^ name_length as u64).wrapping_mul(SPREAD) >> 55;
        let word = &mut self.0[hash as usize / 64];
        let bit = 1 << (hash % 64);
        let was_there = *word & bit != 0;
        *word |= bit;
        was_there
    }
}

/// Whether a byte outside comments could be part of a result, start a tag or a comment that has no
/// braces, or end the line before an empty one or a move number 1.
#[inline(always)]
fn could_end_game(byte: u8, next: u8) -> bool {
    let is_in_result = (byte == b'-') | (byte == b'*') | (byte == b'/') | (byte == b':');
    let is_opener = (byte == b'[') | (byte == b';') | (byte == b'%');
    let is_low = next.cast_signed() <= b'1'.cast_signed();
    let is_odd_line_end = ((byte == b'\n') & is_low) | ((byte == b'\r') & (next != b'\n'));
    is_in_result | is_opener | is_odd_line_end | !byte.is_ascii()
}

/// Each bit becomes the parity of itself and all lower bits.
#[inline(always)]
fn prefix_xor(mut bits: u64) -> u64 {
    for shift in [1, 2, 4, 8, 16, 32] {
        bits ^= bits << shift;
    }
    bits
}

#[inline(always)]
fn end_of_result(moves: &[u8]) -> Option<usize> {
    // All ones if the block before ended inside a comment.
    let mut carried = 0;
    for start in (0..limits::COMMENT).step_by(BLOCK) {
        let block: &[u8; BLOCK + 1] = moves.get(start..)?.first_chunk()?;
        let opening = scan::mask_of_64(|index| block[index] == b'{');
        let closing = scan::mask_of_64(|index| block[index] == b'}');
        let suspects = scan::mask_of_64(|index| could_end_game(block[index], block[index + 1]));
        let in_comment = prefix_xor(opening | closing) ^ carried;
        carried = (in_comment.cast_signed() >> 63).cast_unsigned();
        let stray_braces = (opening & !in_comment) | (closing & in_comment);
        let mut stops = (suspects & !in_comment) | stray_braces;
        while stops != 0 {
            let (before, rest) = moves.split_at(start + stops.trailing_zeros() as usize);
            match (before, rest) {
                ([.., b'O'], [b'-', b'O', ..]) => {}
                (_, [b'\n', b'1', b'0'..=b'9' | b'-' | b'/', ..]) => {}
                (_, [b'\n', b'(' | b')' | b'$' | b'*', ..] | [b'\n', b'0', b'-', b'1', ..]) => {}
                ([.., b' ' | b'\n'], [b'*', ..]) => return Some(before.len() + 1),
                ([.., b' ' | b'\n', b'1'], [b'-', b'0', ..])
                | ([.., b' ' | b'\n', b'0'], [b'-', b'1', ..]) => return Some(before.len() + 2),
                ([.., b' ' | b'\n', b'1'], _) if rest.starts_with(b"/2-1/2") => {
                    return Some(before.len() + 6);
                }
                _ => return None,
            }
            stops &= stops - 1;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use alloc::format;
    use alloc::string::String;

    use super::*;
    use crate::Dialect;
    use crate::read::outline::{self, Found};
    use rules_core::{Dice, Random};

    #[rustfmt::skip]
    const PIECES: [&str; 15] = [
        "e4 ", "Nf3 ", "O-O ", "12. ", "\n", "\n15. ", "{ a - b; [c] 1-0\n\n} ", "(", ")", "1. ",
        "{", "}", "\r\n", "1-0 ", "; x",
    ];

    #[test]
    fn every_kernel_outlines_a_game_as_the_tokens_do() {
        let mut dice = Dice::new(1);
        let mut decided = 0;
        for _ in 0..20_000 {
            let count = dice.below(12);
            let moves: String = (0..count).map(|_| PIECES[dice.below(15) as usize]).collect();
            let text = format!("[Event \"a\"]\n\n1. {moves} 0-1\n\n[Event \"{:99}\"]", "b");
            let mut expected = Outline::default();
            let found = outline::find(text.as_bytes(), true, Dialect::Pgn, &mut expected);
            assert_eq!(found, Found::Game);
            for cpu in Cpu::all() {
                let mut outline = Outline::default();
                if find(text.as_bytes(), cpu, &mut outline).is_some() {
                    assert_eq!(outline, expected, "{text}");
                    decided += 1;
                }
            }
        }
        assert!(decided > 2_000, "{decided}");
    }
}
