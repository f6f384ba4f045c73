//! The kinds of line in a match file, and the entries on a line of a game.

use alloc::vec::Vec;

use rules_core::support::excerpt;

use super::Fault;
use crate::notation::scan::{after, number};
use crate::{OpeningRoll, Roll, Side};

/// A line's first entry is the right player's if it starts at this column or later.
const RIGHT_COLUMN: usize = 20;
const TAB: usize = 8;
const ILLEGAL_PLAY: &str = "Illegal play";

pub(super) enum Line<'a> {
    Blank,
    Comment(&'a str),
    /// `N point match`, without the number if that is too long to hold.
    Length(Option<u32>),
    Game(Option<u32>),
    Other,
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// The line without its leading `N)`.
fn without_row_number(line: &str) -> &str {
    let (digits, rest) = split_digits(line.trim_start());
    if digits.is_empty() {
        return line;
    }
    rest.strip_prefix(')').unwrap_or(line)
}

pub(super) fn classify(line: &str) -> Line<'_> {
    // Joining files that lack a final line feed puts the next header after a bare row number.
    let text = without_row_number(line).trim().trim_start_matches('\u{feff}');
    if let Some(comment) = text.strip_prefix([';', '#']) {
        return Line::Comment(comment.trim_start());
    }
    let is = |word: &str, wanted| word.eq_ignore_ascii_case(wanted);
    let is_number = |word| split_digits(word).1.is_empty();
    match text.split_whitespace().take(4).collect::<Vec<_>>()[..] {
        [] => Line::Blank,
        [game, n] if is(game, "game") && is_number(n) => Line::Game(number(n)),
        [n, unit, last] if is_number(n) && after(unit, "point").is_some() && is(last, "match") => {
            Line::Length(number(n))
        }
        _ => Line::Other,
    }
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind<'a> {
    /// A roll and the text of its play, which is empty if none is given.
    Roll(Roll, &'a str),
    /// A roll and the fields of the position after an illegal play.
    IllegalPlay(Roll, &'a str),
    Doubles(Option<u32>),
    Beavers(Option<u32>),
    Takes,
    Drops,
    Wins(u32),
    Concedes,
}

#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub(super) side: Side,
    pub(super) kind: Kind<'a>,
    pub(super) text: &'a str,
}

const KEYWORDS: [&str; 10] = [
    "doubles", "beavers", "raccoons", "takes", "drops", "wins", "losses", "loses", "resigns",
    "resign",
];

fn starts_entry(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'9', b'0'..=b'9', b':', ..])
        || KEYWORDS.iter().any(|word| after(text, word).is_some())
}

/// Where the entry at the start of `text` ends.
fn entry_end(text: &str) -> usize {
    // The names inside an illegal play's parenthesis may look like anything.
    let play = text.get(3..).map_or("", str::trim_start);
    let skip = after(play, ILLEGAL_PLAY).and_then(|_| text.find(";)")).unwrap_or(0);
    let mut gaps = text[skip..].match_indices(char::is_whitespace);
    let next = gaps.find(|(at, gap)| starts_entry(&text[skip + at + gap.len()..]));
    next.map_or(text.len(), |(at, _)| skip + at)
}

fn read_kind(text: &str) -> Option<Kind<'_>> {
    if let Some((dice, play)) = text.split_once(':') {
        let roll = OpeningRoll::from_digits(dice)?.roll();
        let play = play.trim_start();
        if let Some(fields) = after(play, ILLEGAL_PLAY) {
            let fields = fields.trim_start().strip_prefix('(')?.strip_suffix(')')?;
            return Some(Kind::IllegalPlay(roll, fields));
        }
        let is_blank =
            play.bytes().all(|byte| byte == b'?') || after(play, "cannot move") == Some("");
        return Some(Kind::Roll(roll, if is_blank { "" } else { play }));
    }
    let (word, rest) = KEYWORDS.iter().find_map(|&word| Some((word, after(text, word)?.trim())))?;
    let value = || match rest {
        "" => Some(None),
        _ => number(rest.strip_prefix("=>")?.trim_start()).map(Some),
    };
    let points = || {
        let (digits, words) = split_digits(rest);
        let known = ["point", "points", "and", "the", "match"];
        let is_known = |word: &str| known.iter().any(|known| known.eq_ignore_ascii_case(word));
        if words.split_whitespace().all(is_known) { number(digits) } else { None }
    };
    match word {
        "doubles" => value().map(Kind::Doubles),
        "beavers" | "raccoons" => value().map(Kind::Beavers),
        "takes" if rest.is_empty() => Some(Kind::Takes),
        "drops" if rest.is_empty() => Some(Kind::Drops),
        "wins" => points().map(Kind::Wins),
        "losses" | "loses" | "resigns" | "resign" if rest.is_empty() || points().is_some() => {
            Some(Kind::Concedes)
        }
        _ => None,
    }
}

/// The entries on a line of a game.
pub(super) fn items(line: &str) -> Result<Vec<Item<'_>>, Fault> {
    let mut rest = without_row_number(line).trim_start();
    let column = line[..line.len() - rest.len()].chars().fold(0, |column, letter| match letter {
        '\t' => column / TAB * TAB + TAB,
        _ => column + 1,
    });
    let mut items: Vec<Item<'_>> = Vec::new();
    while !rest.is_empty() {
        let (text, tail) = rest.split_at(entry_end(rest));
        let text = text.trim_end();
        let kind = read_kind(text).ok_or_else(|| Fault::Entry(excerpt(text)))?;
        let side = match items[..] {
            [] if column < RIGHT_COLUMN => Side::O,
            [] | [Item { side: Side::O, .. }] => Side::X,
            _ => return Err(Fault::TooManyColumns),
        };
        items.push(Item { side, kind, text });
        rest = tail.trim_start();
    }
    Ok(items)
}
