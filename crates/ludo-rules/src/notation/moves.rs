//! Move text: a roll's digit, two spots joined by `-`, or `pass`.

use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use rules_core::support::excerpt;

use super::read_digit;
use crate::{IllegalMove, Move};

/// Why a text is not a legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMoveError {
    /// The text is no roll, move or pass.
    #[error("{0:?} is not a roll from 1 to 6, a move such as `y-0` or `11-30`, or `pass`")]
    Syntax(String),
    /// The move breaks a rule.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.ends(), self.pips()) {
            (Some((from, to)), _) => write!(f, "{from}-{to}"),
            (_, Some(pips)) => write!(f, "{pips}"),
            _ => f.write_str("pass"),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move({self})")
    }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let mv = match text.split_once('-') {
            Some((from, to)) => match (from.parse(), to.parse()) {
                (Ok(from), Ok(to)) => Some(Self::new(from, to)),
                _ => None,
            },
            None if text.eq_ignore_ascii_case("pass") => Some(Self::PASS),
            None => read_digit(text).and_then(Self::roll),
        };
        mv.ok_or_else(|| ParseMoveError::Syntax(excerpt(text)))
    }
}
