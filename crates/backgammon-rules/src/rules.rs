//! The options of a game, and their text.

use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use rules_core::support::excerpt;

use crate::cube::MAX_LOG;
use crate::notation::scan::number;

/// The longest match and the highest score: the most that a GNU Match ID can hold.
pub(crate) const MAX_SCORE: u32 = (1 << 15) - 1;

/// How many checkers there are, and where they start.
///
/// ```
/// use backgammon_rules::Variant;
/// use backgammon_rules::prelude::*;
///
/// let start = Position::new(Rules::new(Variant::Hypergammon));
/// assert_eq!(start.pip_count(Side::X), 24 + 23 + 22);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Two checkers on the 24-point, five on 13, three on 8 and five on 6.
    #[default]
    Backgammon,
    /// Two checkers each on 24 and 23, four on 13, three on 8 and four on 6.
    Nackgammon,
    /// One checker each on 24, 23 and 22.
    Hypergammon,
    /// Hypergammon with one checker, on 24.
    Hypergammon1,
    /// Hypergammon with two checkers, on 24 and 23.
    Hypergammon2,
}

impl Variant {
    const WORDS: [(Self, &str); 4] = [
        (Self::Nackgammon, "nackgammon"),
        (Self::Hypergammon, "hypergammon"),
        (Self::Hypergammon1, "hypergammon-1"),
        (Self::Hypergammon2, "hypergammon-2"),
    ];

    /// How many checkers each side has.
    pub const fn checkers(self) -> u8 {
        match self {
            Self::Backgammon | Self::Nackgammon => 15,
            Self::Hypergammon => 3,
            Self::Hypergammon1 => 1,
            Self::Hypergammon2 => 2,
        }
    }

    /// Each starting point with its number of checkers.
    pub(crate) const fn stacks(self) -> &'static [(u8, u8)] {
        match self {
            Self::Backgammon => &[(24, 2), (13, 5), (8, 3), (6, 5)],
            Self::Nackgammon => &[(24, 2), (23, 2), (13, 4), (8, 3), (6, 4)],
            Self::Hypergammon => &[(24, 1), (23, 1), (22, 1)],
            Self::Hypergammon1 => &[(24, 1)],
            Self::Hypergammon2 => &[(24, 1), (23, 1)],
        }
    }
}

/// Which immediate redoubles money play allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Redoubles {
    /// A double is taken or dropped.
    #[default]
    None,
    /// A double may be beavered.
    Beavers,
    /// A double may be beavered, and the beaver raccooned.
    Raccoons,
}

/// The options of a game. The default is backgammon for money, with a cube limited to 1,024.
///
/// The Jacoby rule, redoubles and automatic doubles belong to money play, and a match ignores them.
/// The text is `money` or `match=N`, and then a word for each option that is not at its default.
///
/// ```
/// use backgammon_rules::{Position, Redoubles, Rules};
///
/// let rules = Rules::default().with_jacoby(true).with_redoubles(Redoubles::Raccoons);
/// assert_eq!(rules.to_string(), "money jacoby beavers");
/// assert_eq!(Position::new(rules).rules(), "money beavers jacoby".parse()?);
/// # Ok::<(), backgammon_rules::ParseRulesError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules {
    variant: Variant,
    match_length: u16,
    cube: bool,
    /// The exponent of the cube's limit, or 0 for none, as in an XGID.
    pub(crate) limit_log: u8,
    crawford: bool,
    jacoby: bool,
    redoubles: Redoubles,
    automatic_doubles: u8,
    opening_reroll: bool,
}

/// A word that is not an option, or has a value out of range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a rule option, or its value is out of range")]
pub struct ParseRulesError(String);

impl Default for Rules {
    fn default() -> Self {
        Self {
            variant: Variant::Backgammon,
            match_length: 0,
            cube: true,
            limit_log: 10,
            crawford: true,
            jacoby: false,
            redoubles: Redoubles::None,
            automatic_doubles: 0,
            opening_reroll: false,
        }
    }
}

impl Rules {
    /// The default rules, which are for money, with this variant's checkers.
    pub fn new(variant: Variant) -> Self {
        Self::default().with_variant(variant)
    }

    /// These rules with other checkers.
    #[must_use]
    pub const fn with_variant(mut self, variant: Variant) -> Self {
        self.variant = variant;
        self
    }

    /// These rules for a match to `points`, or for money if that is 0. Above 32,767 it is 32,767.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let rules = Rules::default().with_match_length(7);
    /// assert_eq!(rules.match_length(), Some(7));
    /// assert_eq!(rules.to_string(), "match=7");
    /// ```
    #[must_use]
    pub const fn with_match_length(mut self, points: u32) -> Self {
        self.match_length = if points < MAX_SCORE { points } else { MAX_SCORE } as u16;
        self
    }

    /// These rules with or without the doubling cube.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let mut position = Position::new(Rules::default().with_cube(false));
    /// for text in ["31", "8/5 6/5"] {
    ///     position = position.play(position.parse_move(text)?)?;
    /// }
    /// assert_eq!(position.turn(), Turn::Roll(Side::O.player()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub const fn with_cube(mut self, on: bool) -> Self {
        self.cube = on;
        self
    }

    /// These rules with a cube that may not be turned above `value`. A limit of 1 removes the
    /// cube, and 0 lifts the limit as far as it goes, to 32,768.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let mut position = Position::new(Rules::default().with_cube_limit(2));
    /// for text in ["31", "8/5 6/5", "double", "take", "65", "24/13"] {
    ///     position = position.play(position.parse_move(text)?)?;
    /// }
    /// assert!(position.check(Move::Double).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub const fn with_cube_limit(mut self, value: u32) -> Self {
        if value == 0 {
            self.limit_log = 0;
        } else if value == 1 {
            self.cube = false;
        } else if value >= 1 << MAX_LOG {
            self.limit_log = MAX_LOG;
        } else {
            self.limit_log = value.ilog2() as u8;
        }
        self
    }

    /// These rules with or without the [Crawford rule](Self::crawford).
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let mut contest = Match::new(Rules::default().with_match_length(2).with_crawford(false));
    /// contest.record(&Outcome::win(Side::X.player(), Ending::Single))?;
    /// assert!(!contest.is_crawford_game());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub const fn with_crawford(mut self, on: bool) -> Self {
        self.crawford = on;
        self
    }

    /// These rules with or without the [Jacoby rule](Self::jacoby).
    #[must_use]
    pub const fn with_jacoby(mut self, on: bool) -> Self {
        self.jacoby = on;
        self
    }

    /// These rules with beavers, raccoons too, or neither.
    ///
    /// ```
    /// use backgammon_rules::Redoubles;
    /// use backgammon_rules::prelude::*;
    ///
    /// let mut position = Position::new(Rules::default().with_redoubles(Redoubles::Beavers));
    /// for text in ["31", "8/5 6/5", "double"] {
    ///     position = position.play(position.parse_move(text)?)?;
    /// }
    /// assert_eq!(position.legal_moves()[..], [Move::Take, Move::Drop, Move::Beaver]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub const fn with_redoubles(mut self, redoubles: Redoubles) -> Self {
        self.redoubles = redoubles;
        self
    }

    /// These rules with up to `count` [automatic doubles](Self::automatic_doubles).
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let start = Position::new(Rules::default().with_automatic_doubles(1));
    /// let tied = start.play(start.parse_move("44")?)?;
    /// assert_eq!(tied.cube().value(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub const fn with_automatic_doubles(mut self, count: u8) -> Self {
        self.automatic_doubles = count;
        self
    }

    /// These rules with or without the [opening re-roll](Self::opening_reroll).
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let start = Position::new(Rules::default().with_opening_reroll(true));
    /// let rolled = start.play(start.parse_move("21")?)?;
    /// assert!(rolled.legal_moves().contains(&Move::Reroll));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub const fn with_opening_reroll(mut self, on: bool) -> Self {
        self.opening_reroll = on;
        self
    }

    /// The checkers and their start.
    #[inline]
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// The points that win the match, or `None` in money play.
    #[inline]
    pub const fn match_length(self) -> Option<u32> {
        if self.is_money() { None } else { Some(self.match_length as u32) }
    }

    /// Whether there is a doubling cube.
    #[inline]
    pub const fn has_cube(self) -> bool {
        self.cube
    }

    /// The highest value to which the cube can be turned.
    #[inline]
    pub const fn cube_limit(self) -> u32 {
        let log = if self.limit_log == 0 { MAX_LOG } else { self.limit_log };
        1 << log
    }

    /// Whether the first game after a player comes within a point of the match has no cube.
    #[inline]
    pub const fn crawford(self) -> bool {
        self.crawford && !self.is_money()
    }

    /// Whether gammons and backgammons count single while the cube is centred.
    #[inline]
    pub const fn jacoby(self) -> bool {
        self.jacoby && self.is_money()
    }

    /// The immediate redoubles allowed.
    #[inline]
    pub const fn redoubles(self) -> Redoubles {
        if self.is_money() { self.redoubles } else { Redoubles::None }
    }

    /// How many ties in the opening roll may each double the centred cube.
    #[inline]
    pub const fn automatic_doubles(self) -> u8 {
        if self.is_money() { self.automatic_doubles } else { 0 }
    }

    /// Whether the starter may throw afresh, and must then play what falls.
    #[inline]
    pub const fn opening_reroll(self) -> bool {
        self.opening_reroll
    }

    #[inline]
    const fn is_money(self) -> bool {
        self.match_length == 0
    }

    /// These rules with every ignored option at its default, so that equal games compare equal.
    pub(crate) const fn normalized(self) -> Self {
        Self {
            crawford: self.crawford || self.is_money(),
            jacoby: self.jacoby(),
            redoubles: self.redoubles(),
            automatic_doubles: self.automatic_doubles(),
            ..self
        }
    }

    /// Writes, each after a space, the words for the options that an XGID cannot hold.
    pub(crate) fn write_extras(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let variants = Variant::WORDS.map(|(variant, word)| (variant == self.variant, word));
        let flags = [
            (self.opening_reroll, "opening-reroll"),
            (!self.cube, "no-cube"),
            (!self.crawford, "no-crawford"),
            (self.redoubles == Redoubles::Beavers, "no-raccoons"),
        ];
        for (_, word) in variants.into_iter().chain(flags).filter(|&(applies, _)| applies) {
            write!(f, " {word}")?;
        }
        if self.automatic_doubles > 0 {
            write!(f, " automatic-doubles={}", self.automatic_doubles)?;
        }
        Ok(())
    }

    /// These rules with one word of [`write_extras`](Self::write_extras) applied.
    pub(crate) fn with_extra(self, word: &str) -> Option<Self> {
        Some(match word {
            "opening-reroll" => self.with_opening_reroll(true),
            "no-cube" => self.with_cube(false),
            "no-crawford" => self.with_crawford(false),
            "no-raccoons" => self.with_redoubles(self.redoubles.min(Redoubles::Beavers)),
            _ => match word.strip_prefix("automatic-doubles=") {
                Some(count) => self.with_automatic_doubles(number(count)?),
                None => self.with_variant(Variant::WORDS.iter().find(|known| known.1 == word)?.0),
            },
        })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.match_length() {
            Some(length) => write!(f, "match={length}")?,
            None => f.write_str("money")?,
        }
        if self.jacoby {
            f.write_str(" jacoby")?;
        }
        if self.redoubles != Redoubles::None {
            f.write_str(" beavers")?;
        }
        if self.limit_log == 0 {
            f.write_str(" cube-limit=0")?;
        } else if self.limit_log != Self::default().limit_log {
            write!(f, " cube-limit={}", self.cube_limit())?;
        }
        self.write_extras(f)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}

impl FromStr for Rules {
    type Err = ParseRulesError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut rules = Self::default();
        // Beavers come first, so that `no-raccoons` narrows them wherever it stands.
        if text.split_whitespace().any(|word| word == "beavers") {
            rules = rules.with_redoubles(Redoubles::Raccoons);
        }
        for word in text.split_whitespace() {
            rules = with_word(rules, word).ok_or_else(|| ParseRulesError(excerpt(word)))?;
        }
        Ok(rules)
    }
}

/// `rules` with one word of their text applied.
fn with_word(rules: Rules, word: &str) -> Option<Rules> {
    match word.split_once('=').unwrap_or((word, "")) {
        ("money", "") => Some(rules.with_match_length(0)),
        ("jacoby", "") => Some(rules.with_jacoby(true)),
        ("beavers", "") => Some(rules),
        ("match", length) => {
            let length = number(length).filter(|&length| length <= MAX_SCORE)?;
            Some(rules.with_match_length(length))
        }
        ("cube-limit", value) => {
            let is_limit = |&value: &u32| value == 0 || crate::Cube::new(value, None).is_some();
            Some(rules.with_cube_limit(number(value).filter(is_limit)?))
        }
        _ => rules.with_extra(word),
    }
}
