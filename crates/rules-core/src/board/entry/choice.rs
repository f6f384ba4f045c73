//! One part of a move, and its text.

use core::fmt;
use core::str::FromStr;

use super::EntryError;
use crate::support::excerpt;

/// The most bytes in the text of a choice or a cell.
pub(super) const MAX_TEXT: usize = 100;

/// One small part of a move: what a single click, drag or button does.
///
/// Its text is `e2-e4` for a step, `b2` for a placement, and otherwise its name.
/// [`Entry::parse_choice`](super::Entry::parse_choice) reads that.
///
/// ```
/// use chess_rules::prelude::*;
///
/// assert_eq!(Choice::step(Square::E2, Square::E4).to_string(), "e2-e4");
/// assert_eq!(Choice::<Square>::PASS, Choice::Named("pass"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Choice<C> {
    /// A piece goes from one cell to another: a step, one hop, one die's worth, or a drop from a
    /// pocket. The cells are the same if the piece ends where it began.
    Step {
        /// Where the piece is.
        from: C,
        /// Where it goes.
        to: C,
    },
    /// A new piece is put on this cell.
    Place(C),
    /// Anything else, such as `queen` or `double`. A board shows it as a button.
    Named(&'static str),
}

impl<C> Choice<C> {
    /// The only choice of a player who cannot move.
    pub const PASS: Self = Self::Named("pass");

    /// Ends a move that could also go on.
    pub const STOP: Self = Self::Named("stop");

    /// The step between two cells.
    #[inline]
    pub const fn step(from: C, to: C) -> Self {
        Self::Step { from, to }
    }
}

impl<C: fmt::Display> Choice<C> {
    pub(super) fn as_display(&self) -> Choice<&dyn fmt::Display> {
        match self {
            Self::Step { from, to } => Choice::Step { from, to },
            Self::Place(cell) => Choice::Place(cell),
            Self::Named(name) => Choice::Named(name),
        }
    }
}

impl<C: fmt::Display> fmt::Display for Choice<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step { from, to } => write!(f, "{from}-{to}"),
            Self::Place(cell) => write!(f, "{cell}"),
            Self::Named(name) => f.write_str(name),
        }
    }
}

pub(super) fn parse<C: FromStr, I>(
    text: &str,
    names: &'static [&'static str],
) -> Result<Choice<C>, EntryError<I>> {
    if text.len() > MAX_TEXT {
        return Err(EntryError::TextTooLong { limit: MAX_TEXT });
    }
    let text = text.trim();
    if let Some(name) = find_name(text, names) {
        return Ok(Choice::Named(name));
    }
    if let Ok(cell) = text.parse() {
        return Ok(Choice::Place(cell));
    }
    // The name of a cell may have a hyphen of its own, so each one is tried.
    for (from, to) in splits_at_hyphens(text) {
        if let (Ok(from), Ok(to)) = (from.parse(), to.parse()) {
            return Ok(Choice::Step { from, to });
        }
    }
    Err(EntryError::Syntax { text: excerpt(text), names })
}

fn find_name(text: &str, names: &[&'static str]) -> Option<&'static str> {
    // Any game can say why a player may not pass or stop.
    let known = names.iter().chain(&["pass", "stop"]);
    known.copied().find(|name| name.eq_ignore_ascii_case(text))
}

fn splits_at_hyphens(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.match_indices('-').map(|(hyphen, _)| (text[..hyphen].trim(), text[hyphen + 1..].trim()))
}
