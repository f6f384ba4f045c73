//! The result of a game, in all the ways that files spell it.

use core::fmt;

use super::spelling::{first, is_blank, is_dash, is_space, run};
use rules_core::support::plain_punctuation;
use rules_core::{Notation, Outcome, Player};

/// The result as a file states it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Score {
    /// `*`: unfinished or unknown.
    #[default]
    Unknown,
    /// `1-0`: the player who moves first in the usual start won. That is White in chess and Black in
    /// checkers.
    FirstWins,
    /// `0-1`: the other player won.
    SecondWins,
    /// `1/2-1/2`.
    Draw,
    /// `0-0`: both lose.
    BothLose,
}

impl Score {
    /// The score of a finished game of two.
    pub fn from_outcome<E>(outcome: &Outcome<E>) -> Self {
        match outcome.ranks() {
            [1, 2] => Self::FirstWins,
            [2, 1] => Self::SecondWins,
            [1, 1] => Self::Draw,
            [2, 2] => Self::BothLose,
            _ => Self::Unknown,
        }
    }

    /// The result, if it is known.
    pub fn outcome(self) -> Option<Outcome<()>> {
        match self {
            Self::Unknown => None,
            Self::FirstWins => Some(Outcome::win(Player::FIRST, ())),
            Self::SecondWins => Some(Outcome::win(Player::SECOND, ())),
            Self::Draw => Some(Outcome::draw(())),
            Self::BothLose => Outcome::from_ranks(&[2, 2], ()).ok(),
        }
    }

    /// The score with the two sides exchanged.
    #[cfg(feature = "std")]
    pub(crate) const fn reversed(self) -> Self {
        match self {
            Self::FirstWins => Self::SecondWins,
            Self::SecondWins => Self::FirstWins,
            other => other,
        }
    }

    pub(crate) const fn as_str(self) -> &'static str {
        match self {
            Self::Unknown => "*",
            Self::FirstWins => "1-0",
            Self::SecondWins => "0-1",
            Self::Draw => "1/2-1/2",
            Self::BothLose => "0-0",
        }
    }

    /// The score in figures that `text` starts with, in any spelling, and its length.
    pub(crate) fn read_figures(text: &[u8]) -> Option<(Self, usize)> {
        let (points, first_length) = read_half_points(text)?;
        let (score, length) = match read_second_half_points(text, first_length) {
            Some((second, length)) => (Self::from_half_points(points, second)?, length),
            None if points == 1 => (Self::Draw, first_length),
            None => return None,
        };
        let rest = &text[length..];
        let is_part_of_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"+#/:".contains(byte);
        if rest.first().is_some_and(is_part_of_word) || first(rest, is_dash) > 0 {
            return None;
        }
        Some((score, length))
    }

    /// A win is worth one point, or two in draughts.
    fn from_half_points(first: u8, second: u8) -> Option<Self> {
        match (first, second) {
            (2 | 4, 0) => Some(Self::FirstWins),
            (0, 2 | 4) => Some(Self::SecondWins),
            (1, 1) | (2, 2) => Some(Self::Draw),
            (0, 0) => Some(Self::BothLose),
            _ => None,
        }
    }

    /// The score of a `Result` tag that holds nothing but figures, or says that it is unknown.
    pub(crate) fn read_plain_tag(value: &str) -> Option<Self> {
        let value = trim(value);
        if matches!(value, "" | "*" | "?" | "-") {
            return Some(Self::Unknown);
        }
        let (score, length) = Self::read_figures(value.as_bytes())?;
        if length == value.len() { Some(score) } else { None }
    }

    /// The score of any `Result` tag: figures with or without a remark, the signs of a forfeit, or
    /// words that name a player of `start`.
    pub(crate) fn read_tag(value: &str, start: &impl Notation) -> Option<Self> {
        if let Some(score) = Self::read_plain_tag(value) {
            return Some(score);
        }
        // A control character is written as a space, so it has to be read as one.
        let value = trim(value).replace(|letter: char| letter.is_ascii_control(), " ");
        let value = plain_punctuation(&value).to_ascii_lowercase();
        if let Some((score, _)) = Self::read_figures(value.as_bytes()) {
            return Some(score);
        }
        match value.replace(' ', "").trim_end_matches('.') {
            "+/-" | "+:-" | "+--" | "+-" | "1f-0f" | "1-o" => Some(Self::FirstWins),
            "-/+" | "-:+" | "--+" | "-+" | "0f-1f" | "o-1" => Some(Self::SecondWins),
            "-/-" | "-:-" | "0f-0f" => Some(Self::BothLose),
            "=" | "=-=" | "=:=" | "draw" | "drawn" | "remis" | "remise" => Some(Self::Draw),
            _ => Self::read_words(&value, start),
        }
    }

    /// Reads `white wins`, `black resigned` and the like.
    fn read_words(words: &str, start: &impl Notation) -> Option<Self> {
        let mut words = words.split([' ', '.', ',']);
        // Checkers players call the dark pieces red.
        let name = words.next().map(|name| if name == "red" { "black" } else { name })?;
        let is_named = |player: &Player| start.player_name(*player).eq_ignore_ascii_case(name);
        let named = Player::all(2).find(is_named)?;
        let winner = match words.next()? {
            "win" | "wins" | "won" => named,
            "loses" | "lost" | "resigns" | "resigned" => named.next(2),
            _ => return None,
        };
        Some(if winner == Player::FIRST { Self::FirstWins } else { Self::SecondWins })
    }
}

/// The two numbers of a result such as `6-4`, from a system of points that names no winner.
pub(crate) fn read_points(text: &str) -> Option<[u8; 2]> {
    let (first, second) = text.split_once('-')?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

/// Without control characters too, which a writer turns into spaces.
fn trim(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || letter.is_control())
}

/// One side's half points at the start of `text`, and their length.
fn read_half_points(text: &[u8]) -> Option<(u8, usize)> {
    const HALVES: [&str; 5] = ["1/2", "0.5", "0,5", "½", "1⁄2"];

    if let Some(half) = HALVES.iter().find(|half| text.starts_with(half.as_bytes())) {
        return Some((1, half.len()));
    }
    let [digit @ b'0'..=b'2', ..] = text else { return None };
    Some((2 * (digit - b'0'), 1))
}

/// The half points after the dash or colon that follows `at`, and where they end.
fn read_second_half_points(text: &[u8], mut at: usize) -> Option<(u8, usize)> {
    at += run(&text[at..], is_space);
    match first(&text[at..], |letter| letter == ':' || is_dash(letter)) {
        0 => return None,
        sign => at += sign,
    }
    // A word processor may break the line after a dash.
    at += run(&text[at..], is_blank);
    let (half_points, length) = read_half_points(&text[at..])?;
    Some((half_points, at + length))
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
