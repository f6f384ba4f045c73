//! This crate's own tags, which say of one game what the format cannot.
//!
//! GNU Backgammon reads every line of a game as a row, with entries after the first `)`, at the second
//! `:` and after two spaces. So these tags stand in parentheses and hold none of those, which makes
//! them empty rows. Tags in square brackets are read too.

use alloc::format;
use alloc::string::String;

use rules_core::Reason;

use super::header::{SET_UP, split_tag};
use super::typography::QUOTES;
use crate::notation::scan::after;
use crate::{Ending, Side};

const START: &str = "Start Position";
const ENDED_BY: &str = "Ended By";

/// In the order of [`Side::ALL`].
const NAMES: [&str; 2] = ["Name of X", "Name of O"];

const ENDS: [(&str, End); 6] = [
    ("time", End::Lost(Reason::Time)),
    ("forfeit", End::Lost(Reason::Forfeit)),
    ("abandonment", End::Lost(Reason::Abandonment)),
    ("adjudication", End::Lost(Reason::Adjudication)),
    ("abort", End::Aborted),
    ("nothing yet", End::Unfinished),
];

/// Percent-encoding, of what a name cannot hold there. The sign itself comes first.
const ESCAPES: [(&str, &str); 4] = [("%", "%25"), (":", "%3A"), (")", "%29"), ("  ", "%20%20")];

/// How a game stops, if neither by the rules nor by resignation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Lost(Reason<Ending>),
    Aborted,
    Unfinished,
}

pub(super) enum Directive {
    /// Position text.
    Start(String),
    /// The board and cube of eXtreme Gammon's `Set Pos`.
    SetUp(String),
    End(End),
    /// A name that the line of the score cannot hold.
    Name(Side, String),
}

fn split(comment: &str) -> Option<(&str, &str)> {
    let (key, value) = comment.strip_prefix('(')?.strip_suffix(')')?.split_once(QUOTES)?;
    Some((key.trim(), value.strip_suffix(QUOTES)?))
}

impl Directive {
    pub(super) fn read(comment: &str) -> Option<Self> {
        let Some((key, value)) = split(comment).or_else(|| split_tag(comment)) else {
            return after(comment, SET_UP).map(|text| Self::SetUp(text.into()));
        };
        match key {
            START => Some(Self::Start(value.replace(',', ":"))),
            ENDED_BY => ENDS.iter().find(|end| end.0 == value).map(|end| Self::End(end.1)),
            _ => {
                let side = Side::ALL.into_iter().find(|&side| NAMES[side as usize] == key)?;
                let mut name = String::from(value);
                for (plain, escaped) in ESCAPES.into_iter().rev() {
                    name = name.replace(escaped, plain);
                }
                Some(Self::Name(side, name))
            }
        }
    }

    /// Its line, which is empty for an end that the format can say by itself.
    pub(super) fn line(self) -> String {
        let tag = |key, value: &str| format!("; ({key} \"{value}\")\n");
        match self {
            Self::Start(text) => tag(START, &text.replace(':', ",")),
            Self::SetUp(text) => format!("; {SET_UP}{text}\n"),
            Self::End(end) => match ENDS.iter().find(|known| known.1 == end) {
                Some((words, _)) => tag(ENDED_BY, words),
                None => String::new(),
            },
            Self::Name(side, mut name) => {
                for (plain, escaped) in ESCAPES {
                    name = name.replace(plain, escaped);
                }
                tag(NAMES[side as usize], &name)
            }
        }
    }
}
