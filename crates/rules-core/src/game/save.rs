//! Saving a game as text, and loading it by playing it again.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::convert::Infallible;

use super::event_text::{read_event, read_setting, write_event, write_settings};
use super::{Game, Settings};
use crate::Notation;

/// The format version that is written, and the only one so far.
pub(super) const VERSION: u32 = 1;

/// A game of any kind in its stored form: its name, and its positions and events as text.
///
/// With the `serde` feature a [`Game`] is stored as one of these, in format version 1. Deserialize a
/// `SavedGame` yourself to learn the [name](Self::name) before choosing a type, or to keep the
/// details of a [`LoadError`] in a format that drops error messages, as postcard does. It is not
/// checked against the rules until [`Game::load`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub(super) version: u32,
    pub(super) game: String,
    pub(super) start: String,
    pub(super) settings: Vec<String>,
    /// The last position. With `event_count`, it shows up events that were changed or lost.
    pub(super) position: String,
    pub(super) event_count: u64,
    pub(super) events: Vec<String>,
}

impl SavedGame {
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
}

/// As much of a stored text as a message can show.
fn excerpt(text: &str) -> String {
    crate::support::excerpt_of_length(text.as_bytes(), 400)
}

impl<P: Notation> Game<P> {
    /// The game in its stored form. It holds no dice seed.
    pub fn save(&self) -> SavedGame {
        let events = self.events().map(|(position, event)| {
            let Ok(event) = event.try_map(|mv| Ok::<_, Infallible>(position.move_text(mv)));
            write_event(event)
        });
        SavedGame {
            version: VERSION,
            game: P::NAME.to_string(),
            start: self.start().to_string(),
            settings: write_settings(self.settings),
            position: self.position().to_string(),
            event_count: self.log.len() as u64,
            events: events.collect(),
        }
    }

    /// Plays a saved game again, checking every event.
    ///
    /// # Errors
    ///
    /// If the save is of a newer version or another game, breaks a rule, or has lost events.
    pub fn load(saved: &SavedGame) -> Result<Self, LoadError> {
        if saved.version != VERSION {
            return Err(LoadError::Version(saved.version));
        }
        if saved.game != P::NAME {
            return Err(LoadError::WrongGame { found: excerpt(&saved.game), expected: P::NAME });
        }
        let start =
            saved.start.parse::<P>().map_err(|error| LoadError::Start(error.to_string()))?;
        let settings = saved.settings.iter().try_fold(Settings::default(), |settings, line| {
            read_setting(settings, line).ok_or_else(|| LoadError::Setting(excerpt(line)))
        })?;
        let mut game = Self::with_settings(start, settings);
        for (index, text) in saved.events.iter().enumerate() {
            game.load_event(text).map_err(|cause| LoadError::Event {
                number: index + 1,
                text: excerpt(text),
                cause,
            })?;
        }
        let found = saved.events.len();
        if found as u64 != saved.event_count {
            return Err(LoadError::EventCount { found, expected: saved.event_count });
        }
        if saved.position.parse::<P>().ok().as_ref() != Some(game.position()) {
            let (reached, saved) = (game.position().to_string(), excerpt(&saved.position));
            return Err(LoadError::Position { number: found, reached, saved });
        }
        Ok(game)
    }

    fn load_event(&mut self, text: &str) -> Result<(), String> {
        let event = read_event(text).ok_or("there is no such event")?;
        self.expect_running().map_err(|error| error.to_string())?;
        let event = event.try_map(|mv| self.position().parse_move(mv));
        self.record(event.map_err(|error| error.to_string())?).map_err(|error| error.to_string())
    }
}
