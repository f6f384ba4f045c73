//! The kinds of line in a match file.

use alloc::vec::Vec;

use crate::notation::scan::{after, is_dash, number};

pub(super) enum Line<'a> {
    Blank,
    Comment(&'a str),
    /// `N point match`, without the number if that is too long to hold.
    Length(Option<u32>),
    Game(Option<u32>),
    Other,
}

pub(super) fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// The digits of a leading `N)` or `N.`, and what follows it.
pub(super) fn split_row_number(line: &str) -> Option<(&str, &str)> {
    let (digits, rest) = split_digits(line.trim_start());
    if digits.is_empty() {
        return None;
    }
    let after_stop = || rest.strip_prefix('.').filter(|rest| rest.starts_with(char::is_whitespace));
    Some((digits, rest.strip_prefix(')').or_else(after_stop)?))
}

pub(super) fn classify(line: &str) -> Line<'_> {
    // Joining files that lack a final line feed puts the next header after a bare row number.
    let text = split_row_number(line).map_or(line, |(_, rest)| rest).trim();
    if let Some(comment) = text.strip_prefix([';', '#']) {
        return Line::Comment(comment.trim_start());
    }
    if text.is_empty() {
        return Line::Blank;
    }
    game_line(text).or_else(|| length_line(text)).unwrap_or(Line::Other)
}

fn game_line(text: &str) -> Option<Line<'_>> {
    let (digits, rest) = split_digits(after(text, "game")?.trim_start());
    if digits.is_empty() || !matches!(rest, "" | ":" | ".") {
        return None;
    }
    Some(Line::Game(number(digits)))
}

fn length_line(text: &str) -> Option<Line<'_>> {
    let (digits, rest) = split_digits(text);
    if digits.is_empty() {
        return None;
    }
    let rest = rest.strip_prefix(is_dash).unwrap_or(rest);
    let words: Vec<_> = rest.split_whitespace().take(3).collect();
    let [unit, last] = words[..] else { return None };
    if after(unit, "point").is_none() || !last.eq_ignore_ascii_case("match") {
        return None;
    }
    Some(Line::Length(number(digits)))
}

/// The name and score of X and of O, from `left : score    right : score`.
pub(super) fn players(line: &str) -> Option<[(&str, u32); 2]> {
    let (rest, right_score) = line.rsplit_once(':')?;
    let right_score = number(right_score.trim())?;
    rest.match_indices(':').find_map(|(at, _)| {
        let (digits, right) = split_digits(rest[at + 1..].trim_start());
        if !right.starts_with(char::is_whitespace) {
            return None;
        }
        let left_score = number(digits)?;
        Some([(right.trim(), right_score), (rest[..at].trim(), left_score)])
    })
}
