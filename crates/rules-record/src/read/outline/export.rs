//! The fast path to the outline of a PGN game as programs export it: one plain tag a line, numbered
//! moves, a result and the next game's tags. For anything else it gives up, and the rules decide.
//!
//! The moves are not cut into tokens, but scanned in blocks of 64 bytes with one bit for each byte.
//! A prefix XOR over the bits of the braces marks the comments, as simdjson marks strings. Outside
//! them, the scan stops only at the few bytes that could end a game.

use alloc::vec::Vec;

use super::Outline;
use crate::read::lexer::tag::{self, Form, TagSpan};
use crate::spelling::{is_line_end, span};
use crate::{limits, scan};
use rules_core::support::Cpu;

const BLOCK: usize = 64;

/// The bit that makes a letter small.
const LOWER_CASE: u8 = 0x20;

/// Fills `outline` for the first game of `text`, or gives up with `None`.
pub(super) fn find(text: &[u8], cpu: Cpu, outline: &mut Outline) -> Option<()> {
    cpu.run(
        #[inline(always)]
        |_| find_anywhere(text, outline),
    )
}

#[inline(always)]
fn find_anywhere(text: &[u8], outline: &mut Outline) -> Option<()> {
    let tags_end = read_tags(text, &mut outline.tags)?;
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

/// Reads the tags, and returns their length.
#[inline(always)]
fn read_tags(text: &[u8], tags: &mut Vec<TagSpan>) -> Option<usize> {
    tags.clear();
    let mut start = 0;
    while *text.get(start)? == b'[' && tags.len() < limits::TAGS {
        let (tag, next_line) = read_tag(text, start)?;
        // If `Event` or the first tag comes again, another game may have begun.
        let starts_like = |name: &[u8]| match (text[tag.name.start..].first_chunk(), name) {
            (Some([a, b]), [c, d, ..]) => ((a ^ c) | (b ^ d)) & !LOWER_CASE == 0,
            _ => true,
        };
        if starts_like(b"Event") || starts_like(&text[1..]) {
            let name = &text[tag.name.clone()];
            if tags.iter().any(|earlier| earlier.is_named(text, name)) {
                return None;
            }
        }
        tags.push(tag);
        start = next_line;
    }
    if start == 0 { None } else { Some(start) }
}

/// The line `[Name "value"]` with no escapes, and where the next line starts.
#[inline(always)]
fn read_tag(text: &[u8], start: usize) -> Option<(TagSpan, usize)> {
    let line: &[u8; 32] = text[start + 1..].first_chunk()?;
    let in_name = scan::mask::<32>(|index| scan::is_letter_or_digit(line[index]));
    let name_length = in_name.trailing_ones() as usize;
    if name_length == 0 || !line.get(name_length..)?.starts_with(b" \"") {
        return None;
    }
    let name = start + 1..start + 1 + name_length;
    let value_start = name.end + 2;
    let value = value_start..value_start + scan::find(&text[value_start..], *b"\"\\\n\r")?;
    let next_line = match text[value.end..] {
        _ if value.len() > limits::TAG => return None,
        [b'"', b']', b'\n', ..] => value.end + 3,
        [b'"', b']', b'\r', b'\n', ..] => value.end + 4,
        _ => return None,
    };
    Some((TagSpan { whole: start..value.end + 2, name, value, form: Form::Valid }, next_line))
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

/// Where the result after the moves ends. A game this short has no comment past the limit.
#[inline(always)]
fn end_of_result(moves: &[u8]) -> Option<usize> {
    // All ones if the block before ended inside a comment.
    let mut carried = 0;
    for start in (0..limits::COMMENT).step_by(BLOCK) {
        let block: &[u8; BLOCK + 1] = moves.get(start..)?.first_chunk()?;
        let opening = scan::mask::<BLOCK>(|index| block[index] == b'{');
        let closing = scan::mask::<BLOCK>(|index| block[index] == b'}');
        let suspects = scan::mask::<BLOCK>(|index| could_end_game(block[index], block[index + 1]));
        let in_comment = prefix_xor(opening | closing) ^ carried;
        carried = (in_comment.cast_signed() >> 63).cast_unsigned();
        let stray_braces = (opening & !in_comment) | (closing & in_comment);
        let mut stops = (suspects & !in_comment) | stray_braces;
        while stops != 0 {
            let (before, rest) = moves.split_at(start + stops.trailing_zeros() as usize);
            match (before, rest) {
                // Castling, and lines that start with anything but the move number 1.
                ([.., b'O'], [b'-', b'O', ..]) => {}
                (_, [b'\n', b'1', b'0'..=b'9' | b'-' | b'/', ..]) => {}
                (_, [b'\n', b'(' | b')' | b'$' | b'*', ..] | [b'\n', b'0', b'-', b'1', ..]) => {}
                // The four results.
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
            let (expected, _) = Outline::by_the_rules(text.as_bytes(), Dialect::Pgn);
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
