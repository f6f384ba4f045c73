//! The serde form of a saved game.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Game, SavedGame};
use crate::Notation;

const VERSION: u32 = 1;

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
    #[serde(deserialize_with = "numbered_events")]
    events: Cow<'a, [String]>,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        0 => Err(de::Error::custom("there is no save format version 0")),
        newer => Err(de::Error::custom(format_args!(
            "the save has format version {newer}, newer than the version {VERSION} that this \
             release reads"
        ))),
    }
}

fn numbered_events<'de, 'a, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Cow<'a, [String]>, D::Error> {
    struct Events {
        keeps_messages: bool,
    }

    impl<'de> Visitor<'de> for Events {
        type Value = Vec<String>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list of events")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
            let mut events = Vec::new();
            loop {
                match seq.next_element() {
                    Ok(Some(event)) => events.push(event),
                    Ok(None) => return Ok(events),
                    Err(error) if self.keeps_messages => {
                        let number = events.len() + 1;
                        return Err(de::Error::custom(format_args!("event {number}: {error}")));
                    }
                    // A binary format would drop the message. The list is now shorter than
                    // `event_count`, so `Game::load` refuses it and says where it ends.
                    Err(_) => return Ok(events),
                }
            }
        }
    }

    let keeps_messages = deserializer.is_human_readable();
    deserializer.deserialize_seq(Events { keeps_messages }).map(Cow::Owned)
}

impl Serialize for SavedGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Fields {
            version: VERSION,
            game: Cow::Borrowed(&self.game),
            start: Cow::Borrowed(&self.start),
            settings: Cow::Borrowed(&self.settings),
            position: Cow::Borrowed(&self.position),
            event_count: self.event_count,
            events: Cow::Borrowed(&self.events),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SavedGame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = Fields::deserialize(deserializer)?;
        Ok(Self {
            game: fields.game.into_owned(),
            start: fields.start.into_owned(),
            settings: fields.settings.into_owned(),
            position: fields.position.into_owned(),
            event_count: fields.event_count,
            events: fields.events.into_owned(),
        })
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
