//! Saving a game as text, and loading it by playing it again.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::Display;

use super::event_text::{read_event, write_event};
use super::{Event, Game, RollNumbers, Settings, TableRules, TagError, Version2};
use crate::rules::notation::read_position;
use crate::{Notation, Player};

/// The format version that is written. Every version from 1 up to it is read.
pub(super) const VERSION: u32 = 3;

/// A game of any kind in its stored form: its name, and its positions and events as text.
///
/// With the `serde` feature a [`Game`] is stored as one of these, in [format version
/// 3](crate::guide::hosting#saves). Deserialize a `SavedGame` yourself to learn the
/// [name](Self::name) before choosing a type, or to keep the details of a [`LoadError`] in a format
/// that drops error messages, as postcard does. It is not checked against the rules until
/// [`Game::load`].
///
/// ```
/// use rules_core::{Game, SavedGame};
///
/// let json = serde_json::to_string(&Game::new(chess_rules::Position::default()))?;
/// let saved: SavedGame = serde_json::from_str(&json)?;
/// assert_eq!(saved.name(), "chess");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub(super) version: u32,
    pub(super) game: String,
    pub(super) start: String,
    pub(super) settings: Vec<String>,
    /// The last position. With `event_count`, it reveals events that were changed or lost.
    pub(super) position: String,
    pub(super) event_count: u64,
    pub(super) events: Vec<String>,
    /// For a game that began in a version 1 save, how many of its events come from there. Since
    /// version 2.
    pub(super) version_1_events: Option<u64>,
    /// Since version 2.
    pub(super) last_change: u64,
    /// Since version 3.
    pub(super) version_2: Option<Version2>,
    /// Since version 3.
    pub(crate) roll_numbers: RollNumbers,
    /// Since version 3. It is empty if no name is known.
    pub(super) names: Vec<String>,
    /// Since version 3.
    pub(super) tags: Vec<(String, String)>,
    /// Since version 3. The facts that stand beside the log, as the journal writes them.
    pub(super) table: Vec<String>,
    /// Since version 3. None of them holds others.
    pub(super) earlier_games: Vec<Self>,
    /// Since version 2.
    pub(super) checksum: Option<String>,
}

/// The 64-bit FNV-1a hash of lines of text, each followed by a line feed.
struct Checksum(u64);

impl Checksum {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0000_0100_0000_01b3;

    fn add(&mut self, line: &str) {
        for byte in line.bytes().chain([b'\n']) {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(Self::PRIME);
        }
    }
}

impl SavedGame {
    fn checksum(&self) -> String {
        let mut sum = Checksum(Checksum::OFFSET_BASIS);
        sum.add(&self.version.to_string());
        sum.add(&self.game);
        sum.add(&self.start);
        for line in &self.settings {
            sum.add(line);
        }
        sum.add(&self.position);
        sum.add(&self.event_count.to_string());
        for line in &self.events {
            sum.add(line);
        }
        sum.add(&self.version_1_events.map(|count| count.to_string()).unwrap_or_default());
        sum.add(&self.last_change.to_string());
        if self.version >= 3 {
            match self.version_2 {
                Some(Version2 { events, dead_positions, journal_is_open }) => {
                    sum.add(&format!("{events}\n{dead_positions}\n{journal_is_open}"));
                }
                None => sum.add(""),
            }
            for (place, number) in &self.roll_numbers.jumps {
                sum.add(&format!("{place}\n{number}"));
            }
            for name in &self.names {
                sum.add(name);
            }
            for (name, value) in &self.tags {
                sum.add(name);
                sum.add(value);
            }
            for line in &self.table {
                sum.add(line);
            }
            for game in &self.earlier_games {
                sum.add(game.checksum.as_deref().unwrap_or_default());
            }
        }
        format!("{:016x}", sum.0)
    }

    pub(crate) fn expect_known_version(&self) -> Result<(), LoadError> {
        match self.version {
            1..=VERSION => Ok(()),
            other => Err(LoadError::Version(other)),
        }
    }

    fn expect_game(&self, expected: &'static str) -> Result<(), LoadError> {
        self.expect_known_version()?;
        if self.game != expected {
            return Err(LoadError::WrongGame { found: excerpt(&self.game), expected });
        }
        Ok(())
    }

    fn read_settings(&self) -> Result<Settings, LoadError> {
        Settings::from_lines(&self.settings, TableRules::NONE)
            .map_err(|line| LoadError::Setting(excerpt(line)))
    }

    /// Hands each event to `record`, and checks that none is missing.
    fn replay(&self, record: &mut dyn FnMut(&str) -> Result<(), String>) -> Result<(), LoadError> {
        for (index, text) in self.events.iter().enumerate() {
            record(text).map_err(|cause| LoadError::Event {
                number: index + 1,
                text: excerpt(text),
                cause,
            })?;
        }
        let found = self.events.len();
        if found as u64 != self.event_count {
            return Err(LoadError::EventCount { found, expected: self.event_count });
        }
        Ok(())
    }

    fn wrong_position(&self, reached: &dyn Display) -> LoadError {
        LoadError::Position {
            number: self.events.len(),
            reached: reached.to_string(),
            saved: excerpt(&self.position),
        }
    }

    fn expect_whole(&self) -> Result<(), LoadError> {
        let is_whole = match &self.checksum {
            Some(stored) => *stored == self.checksum(),
            None => self.version == 1,
        };
        if is_whole { Ok(()) } else { Err(LoadError::Checksum) }
    }

    fn version_1_events(&self) -> Option<usize> {
        let count = if self.version == 1 { self.event_count } else { self.version_1_events? };
        Some(count.min(self.events.len() as u64) as usize)
    }

    fn version_2(&self) -> Option<Version2> {
        if self.version <= 2 {
            return Some(Version2::of_save(&self.settings, self.events.len()));
        }
        let old = self.version_2?;
        Some(Version2 { events: old.events.min(self.events.len() as u64), ..old })
    }

    /// The [name](Notation::NAME) of the game that was saved. It may be empty if the format is newer.
    pub fn name(&self) -> &str {
        &self.game
    }
}

/// Why a [`SavedGame`] is not a game. Events count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The save has this format version, which comes from a newer release.
    #[error("the save has format version {0}, but the newest that this release reads is {VERSION}")]
    Version(u32),
    /// The save holds another kind of game.
    #[error("the save is a game of `{found}`, not of `{expected}`")]
    #[non_exhaustive]
    WrongGame {
        /// The name in the save.
        found: String,
        /// The name of the game asked for.
        expected: &'static str,
    },
    /// The start position is refused, for this reason.
    #[error("the start position: {0}")]
    Start(String),
    /// This line of the settings is not understood.
    #[error("`{0}` is not a setting, or repeats one")]
    Setting(String),
    /// An event is not understood or is against the rules.
    #[error("event {number} (`{text}`): {cause}")]
    #[non_exhaustive]
    Event {
        /// Which event.
        number: usize,
        /// The event as stored.
        text: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The save has more or fewer events than it says.
    #[error("the save ends after event {found}, but should have {expected} events")]
    #[non_exhaustive]
    EventCount {
        /// How many events it holds.
        found: usize,
        /// How many it says it holds.
        expected: u64,
    },
    /// The events are legal but do not lead to the position that was saved.
    #[error("event {number}, the last, leaves `{reached}`, but the save was made at `{saved}`")]
    #[non_exhaustive]
    Position {
        /// The number of the last event.
        number: usize,
        /// Where the events lead.
        reached: String,
        /// The position in the save.
        saved: String,
    },
    /// The save is a legal game, but not the one that was saved.
    #[error("the save was changed or damaged: its checksum does not match its contents")]
    Checksum,
    /// The save holds a game of this name, which the [`Registry`](crate::Registry) does not have.
    #[error("the save is a game of `{0}`, which is not known here")]
    UnknownGame(String),
    /// A name or a tag is refused.
    #[error(transparent)]
    Tag(#[from] TagError),
    /// This line of the field `table` is not understood.
    #[error("`{0}` is not a fact of this game's table, such as `pause` or `strikes 0 1`")]
    Table(String),
    /// One of the earlier games of the match is refused.
    #[error("game {number} of the match: {cause}")]
    #[non_exhaustive]
    EarlierGame {
        /// Which game, from 1.
        number: usize,
        /// What is wrong with it.
        cause: Box<Self>,
    },
}

/// As much of a stored text as a message can show.
fn excerpt(text: &str) -> String {
    crate::support::excerpt_of_length(text.as_bytes(), 400)
}

impl<P: Notation> Game<P> {
    /// The game in its stored form. It holds no dice seed.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.play("b2".parse()?)?;
    /// assert_eq!(serde_json::to_value(game.save())?["events"][0], "0 move b2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self) -> SavedGame {
        let events = self.events().map(|(position, event)| write_event(event.written(position)));
        let has_names = self.names().iter().any(|name| !name.is_empty());
        let mut saved = SavedGame {
            version: VERSION,
            game: P::NAME.to_string(),
            start: self.start().to_string(),
            settings: self.settings.lines(),
            position: self.position().to_string(),
            event_count: events.len() as u64,
            events: events.collect(),
            version_1_events: self.version_1_events.map(|count| count as u64),
            last_change: self.last_change(),
            version_2: self.version_2,
            roll_numbers: self.roll_numbers.clone(),
            names: if has_names { self.names().to_vec() } else { Vec::new() },
            tags: self.tags().to_vec(),
            table: self.seating.lines(),
            earlier_games: self.earlier_games().map(Self::save).collect(),
            checksum: None,
        };
        saved.checksum = Some(saved.checksum());
        saved
    }

    /// Plays a saved game again, checking every event.
    ///
    /// The events of an earlier version are judged by the rulings of that version, so the game has the
    /// history, result and clocks that it had. What follows them is judged as in any game.
    ///
    /// ```
    /// use rules_core::{Game, LoadError};
    ///
    /// let game = Game::new(chess_rules::Position::default());
    /// let saved = game.save();
    /// assert_eq!(Game::load(&saved)?, game);
    ///
    /// let as_ludo = Game::<ludo_rules::Position>::load(&saved);
    /// assert!(matches!(as_ludo, Err(LoadError::WrongGame { .. })));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the save is of a newer version or another game, breaks a rule, or was changed.
    pub fn load(saved: &SavedGame) -> Result<Self, LoadError> {
        saved.expect_game(P::NAME)?;
        let start = read_position(&saved.start).map_err(LoadError::Start)?;
        let version_2 = saved.version_2();
        let mut game =
            Self::begin(start, saved.read_settings()?, saved.version_1_events(), version_2);
        game.replay(saved)?;
        for (player, name) in (0..=u8::MAX).map(Player::new).zip(&saved.names) {
            game.tags.set_name(player, name)?;
        }
        for (name, value) in &saved.tags {
            game.tags.set(name, value)?;
        }
        for line in &saved.table {
            let fact = game.seating.read(line).ok_or_else(|| LoadError::Table(excerpt(line)))?;
            game.seating.set(fact);
        }
        for (number, earlier) in (1..).zip(&saved.earlier_games) {
            let refusal = |cause| LoadError::EarlierGame { number, cause: Box::new(cause) };
            game.earlier.push(Arc::new(Self::load(earlier).map_err(refusal)?));
        }
        // The stored events are not the first changes of today's format.
        game.set_journal_in_version_2(version_2.is_some_and(|old| old.journal_is_open));
        Ok(game)
    }

    fn replay(&mut self, saved: &SavedGame) -> Result<(), LoadError> {
        saved.replay(&mut |text| self.record_text(text))?;
        if !self.is_at(&saved.position) {
            return Err(saved.wrong_position(self.position()));
        }
        // It comes last, since the other checks can say where the damage is.
        saved.expect_whole()?;
        if !saved.roll_numbers.fit(self.status.rolls) {
            return Err(LoadError::Checksum);
        }
        self.roll_numbers = saved.roll_numbers.clone();
        if saved.last_change > 0 {
            self.start_journal_after(saved.last_change);
        }
        Ok(())
    }

    fn is_at(&self, position: &str) -> bool {
        read_position::<P>(position).as_ref() == Ok(self.position())
    }

    pub(super) fn record_text(&mut self, text: &str) -> Result<(), String> {
        let event = read_event(text).ok_or("there is no such event")?;
        self.expect_running().map_err(|error| error.to_string())?;
        let event = match event {
            Event::Act(..) => event.try_map(|mv| self.choosing_position().parse_move(mv)),
            _ => event.try_map(|mv| self.position().parse_move(mv)),
        };
        let event = event.map_err(|error| error.to_string())?;
        self.record(event).map_err(|error| error.to_string())
    }
}
