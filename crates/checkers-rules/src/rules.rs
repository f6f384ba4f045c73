//! The options of play.

use alloc::string::String;

use rules_core::support::{OptionRow, OptionTable};

/// Which game is played. The default is English draughts.
///
/// ```
/// use checkers_rules::prelude::*;
///
/// let start = Position::new(Rules::GIVEAWAY.with_optional_capture(true));
/// assert!(start.to_string().ends_with(" giveaway optional-capture"));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
pub struct Rules {
    giveaway: bool,
    optional_capture: bool,
}

impl Rules {
    /// English draughts, or American checkers.
    pub const ENGLISH: Self = Self { giveaway: false, optional_capture: false };
    /// The same moves, but the player who cannot move wins.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// let start = Position::new(Rules::GIVEAWAY);
    /// assert!(start.to_string().ends_with(" giveaway"));
    ///
    /// // Black has nothing left, and so has won.
    /// let end: Position = "B:W21:B giveaway".parse()?;
    /// assert_eq!(end.outcome().unwrap().winner(), Some(Side::Black.player()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const GIVEAWAY: Self = Self::ENGLISH.with_giveaway(true);

    /// Sets whether the player who has no piece or no move wins.
    #[must_use]
    pub const fn with_giveaway(mut self, giveaway: bool) -> Self {
        self.giveaway = giveaway;
        self
    }

    /// Sets whether a player who can jump may step instead. A jump once begun is still finished.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// let mut position = Position::new(Rules::ENGLISH.with_optional_capture(true));
    /// for text in ["11-15", "22-18"] {
    ///     position = position.play(position.parse_move(text)?)?;
    /// }
    /// assert!(position.can_capture());
    /// assert!(position.parse_move("9-13").is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub const fn with_optional_capture(mut self, optional: bool) -> Self {
        self.optional_capture = optional;
        self
    }

    /// Whether the player who has no piece or no move wins.
    #[inline]
    pub const fn is_giveaway(self) -> bool {
        self.giveaway
    }

    /// Whether a player who can jump may step instead.
    #[inline]
    pub const fn is_capture_optional(self) -> bool {
        self.optional_capture
    }

    /// The options by name, for listing and setting them from text.
    ///
    /// ```
    /// use checkers_rules::Rules;
    ///
    /// assert_eq!(Rules::OPTIONS.set(Rules::ENGLISH, "giveaway", true), Ok(Rules::GIVEAWAY));
    /// ```
    pub const OPTIONS: OptionTable<Self, ParseRulesError> = {
        const ROWS: [OptionRow<Rules, ParseRulesError>; 2] = [
            OptionRow::flag("giveaway", |r| r.giveaway, |r, on| Ok(r.with_giveaway(on))),
            OptionRow::flag(
                "optional-capture",
                |r| r.optional_capture,
                |r, on| Ok(r.with_optional_capture(on)),
            ),
        ];
        OptionTable::new(&ROWS, ParseRulesError)
    };

    /// These rules with the option that position text calls `word`.
    pub(crate) fn with_word(self, word: &str) -> Option<Self> {
        Self::OPTIONS.set(self, word, true).ok()
    }
}

/// A word that is not an option.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not an option: they are giveaway and optional-capture")]
pub struct ParseRulesError(String);
