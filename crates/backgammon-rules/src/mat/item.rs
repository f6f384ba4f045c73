//! The text of one entry: a roll and its play, a cube action or a result.

use alloc::string::String;
use alloc::vec::Vec;

use rules_core::support::excerpt;

use super::Fault;
use super::line::split_digits;
use crate::notation::bad;
use crate::notation::scan::{after, is_dash, number, with_hyphens};
use crate::{OpeningRoll, Roll};

/// No play is this long, in bytes. The limit bounds the memory that a game takes.
const MAX_PLAY: usize = 200;

/// What programs write for a roll that cannot be played.
const NO_PLAY: [&str; 4] = ["cannot move", "can't move", "can’t move", "no move"];

/// The words that may follow the number of points, or a word for resigning.
const RESULT_WORDS: [&str; 10] =
    ["point", "points", "and", "the", "match", "game", "normal", "single", "gammon", "backgammon"];

/// What `=>` is made of or turned into, besides dashes. The last two are Word's arrows in Wingdings.
const ARROWS: [char; 9] = ['=', '>', '→', '⇒', '⟹', '➔', '⇨', '\u{f0e0}', '\u{f0e8}'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A roll and the text of its play, which is empty if none is given.
    Roll(Roll, String),
    /// A roll and the checkers after an illegal play, as the next player sees them.
    IllegalPlay(Roll, [i8; 26]),
    Doubles(Option<u32>),
    Beavers(Option<u32>),
    Takes,
    Drops,
    Wins(Wins),
    /// A resignation in the loser's column.
    Concedes,
    /// A resignation in either column.
    Resigned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wins {
    pub(super) points: u32,
    /// Whether it says `and the match`.
    pub(super) ends_match: bool,
    /// Whether a word follows the number, which shows that no digit is cut off.
    pub(super) is_whole: bool,
}

impl Kind {
    /// Whether it is a roll or a cube action, which the players make in turn.
    pub(super) const fn is_turn(&self) -> bool {
        !matches!(self, Self::Wins(_) | Self::Concedes | Self::Resigned)
    }
}

#[derive(Clone, Copy)]
enum Keyword {
    Doubles,
    Beavers,
    Takes,
    Drops,
    Wins,
    Concedes,
    Resigned,
}

const KEYWORDS: [(&str, Keyword); 18] = [
    ("doubles", Keyword::Doubles),
    ("double", Keyword::Doubles),
    ("redoubles", Keyword::Doubles),
    ("beavers", Keyword::Beavers),
    ("raccoons", Keyword::Beavers),
    ("takes", Keyword::Takes),
    ("take", Keyword::Takes),
    ("accepts", Keyword::Takes),
    ("drops", Keyword::Drops),
    ("drop", Keyword::Drops),
    ("passes", Keyword::Drops),
    ("rejects", Keyword::Drops),
    ("wins", Keyword::Wins),
    ("losses", Keyword::Concedes),
    ("loses", Keyword::Concedes),
    ("resigns", Keyword::Concedes),
    ("resign", Keyword::Concedes),
    ("resigned", Keyword::Resigned),
];

fn split_keyword(text: &str) -> Option<(Keyword, &str)> {
    let (word, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let (_, keyword) = KEYWORDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word))?;
    Some((*keyword, rest))
}

pub(super) fn starts_entry(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'9', b'0'..=b'9', b':', ..]) || split_keyword(text).is_some()
}

fn after_illegal_play(text: &str) -> Option<&str> {
    after(after(text, "illegal")?.trim_start(), "play")
}

/// How many bytes of the entry at the start of `text` may look like anything: those of an illegal
/// play, whose parenthesis holds the players' names.
pub(super) fn opaque_length(text: &str) -> usize {
    let play = text.get(3..).map_or("", str::trim_start);
    after_illegal_play(play).and_then(|_| text.find(";)")).unwrap_or(0)
}

pub(super) fn read_kind(text: &str) -> Result<Kind, Fault> {
    let unknown = || Fault::Entry(excerpt(text));
    let Some((dice, play)) = text.split_once(':') else {
        return read_words(text).ok_or_else(unknown);
    };
    let play = play.trim_start();
    let is_hidden = play.bytes().all(|byte| byte == b'?');
    // Backgammon Studio's cell for a player who resigns before rolling.
    if dice == "00" && is_hidden {
        return Ok(Kind::Resigned);
    }
    let roll = OpeningRoll::from_digits(dice).ok_or_else(unknown)?.roll();
    if let Some(rest) = after_illegal_play(play) {
        let fields = rest.trim_start().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        return Ok(Kind::IllegalPlay(roll, checkers_in(fields.ok_or_else(unknown)?)?));
    }
    let play = plain_play(play);
    if play.len() > MAX_PLAY {
        return Err(unknown());
    }
    if is_hidden || NO_PLAY.iter().any(|words| words.eq_ignore_ascii_case(&play)) {
        return Ok(Kind::Roll(roll, String::new()));
    }
    Ok(Kind::Roll(roll, play))
}

/// The play with single spaces and with slashes, and without the `0/0` that some programs write for
/// a die that is left over.
fn plain_play(play: &str) -> String {
    let steps: Vec<_> = play.split_whitespace().filter(|&step| step != "0/0").collect();
    steps.join(" ").replace(|letter| is_dash(letter) || letter == '⁄', "/")
}

/// The checkers in the 40 fields of an `Illegal play`. Fields 12 to 37 are the next roller's bar,
/// the points, and the other bar. They are found from the end, as a name may hold a `;`.
fn checkers_in(fields: &str) -> Result<[i8; 26], Fault> {
    let error = || bad("illegal play's position", fields, "40 fields, with 26 counts of checkers");
    let fields = with_hyphens(fields);
    let mut counts = fields.trim_end().trim_end_matches(';').rsplit(';').skip(2);
    let mut points = [0; 26];
    for at in [0].into_iter().chain((1..25).rev()).chain([25]) {
        let count = counts.next().and_then(|count| count.trim().parse::<i8>().ok());
        points[at] = count.filter(|&count| count > i8::MIN).ok_or_else(error)?;
    }
    if counts.count() < 12 {
        return Err(error().into());
    }
    points[0] = -points[0].abs();
    points[25] = points[25].abs();
    Ok(points)
}

/// An entry without dice.
fn read_words(text: &str) -> Option<Kind> {
    let (keyword, rest) = split_keyword(text)?;
    let rest = rest.trim_start().trim_end_matches(['.', '!']);
    let (digits, words) = split_digits(rest);
    let is_result = words.split_whitespace().all(is_result_word);
    match keyword {
        Keyword::Doubles => cube_value(rest).map(Kind::Doubles),
        Keyword::Beavers => cube_value(rest).map(Kind::Beavers),
        Keyword::Takes if rest.is_empty() => Some(Kind::Takes),
        Keyword::Drops if rest.is_empty() => Some(Kind::Drops),
        Keyword::Wins if is_result => Some(Kind::Wins(Wins {
            points: number(digits)?,
            ends_match: words.split_whitespace().any(|word| word.eq_ignore_ascii_case("match")),
            is_whole: !words.is_empty(),
        })),
        Keyword::Concedes if is_result => Some(Kind::Concedes),
        Keyword::Resigned if is_result => Some(Kind::Resigned),
        _ => None,
    }
}

fn is_result_word(word: &str) -> bool {
    RESULT_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word.trim_end_matches(',')))
}

/// The value in `=> 2` or `to 2`, which may be left out.
fn cube_value(text: &str) -> Option<Option<u32>> {
    if text.is_empty() {
        return Some(None);
    }
    let is_arrow = |letter| is_dash(letter) || ARROWS.contains(&letter);
    let value = after(text, "to").unwrap_or(text).trim_start_matches(is_arrow);
    Some(Some(number(value.trim_start())?))
}
