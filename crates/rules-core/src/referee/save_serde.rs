//! The serde form of a saved game.
//!
//! Binary formats such as postcard drop error messages. So where they meet a newer version or a cut
//! among the events, reading stops without an error, and [`Game::load`] gives the refusal.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::save::VERSION;
use super::{Game, LoadError, RollNumbers, SavedGame};
use crate::Notation;

/// Binary formats go by this order. The version comes first, so that it is judged before a layout
/// that it may have changed, and each version adds its fields before the checksum.
const FIELD_NAMES: &[&str] = &[
    "version",
    "game",
    "start",
    "settings",
    "position",
    "event_count",
    "events",
    "version_1_events",
    "last_change",
    "version_2",
    "roll_numbers",
    "names",
    "tags",
    "table",
    "earlier_games",
    "checksum",
];

#[derive(Clone, Copy, Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum Field {
    Version,
    Game,
    Start,
    Settings,
    Position,
    EventCount,
    Events,
    #[serde(rename = "version_1_events")]
    Version1Events,
    LastChange,
    #[serde(rename = "version_2")]
    Version2,
    RollNumbers,
    Names,
    Tags,
    Table,
    EarlierGames,
    Checksum,
    #[serde(other)]
    Unknown,
}

struct Events(Vec<String>);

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

impl<'de> Deserialize<'de> for Events {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let keeps_messages = deserializer.is_human_readable();
        deserializer.deserialize_seq(EventsVisitor { keeps_messages }).map(Self)
    }
}

/// A field that comes before the version, as with sorted keys. A newer save may hold anything there.
#[derive(Deserialize)]
#[serde(untagged)]
enum Early<T> {
    Fits(T),
    Other(IgnoredAny),
}

/// Reads the fields of a map, in whatever order they come.
struct MapReader<A> {
    map: A,
    version: Option<u32>,
    /// The first field whose value was of another type.
    misfit: Option<&'static str>,
}

impl<'de, A: MapAccess<'de>> MapReader<A> {
    fn read<T: Deserialize<'de>>(
        &mut self,
        field: Field,
        slot: &mut Option<T>,
    ) -> Result<(), A::Error> {
        let name = FIELD_NAMES[field as usize];
        if slot.is_some() {
            return Err(de::Error::duplicate_field(name));
        }
        if self.version.is_some() {
            *slot = Some(self.map.next_value()?);
        } else if let Early::Fits(value) = self.map.next_value()? {
            *slot = Some(value);
        } else {
            self.misfit.get_or_insert(name);
        }
        Ok(())
    }

    fn read_version(&mut self) -> Result<(), A::Error> {
        if self.version.is_some() {
            return Err(de::Error::duplicate_field("version"));
        }
        let version = self.map.next_value()?;
        if !(1..=VERSION).contains(&version) {
            return Err(de::Error::custom(LoadError::Version(version)));
        }
        if let Some(name) = self.misfit {
            return Err(de::Error::custom(format_args!("the field `{name}` has the wrong type")));
        }
        self.version = Some(version);
        Ok(())
    }
}

fn required<T, E: de::Error>(field: Field, slot: Option<T>) -> Result<T, E> {
    slot.ok_or_else(|| E::missing_field(FIELD_NAMES[field as usize]))
}

fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(seq: &mut A) -> Result<T, A::Error> {
    seq.next_element()?.ok_or_else(|| de::Error::custom("the save ends before its last field"))
}

/// An earlier game of a match. It can hold no others, so that no input makes reading recurse.
struct EarlierGame(SavedGame);

/// What an earlier game's own list of earlier games is made of.
enum NoGame {}

impl<'de> Deserialize<'de> for EarlierGame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let visitor = SaveVisitor::<NoGame>(PhantomData);
        deserializer.deserialize_struct("SavedGame", FIELD_NAMES, visitor).map(Self)
    }
}

impl<'de> Deserialize<'de> for NoGame {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(de::Error::custom("an earlier game of a match cannot hold others"))
    }
}

impl From<EarlierGame> for SavedGame {
    fn from(game: EarlierGame) -> Self {
        game.0
    }
}

impl From<NoGame> for SavedGame {
    fn from(game: NoGame) -> Self {
        match game {}
    }
}

fn saves(games: Vec<impl Into<SavedGame>>) -> Vec<SavedGame> {
    games.into_iter().map(Into::into).collect()
}

/// Reads a save whose earlier games are of the type `G`.
struct SaveVisitor<G>(PhantomData<G>);

impl<'de, G: Deserialize<'de> + Into<SavedGame>> Visitor<'de> for SaveVisitor<G> {
    type Value = SavedGame;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved game")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<SavedGame, A::Error> {
        let mut saved = SavedGame {
            version: next(&mut seq)?,
            game: String::new(),
            start: String::new(),
            settings: Vec::new(),
            position: String::new(),
            event_count: 0,
            events: Vec::new(),
            version_1_events: None,
            last_change: 0,
            version_2: None,
            roll_numbers: RollNumbers::default(),
            names: Vec::new(),
            tags: Vec::new(),
            table: Vec::new(),
            earlier_games: Vec::new(),
            checksum: None,
        };
        if saved.expect_known_version().is_err() {
            // MessagePack insists that every field be read, and postcard cannot skip one.
            while let Ok(Some(IgnoredAny)) = seq.next_element() {}
            return Ok(saved);
        }
        saved.game = next(&mut seq)?;
        saved.start = next(&mut seq)?;
        saved.settings = next(&mut seq)?;
        saved.position = next(&mut seq)?;
        saved.event_count = next(&mut seq)?;
        saved.events = next::<Events, A>(&mut seq)?.0;
        let is_cut = (saved.events.len() as u64) < saved.event_count;
        if saved.version == 1 || is_cut {
            return Ok(saved);
        }
        saved.version_1_events = next(&mut seq)?;
        saved.last_change = next(&mut seq)?;
        if saved.version >= 3 {
            saved.version_2 = next(&mut seq)?;
            saved.roll_numbers = next(&mut seq)?;
            saved.names = next(&mut seq)?;
            saved.tags = next(&mut seq)?;
            saved.table = next(&mut seq)?;
            saved.earlier_games = saves(next::<Vec<G>, A>(&mut seq)?);
        }
        saved.checksum = Some(next(&mut seq)?);
        Ok(saved)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<SavedGame, A::Error> {
        let mut reader = MapReader { map, version: None, misfit: None };
        let mut game = None;
        let mut start = None;
        let mut settings = None;
        let mut position = None;
        let mut event_count = None;
        let mut events: Option<Events> = None;
        let mut version_1_events: Option<Option<u64>> = None;
        let mut last_change = None;
        let mut version_2 = None;
        let mut roll_numbers = None;
        let mut names = None;
        let mut tags = None;
        let mut table = None;
        let mut earlier_games: Option<Vec<G>> = None;
        let mut checksum = None;
        while let Some(field) = reader.map.next_key()? {
            match field {
                Field::Version => reader.read_version()?,
                Field::Game => reader.read(field, &mut game)?,
                Field::Start => reader.read(field, &mut start)?,
                Field::Settings => reader.read(field, &mut settings)?,
                Field::Position => reader.read(field, &mut position)?,
                Field::EventCount => reader.read(field, &mut event_count)?,
                Field::Events => reader.read(field, &mut events)?,
                Field::Version1Events => reader.read(field, &mut version_1_events)?,
                Field::LastChange => reader.read(field, &mut last_change)?,
                Field::Version2 => reader.read(field, &mut version_2)?,
                Field::RollNumbers => reader.read(field, &mut roll_numbers)?,
                Field::Names => reader.read(field, &mut names)?,
                Field::Tags => reader.read(field, &mut tags)?,
                Field::Table => reader.read(field, &mut table)?,
                Field::EarlierGames => reader.read(field, &mut earlier_games)?,
                Field::Checksum => reader.read(field, &mut checksum)?,
                Field::Unknown => {
                    reader.map.next_value::<IgnoredAny>()?;
                }
            }
        }
        let version = required(Field::Version, reader.version)?;
        // A save that has all of version 2's fields is checked as one, whatever version it claims.
        let is_checked = version > 1 || (last_change.is_some() && checksum.is_some());
        if is_checked {
            required(Field::LastChange, last_change)?;
            required(Field::Checksum, checksum.as_ref())?;
        }
        Ok(SavedGame {
            version,
            game: required(Field::Game, game)?,
            start: required(Field::Start, start)?,
            settings: required(Field::Settings, settings)?,
            position: required(Field::Position, position)?,
            event_count: required(Field::EventCount, event_count)?,
            events: required(Field::Events, events)?.0,
            version_1_events: version_1_events.flatten().filter(|_| is_checked),
            last_change: last_change.filter(|_| is_checked).unwrap_or(0),
            version_2: version_2.flatten().filter(|_| version >= 3),
            roll_numbers: roll_numbers.filter(|_| version >= 3).unwrap_or_default(),
            names: names.filter(|_| version >= 3).unwrap_or_default(),
            tags: tags.filter(|_| version >= 3).unwrap_or_default(),
            table: table.filter(|_| version >= 3).unwrap_or_default(),
            earlier_games: earlier_games.filter(|_| version >= 3).map(saves).unwrap_or_default(),
            checksum: checksum.filter(|_| is_checked),
        })
    }
}

impl Serialize for SavedGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // The contents of a newer save were never read, so writing it would lose them.
        self.expect_known_version().map_err(ser::Error::custom)?;
        let count = match (&self.checksum, self.version) {
            (None, _) => 7,
            (_, ..=2) => 10,
            _ => FIELD_NAMES.len(),
        };
        let mut fields = serializer.serialize_struct("SavedGame", count)?;
        fields.serialize_field("version", &self.version)?;
        fields.serialize_field("game", &self.game)?;
        fields.serialize_field("start", &self.start)?;
        fields.serialize_field("settings", &self.settings)?;
        fields.serialize_field("position", &self.position)?;
        fields.serialize_field("event_count", &self.event_count)?;
        fields.serialize_field("events", &self.events)?;
        if let Some(checksum) = &self.checksum {
            fields.serialize_field("version_1_events", &self.version_1_events)?;
            fields.serialize_field("last_change", &self.last_change)?;
            if self.version >= 3 {
                fields.serialize_field("version_2", &self.version_2)?;
                fields.serialize_field("roll_numbers", &self.roll_numbers)?;
                fields.serialize_field("names", &self.names)?;
                fields.serialize_field("tags", &self.tags)?;
                fields.serialize_field("table", &self.table)?;
                fields.serialize_field("earlier_games", &self.earlier_games)?;
            }
            fields.serialize_field("checksum", checksum)?;
        }
        fields.end()
    }
}

impl<'de> Deserialize<'de> for SavedGame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let visitor = SaveVisitor::<EarlierGame>(PhantomData);
        deserializer.deserialize_struct("SavedGame", FIELD_NAMES, visitor)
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
