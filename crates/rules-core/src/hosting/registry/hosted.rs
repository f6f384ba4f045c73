//! What a game tells a registry about itself.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;

use super::Label;
use super::entry::OpenEntry;
use crate::{Coded, Game, Imports, Message, Notation, Random};

/// The value of one of a game's options. In JSON it is `true`, `false` or a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
#[non_exhaustive]
pub enum OptionValue {
    /// On or off.
    Switch(bool),
    /// A number, such as the length of a match.
    Number(u32),
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(true) => f.write_str("on"),
            Self::Switch(false) => f.write_str("off"),
            Self::Number(number) => number.fmt(f),
        }
    }
}

/// Why a game cannot be written in a format of its own. A save holds any game.
///
/// ```
/// use rules_core::{Coded, ExportError};
///
/// let refusal = ExportError::new("the format has no place for a third player");
/// assert_eq!(refusal.message().code, "cannot-export");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ExportError(String);

impl ExportError {
    /// For a game's own [`Hosted::export`]: the error that gives this reason.
    pub fn new(reason: impl fmt::Display) -> Self {
        Self(reason.to_string())
    }
}

impl Coded for ExportError {
    fn message(&self) -> Message {
        Message::new("cannot-export", self).with("reason", self)
    }
}

/// A game that a [`Registry`](crate::Registry) can open by name.
///
/// Every item is provided, so `impl Hosted for MyGame {}` is enough for a game that has no options
/// and no file format. The methods that take `self` are for start positions, and
/// [`Start`](crate::Start) calls them.
///
/// ```
/// use rules_core::Hosted;
///
/// fn for_two<P: Hosted>() -> Option<P> {
///     P::default().with_players(2)
/// }
/// assert_eq!(for_two(), Some(tictactoe_rules::Position::default()));
/// ```
pub trait Hosted: Notation + Default {
    /// The variants whose start is chosen at random, each with the numbers of its starts.
    /// [`Notation::variant`] gives one of those as `NAME-NUMBER`.
    const DRAWN_VARIANTS: &'static [(&'static str, RangeInclusive<u32>)] = &[];

    /// The title and help of each variant. One that has no [`Label`] goes by its name.
    const VARIANT_LABELS: &'static [Label] = &[];

    /// The same for each of the [`options`](Self::options).
    const OPTION_LABELS: &'static [Label] = &[];

    /// The extension of the game's own files, in lower case and without the dot.
    const FILE_EXTENSION: Option<&'static str> = None;

    /// For the games of this family, which set it by `support::hosted_entry!`.
    #[doc(hidden)]
    const ENTRY: Option<OpenEntry> = None;

    /// Draws a start of one of the [`DRAWN_VARIANTS`](Self::DRAWN_VARIANTS).
    fn draw_variant(_name: &str, _random: &mut dyn Random) -> Option<Self> {
        None
    }

    /// This start for `count` players, if the rules have one.
    fn with_players(self, count: u8) -> Option<Self> {
        if count == self.player_count() { Some(self) } else { None }
    }

    /// The name and present value of each option that this start can have.
    fn options(&self) -> Vec<(&'static str, OptionValue)> {
        Vec::new()
    }

    /// This start with one of its [`options`](Self::options) set to a value of the same kind, or
    /// `None` if the rules do not allow it.
    ///
    /// ```
    /// use backgammon_rules::Position;
    /// use rules_core::{Hosted, OptionValue};
    ///
    /// let seven_points = OptionValue::Number(7);
    /// let start = Position::default().with_option("match", seven_points).unwrap();
    /// assert!(start.options().contains(&("match", seven_points)));
    /// ```
    fn with_option(self, _name: &str, _value: OptionValue) -> Option<Self> {
        None
    }

    /// The game that follows a finished one where a score is kept, as in a backgammon match.
    /// [`Registry::next_game`](crate::Registry::next_game) has an example.
    fn next_game(_finished: &Game<Self>) -> Option<Game<Self>> {
        None
    }

    /// The games of a file in the game's own format.
    /// [`Registry::import`](crate::Registry::import) has an example.
    fn import(_file: &[u8]) -> Imports<'_, Game<Self>> {
        Box::new(core::iter::empty())
    }

    /// The game as a file in its own format.
    ///
    /// # Errors
    ///
    /// Why the format cannot hold this game, or that there is no format.
    fn export(_game: &Game<Self>) -> Result<String, ExportError> {
        Err(ExportError::new(format!("{} has no file format of its own", Self::NAME)))
    }

    /// What the file from [`export`](Self::export) cannot say of the game, a sentence for each.
    /// [`Registry::export`](crate::Registry::export) has an example.
    fn export_warnings(_game: &Game<Self>) -> Vec<String> {
        Vec::new()
    }
}
