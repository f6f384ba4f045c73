//! Guessing the encodings of lines that are not UTF-8, with `chardetng`.
//!
//! A file may be joined from several sources, so each block of lines, which is about one game, has a
//! guess of its own. A name or two can mislead that guess, so short blocks get help:
//!
//! - those with too few letters to go by share one guess;
//! - a doubtful one follows its neighbours, if those on both sides agree against it.

use alloc::vec::Vec;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::utf8;

/// With this many different bytes outside ASCII, a block is guessed on its own.
const ENOUGH_EVIDENCE: usize = 4;

/// With this many bytes outside ASCII, a block's own guess stands.
const BEYOND_DOUBT: usize = 16;

/// How many blocks on each side are asked.
const NEIGHBOURS: usize = 4;

/// `chardetng` takes a hint as a country's domain. This one makes it lean to Windows-1252, which
/// includes Latin-1, the encoding of the PGN standard.
const WESTERN: &[u8] = b"fr";

/// Cuts lines into blocks. One starts with the tags of a game, after an empty line that does not
/// follow tags, and after a line of EPD, which ends in a semicolon.
pub(super) fn blocks(lines: &[u8]) -> Vec<&[u8]> {
    let mut blocks = Vec::new();
    let mut start = 0;
    let mut at = 0;
    let mut after_tag = false;
    let mut after_break = false;
    for line in lines.split_inclusive(utf8::is_line_end) {
        let text = line.strip_prefix(utf8::MARK).unwrap_or(line).trim_ascii_start();
        if text.is_empty() {
            let is_end_of_crlf = line == b"\n" && lines[..at].ends_with(b"\r");
            after_break |= !is_end_of_crlf;
        } else {
            let is_tag = text.starts_with(b"[") || text.starts_with(b"; [");
            if at > start && !after_tag && (is_tag || after_break) {
                blocks.push(&lines[start..at]);
                start = at;
            }
            after_tag = is_tag;
            after_break = text.trim_ascii_end().ends_with(b";");
        }
        at += line.len();
    }
    blocks.push(&lines[start..]);
    blocks
}

/// The encoding of each block's lines that are not UTF-8, if it has any.
pub(super) fn encodings(blocks: &[&[u8]]) -> Vec<Option<&'static Encoding>> {
    let all: Vec<Vec<u8>> = blocks.iter().map(|block| foreign_words(block)).collect();
    let foreign: Vec<&[u8]> = all.iter().map(Vec::as_slice).filter(|w| !w.is_empty()).collect();
    let guesses = first_guesses(&foreign);
    let mut settled = foreign.iter().enumerate().map(|(index, words)| {
        let is_doubtful = words.iter().filter(|byte| !byte.is_ascii()).count() < BEYOND_DOUBT;
        let fits = |other: &&'static Encoding| !other.decode_without_bom_handling(words).1;
        let overruling = if is_doubtful { of_neighbours(&guesses, index) } else { None };
        overruling.filter(fits).unwrap_or(guesses[index])
    });
    all.iter().map(|words| if words.is_empty() { None } else { settled.next() }).collect()
}

fn first_guesses(blocks: &[&[u8]]) -> Vec<&'static Encoding> {
    let mut scraps = Vec::new();
    let mut guesses = Vec::new();
    for words in blocks {
        if is_enough(words) {
            guesses.push(Some(guess(words, None)));
        } else {
            guesses.push(None);
            scraps.extend_from_slice(words);
        }
    }
    let mut shared = guess(&scraps, None);
    if !is_enough(&scraps) && !guesses.contains(&Some(shared)) {
        shared = guess(&scraps, Some(WESTERN));
    }
    guesses.into_iter().map(|guess| guess.unwrap_or(shared)).collect()
}

/// The guess that more blocks near `index` have than one side holds.
fn of_neighbours(guesses: &[&'static Encoding], index: usize) -> Option<&'static Encoding> {
    let before = guesses[..index].iter().rev().take(NEIGHBOURS);
    let near = before.chain(guesses[index + 1..].iter().take(NEIGHBOURS)).copied();
    near.clone().find(|&one| near.clone().filter(|&other| other == one).count() > NEIGHBOURS)
}

/// The words with bytes outside ASCII, of the lines that are not UTF-8.
fn foreign_words(block: &[u8]) -> Vec<u8> {
    let lines = block.split_inclusive(utf8::is_line_end);
    let foreign = lines.filter(|line| str::from_utf8(line).is_err());
    let words = foreign.flat_map(|line| line.split_inclusive(utf8::ends_word));
    words.filter(|word| !word.is_ascii()).flatten().copied().collect()
}

fn is_enough(words: &[u8]) -> bool {
    let high_bytes = words.iter().filter_map(|byte| byte.checked_sub(0x80));
    let seen = high_bytes.fold(0_u128, |seen, byte| seen | (1 << byte));
    seen.count_ones() as usize >= ENOUGH_EVIDENCE
}

fn guess(words: &[u8], hint: Option<&[u8]>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // Not as the last bytes, so that a file cut inside a character keeps its encoding.
    detector.feed(words, false);
    detector.guess(hint, Utf8Detection::Deny)
}
