//! A start position, asked for by name.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::setup::{Names, Setup, Typed, player_counts};
use super::{Hosted, OptionValue};
use crate::support::{excerpt, without_fen_tag};
use crate::{Coded, Message, Player, Random};

/// Which game to open and how it starts. It is safe to take from a client.
///
/// In JSON it is `{"game": "ludo", "variant": "classic", "players": 2, "options": ["bounce"]}`,
/// where only `game` is required.
///
/// ```
/// use rules_core::{Dice, Start};
/// use tictactoe_rules::Position;
///
/// let start = Start::new("tictactoe").with_position("X../.O./...");
/// let position: Position = start.resolve(&mut Dice::new(1))?;
/// assert_eq!(position.to_string(), "X../.O./...");
///
/// let crowded = Start::new("tictactoe").with_players(3).resolve::<Position>(&mut Dice::new(1));
/// assert_eq!(crowded.unwrap_err().to_string(), "this variant is for 2 players, not 3");
/// # Ok::<(), rules_core::OpenError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Start {
    /// The [name](crate::Notation::NAME) of the game.
    pub game: String,
    /// A variant, or the game's default.
    pub variant: Option<String>,
    /// The number of players, or the variant's own.
    pub players: Option<u8>,
    /// Changes to the variant's options, each as `NAME`, `NAME=off` or `NAME=NUMBER`.
    #[cfg_attr(feature = "serde", serde(default))]
    pub options: Vec<String>,
    /// A position's text, in place of players and options. It is read as the variant, if one is given.
    pub position: Option<String>,
}

/// Why a game cannot be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// No game has this name.
    #[error("there is no game `{name}`; the games are {}", .known.join(", "))]
    #[non_exhaustive]
    UnknownGame {
        /// The name asked for.
        name: String,
        /// The names that there are.
        known: Vec<&'static str>,
    },
    /// The game has no variant of this name.
    #[error("{game} has no variant `{name}`; it has {}", .known.join(", "))]
    #[non_exhaustive]
    UnknownVariant {
        /// The game.
        game: &'static str,
        /// The name asked for.
        name: String,
        /// The variants that it has.
        known: Vec<String>,
    },
    /// The variant is not for this many players.
    #[error("this variant is for {} players, not {count}", either(.possible))]
    #[non_exhaustive]
    Players {
        /// The number asked for.
        count: u8,
        /// The numbers that it is for.
        possible: Vec<u8>,
    },
    /// The variant has no option of this name.
    #[error("this variant has no option `{name}`; it has {}", names_or_none(.known))]
    #[non_exhaustive]
    UnknownOption {
        /// The name asked for.
        name: String,
        /// The options that it has.
        known: Vec<&'static str>,
    },
    /// The value is of the wrong kind or out of range, or does not go with the other options.
    #[error("the option `{name}` cannot be `{value}` with these rules")]
    #[non_exhaustive]
    OptionValue {
        /// The option.
        name: &'static str,
        /// The value asked for.
        value: String,
    },
    /// The position's text is refused, for this reason.
    #[error("the position is refused: {0}")]
    Position(String),
    /// A position comes together with players, options, or a variant other than the one it names.
    #[error("a position holds its own variant, players and options, so they cannot be given too")]
    PositionAndVariant,
    /// The settings give a starting time to a player who has no clock.
    #[error("there is a starting time for {0}, who has no clock in this game")]
    StartingTime(Player),
    /// This game was added to the registry without move entry.
    #[error("{0} has no move entry here: add it to the registry by `with_entry` or `with_svg`")]
    NoEntry(&'static str),
}

type NamedValue = (&'static str, OptionValue);

fn either(counts: &[u8]) -> String {
    counts.iter().map(u8::to_string).collect::<Vec<_>>().join(" or ")
}

fn names_or_none(names: &[&str]) -> String {
    if names.is_empty() { "none".to_string() } else { names.join(", ") }
}

impl Coded for OpenError {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::UnknownGame { name, known } => {
                message("unknown-game").with("name", name).with_list("known", known)
            }
            Self::UnknownVariant { game, name, known } => message("unknown-variant")
                .with("game", game)
                .with("name", name)
                .with_list("known", known),
            Self::Players { count, possible } => {
                message("player-count").with("count", count).with_list("possible", possible)
            }
            Self::UnknownOption { name, known } => {
                message("unknown-option").with("name", name).with_list("known", known)
            }
            Self::OptionValue { name, value } => {
                message("option-value").with("name", name).with("value", value)
            }
            Self::Position(reason) => message("invalid-position").with("reason", reason),
            Self::PositionAndVariant => message("position-and-variant"),
            Self::StartingTime(player) => message("starting-time").with("player", player.index()),
            Self::NoEntry(name) => message("no-entry").with("name", name),
        }
    }
}

impl Start {
    /// The default start of the game of this name.
    pub fn new(game: impl Into<String>) -> Self {
        Self {
            game: game.into(),
            variant: None,
            players: None,
            options: Vec::new(),
            position: None,
        }
    }

    /// This start in a variant.
    #[must_use]
    pub fn with_variant(mut self, name: impl Into<String>) -> Self {
        self.variant = Some(name.into());
        self
    }

    /// This start for `count` players.
    #[must_use]
    pub fn with_players(mut self, count: u8) -> Self {
        self.players = Some(count);
        self
    }

    /// This start with one more of its [`options`](Self::options).
    ///
    /// ```
    /// use backgammon_rules::Position;
    /// use rules_core::{Dice, Start};
    ///
    /// let start = Start::new("backgammon").with_option("match=7").with_option("crawford=off");
    /// let position: Position = start.resolve(&mut Dice::new(1))?;
    /// assert_eq!(position.rules().match_length(), Some(7));
    /// assert!(!position.rules().crawford());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_option(mut self, option: impl Into<String>) -> Self {
        self.options.push(option.into());
        self
    }

    /// This start from the position with this text.
    #[must_use]
    pub fn with_position(mut self, text: impl Into<String>) -> Self {
        self.position = Some(text.into());
        self
    }

    /// The position, for a caller who knows its type. Only a variant with a random start uses `random`.
    ///
    /// # Errors
    ///
    /// If `P` is another game, or does not have what is asked for.
    pub fn resolve<P: Hosted>(&self, random: &mut dyn Random) -> Result<P, OpenError> {
        let mut typed = Typed(P::default());
        self.set_up(&mut typed, random)?;
        Ok(typed.0)
    }

    fn set_up(&self, setup: &mut dyn Setup, random: &mut dyn Random) -> Result<(), OpenError> {
        let Names { game, variants, drawn_variants } = setup.names();
        if self.game != game {
            return Err(OpenError::UnknownGame { name: excerpt(&self.game), known: [game].into() });
        }
        if self.position.is_some() && (self.players.is_some() || !self.options.is_empty()) {
            return Err(OpenError::PositionAndVariant);
        }
        let usual = setup.text();
        if let Some(name) = &self.variant
            && !setup.set_variant(name)
            && !setup.draw_variant(name, random)
        {
            let known = variant_names(variants, drawn_variants);
            return Err(OpenError::UnknownVariant { game, name: excerpt(name), known });
        }
        if let Some(text) = &self.position {
            return read_as(setup, without_fen_tag(text), self.variant.as_deref(), &usual);
        }
        if let Some(count) = self.players
            && !setup.set_players(count)
        {
            return Err(OpenError::Players { count, possible: player_counts(setup) });
        }
        set_options(setup, &self.options)
    }
}

/// Reads `text` as the variant whose start `setup` has.
///
/// Position text says its variant in words such as `russian` or `no-cube`. Those are added that this
/// start has and the `usual` one lacks. A text that begins with the name of a board must have the same.
fn read_as(
    setup: &mut dyn Setup,
    text: &str,
    variant: Option<&str>,
    usual: &str,
) -> Result<(), OpenError> {
    let Some(variant) = variant else { return setup.read(text).map_err(OpenError::Position) };
    let variants = setup.names().variants;
    let has = |text: &str, word: &str| text.split_whitespace().any(|other| other == word);
    // A field of FEN, such as `w` or `kq`, is shorter.
    let is_letter = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '-');
    let is_name = |word: &&str| word.len() > 2 && word.chars().all(is_letter);
    let start = setup.text();
    let board_name = start.split_whitespace().next().filter(is_name);
    let is_foreign = |other: &&str| *other != variant && has(text, other) && !has(&start, other);
    if variants.iter().any(is_foreign) || board_name.is_some_and(|board| !has(text, board)) {
        return Err(OpenError::PositionAndVariant);
    }
    if !variants.contains(&variant) {
        // A start that is chosen at random may have a word, as `chess960` does, or none.
        let word = variant.split('-').next().unwrap_or_default();
        let read = setup.read(&format!("{text} {word}")).or_else(|_| setup.read(text));
        return read.map_err(OpenError::Position);
    }
    let mut named = text.to_string();
    for word in start.split_whitespace().skip(1).filter(is_name) {
        if !has(usual, word) && !has(text, word) {
            named += &format!(" {word}");
        }
    }
    setup.read(&named).map_err(OpenError::Position)
}

fn variant_names(fixed: &[&str], drawn: &[(&str, RangeInclusive<u32>)]) -> Vec<String> {
    let mut known: Vec<String> = fixed.iter().map(ToString::to_string).collect();
    for (drawn, numbers) in drawn {
        known.push(drawn.to_string());
        known.push(format!("{drawn}-{} to {drawn}-{}", numbers.start(), numbers.end()));
    }
    known
}

fn read_option(options: &[NamedValue], word: &str) -> Result<NamedValue, OpenError> {
    let (wanted, text) = word.split_once('=').unwrap_or((word, "on"));
    let Some(&(name, present)) = options.iter().find(|(name, _)| *name == wanted) else {
        let known = options.iter().map(|&(name, _)| name).collect();
        return Err(OpenError::UnknownOption { name: excerpt(wanted), known });
    };
    let value = match (present, text) {
        (OptionValue::Switch(_), "on" | "true") => Some(OptionValue::Switch(true)),
        (OptionValue::Switch(_), "off" | "false") => Some(OptionValue::Switch(false)),
        (OptionValue::Switch(_), _) => None,
        (OptionValue::Number(_), _) => text.parse().ok().map(OptionValue::Number),
    };
    let value = value.ok_or_else(|| OpenError::OptionValue { name, value: excerpt(text) })?;
    Ok((name, value))
}

fn read_options(options: &[NamedValue], words: &[String]) -> Result<Vec<NamedValue>, OpenError> {
    words.iter().map(|word| read_option(options, word)).collect()
}

fn refusal(name: &'static str, value: OptionValue) -> OpenError {
    OpenError::OptionValue { name, value: value.to_string() }
}

fn expect_reached(wanted: &[NamedValue], reached: &[NamedValue]) -> Result<(), OpenError> {
    match wanted.iter().find(|option| !reached.contains(option)) {
        Some(&(name, value)) => Err(refusal(name, value)),
        None => Ok(()),
    }
}

/// Sets the options in the game's own order, so that the caller's order makes no difference. A
/// game may round a value or let one option override another, so each is read back at the end.
fn set_options(setup: &mut dyn Setup, words: &[String]) -> Result<(), OpenError> {
    let options = setup.options();
    let wanted = read_options(&options, words)?;
    for (name, _) in options {
        if let Some(&(_, value)) = wanted.iter().find(|option| option.0 == name)
            && !setup.set_option(name, value)
        {
            return Err(refusal(name, value));
        }
    }
    expect_reached(&wanted, &setup.options())
}
