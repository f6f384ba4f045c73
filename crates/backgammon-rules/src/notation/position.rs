//! Position text: an XGID or a GNU ID, then words for what the ID cannot hold.

use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use rules_core::support::excerpt;

use super::scan::after;
use super::xgid::{read_xgid, write_xgid};
use crate::{GnuId, InvalidPosition, Phase, Position, Resignation, Setup};

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePositionError {
    /// The text has this many fields, which fits neither kind of ID.
    #[error("an XGID has ten fields joined by `:` and a GNU ID has two, but this has {0}")]
    FieldCount(usize),
    /// A part of an ID holds something that it cannot.
    #[error("the {field} is `{found}`, but must be {expected}")]
    #[non_exhaustive]
    Field {
        /// The part's name.
        field: &'static str,
        /// The start of what it holds.
        found: String,
        /// What it may hold.
        expected: &'static str,
    },
    /// A word after the ID is unknown, or contradicts the ID.
    #[error("`{0}` is not an option that can follow this ID")]
    Word(String),
    /// The GNU ID is of a resigned game, which a [`GnuId`] can hold and a position cannot.
    #[error("the GNU ID is of a game that ended by resignation, which is not a position")]
    Resigned,
    /// The text is well formed, but there is no such position.
    #[error(transparent)]
    Invalid(#[from] InvalidPosition),
}

pub(crate) fn bad(field: &'static str, found: &str, expected: &'static str) -> ParsePositionError {
    ParsePositionError::Field { field, found: excerpt(found), expected }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_xgid(self, f)?;
        f.write_str(match self.phase {
            Phase::Opening => " opening",
            Phase::MayReroll(_) => " may-reroll",
            Phase::Rolling if self.check_double().is_ok() => " no-double",
            Phase::Dropped(_) => " dropped",
            _ => "",
        })?;
        self.rules.write_extras(f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

/// Applies the words that follow an ID.
pub(super) fn read_words(setup: &mut Setup, words: &str) -> Result<(), ParsePositionError> {
    for word in words.split_whitespace() {
        match (word, setup.phase) {
            ("opening", Phase::MayDouble) => setup.phase = Phase::Opening,
            ("no-double", Phase::MayDouble) => setup.phase = Phase::Rolling,
            ("may-reroll", Phase::Playing(roll)) => setup.phase = Phase::MayReroll(roll),
            ("dropped", Phase::Offered(offer)) => setup.phase = Phase::Dropped(offer),
            _ => {
                let rules = setup.rules.with_extra(word);
                setup.rules = rules.ok_or_else(|| ParsePositionError::Word(excerpt(word)))?;
            }
        }
    }
    Ok(())
}

/// The ID at the start of a text, and the words after it.
pub(super) fn split_id(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let prefixed = after(text.trim_start(), "XGID");
        let unlabelled = prefixed.map(|rest| rest.trim_start_matches(['=', ':', ' ']));
        let (id, words) = split_id(unlabelled.unwrap_or(text));
        // Base64 has no hyphens, and the board of an XGID nearly always has.
        let is_gnu_id = prefixed.is_none() && id.split(':').count() <= 2 && !id.contains('-');
        if is_gnu_id {
            let id: GnuId = text.parse()?;
            if id.resignation().is_some_and(Resignation::is_accepted) {
                return Err(ParsePositionError::Resigned);
            }
            return Ok(id.position());
        }
        let mut setup = read_xgid(id)?;
        read_words(&mut setup, words)?;
        Ok(Self::from_setup(&setup)?)
    }
}
