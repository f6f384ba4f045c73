//! The serde form of a saved game.
//!
//! Binary formats such as postcard drop error messages. So where they meet a newer version or a cut
//! among the events, reading stops without an error, and [`Game::load`] gives the refusal.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::save::VERSION;
use super::{Game, LoadError, SavedGame};
use crate::Notation;

/// Binary formats go by order. The version comes first so that it is judged before a layout it may
/// have changed, and the events last so that a cut loses nothing else.
#[derive(Serialize, Deserialize)]
#[serde(rename = "SavedGame")]
struct Fields<'a> {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    game: Cow<'a, str>,
    start: Cow<'a, str>,
    settings: Cow<'a, [String]>,
    position: Cow<'a, str>,
    event_count: u64,
    events: Events<'a>,
}

const FIELD_NAMES: &[&str] =
    &["version", "game", "start", "settings", "position", "event_count", "events"];

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => Err(de::Error::custom(LoadError::Version(other))),
    }
}

#[derive(Serialize)]
#[serde(transparent)]
struct Events<'a>(Cow<'a, [String]>);

struct EventsVisitor {
    keeps_messages: bool,
}

impl<'de> Visitor<'de> for EventsVisitor {
    type Value = Vec<String>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of events")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        let mut events = Vec::new();
        loop {
            match seq.next_element() {
                Ok(Some(event)) => events.push(event),
                Err(error) if self.keeps_messages => {
                    let number = events.len() + 1;
                    return Err(de::Error::custom(format_args!("event {number}: {error}")));
                }
                // After an error the list is shorter than `event_count`, so it cannot be loaded.
                Ok(None) | Err(_) => return Ok(events),
            }
        }
    }
}

impl<'de> Deserialize<'de> for Events<'_> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let keeps_messages = deserializer.is_human_readable();
        Ok(Self(deserializer.deserialize_seq(EventsVisitor { keeps_messages })?.into()))
    }
}

struct SaveVisitor;

fn field<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(seq: &mut A) -> Result<T, A::Error> {
    seq.next_element()?.ok_or_else(|| de::Error::custom("the save ends before its events"))
}

impl<'de> Visitor<'de> for SaveVisitor {
    type Value = SavedGame;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved game")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<SavedGame, A::Error> {
        let version = field(&mut seq)?;
        let (game, start, settings, position, event_count, events) = Default::default();
        let unread = SavedGame { version, game, start, settings, position, event_count, events };
        if version != VERSION {
            return Ok(unread);
        }
        Ok(SavedGame {
            version,
            game: field(&mut seq)?,
            start: field(&mut seq)?,
            settings: field(&mut seq)?,
            position: field(&mut seq)?,
            event_count: field(&mut seq)?,
            events: field::<Events<'_>, A>(&mut seq)?.0.into_owned(),
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<SavedGame, A::Error> {
        let fields = Fields::deserialize(MapAccessDeserializer::new(map))?;
        Ok(SavedGame {
            version: fields.version,
            game: fields.game.into_owned(),
            start: fields.start.into_owned(),
            settings: fields.settings.into_owned(),
            position: fields.position.into_owned(),
            event_count: fields.event_count,
            events: fields.events.0.into_owned(),
        })
    }
}

impl Serialize for SavedGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Its contents were never read, so writing it would lose them.
        if self.version != VERSION {
            return Err(ser::Error::custom(LoadError::Version(self.version)));
        }
        Fields {
            version: VERSION,
            game: Cow::Borrowed(&self.game),
            start: Cow::Borrowed(&self.start),
            settings: Cow::Borrowed(&self.settings),
            position: Cow::Borrowed(&self.position),
            event_count: self.event_count,
            events: Events(Cow::Borrowed(&self.events)),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SavedGame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("SavedGame", FIELD_NAMES, SaveVisitor)
    }
}

impl<P: Notation> Serialize for Game<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.save().serialize(serializer)
    }
}

impl<'de, P: Notation> Deserialize<'de> for Game<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::load(&SavedGame::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
