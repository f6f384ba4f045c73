//! Writing comments so that no reader takes them for play.
//!
//! GNU Backgammon knows comments only above the match. Below that it reads every line as a row: it
//! looks for a left entry after the first `)`, and for a right entry at the second `:` or after two
//! spaces. An invisible character at those places stops it, and leaves the comment as it was for
//! people and for this crate.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::directive::Directive;
use super::typography::{WORD_JOINER, plain_spaces, plain_tag};
use crate::notation::scan::after;

/// The most characters of a comment that are written, so that its line can be read back.
const MAX_COMMENT: usize = 16_000;

/// GNU Backgammon takes whatever follows this many bytes for a new line.
const GNU_LINE: usize = 1023;

/// So many characters fit into such a line, even if each takes four bytes.
const SHORT_LINE: usize = 250;

/// How the entries start that GNU Backgammon acts on, apart from rolls.
const GNU_WORDS: [&str; 6] = ["double", "beavers", "raccoons", "take", "drop", "win"];

/// Text that stays on its line.
pub(super) fn one_line(text: &str, limit: usize) -> String {
    let plain = |letter: char| {
        if matches!(letter, '\t'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}') {
            ' '
        } else if letter.is_control() {
            char::REPLACEMENT_CHARACTER
        } else {
            letter
        }
    };
    plain_spaces(text).chars().take(limit).map(plain).collect()
}

/// A comment that stays on its line and sets up no position.
pub(super) fn plain_comment(comment: &str) -> String {
    let comment = one_line(comment, MAX_COMMENT);
    let comment = plain_tag(comment.trim());
    if Directive::read(&comment).is_some() { format!("; {comment}") } else { comment.into_owned() }
}

/// The lines for plain comments above a match.
pub(super) fn header_lines(comments: &[String]) -> String {
    let line = |comment: &String| match comment.strip_prefix("[Game ") {
        // GNU Backgammon fails to import a file with a tag of this name.
        Some(value) => format!("; [Game{WORD_JOINER} {value}\n"),
        None => format!("; {comment}\n"),
    };
    comments.iter().map(line).collect()
}

/// Whether GNU Backgammon looks for an entry after this start of a line.
fn opens_cell(start: &str) -> bool {
    let words = start.trim_end();
    words.ends_with(')') || start.len() - words.len() >= 2
}

/// Whether GNU Backgammon would act on `rest`, after this start of a line.
fn is_misread(start: &str, rest: &str) -> bool {
    if let [.., b'1'..=b'6', b'1'..=b'6'] = start.as_bytes()
        && rest.starts_with(':')
    {
        let before_dice = &start[..start.len() - 2];
        return opens_cell(before_dice) || before_dice.matches(':').count() == 1;
    }
    GNU_WORDS.iter().any(|word| after(rest, word).is_some()) && opens_cell(start)
}

fn game_line(comment: &str) -> String {
    let comment = plain_comment(comment);
    let mut line = String::from("; ");
    for (at, letter) in comment.char_indices() {
        if is_misread(&line, &comment[at..]) {
            line.push(WORD_JOINER);
        }
        line.push(letter);
    }
    line + "\n"
}

/// The lines for the comments of a game.
pub(super) fn game_lines(comments: &[String]) -> String {
    let mut lines = String::new();
    for comment in comments {
        let line = game_line(comment);
        if line.len() <= GNU_LINE {
            lines += &line;
            continue;
        }
        let letters: Vec<char> = plain_comment(comment).chars().collect();
        lines.extend(letters.chunks(SHORT_LINE).map(|part| game_line(&String::from_iter(part))));
    }
    lines
}
