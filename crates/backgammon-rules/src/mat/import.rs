//! The games of a match file, for a registry.

use alloc::boxed::Box;
use alloc::format;

use rules_core::{Game, ImportError, Imported, Imports};

use super::{Reader, Record};
use crate::{Position, Side};

/// A longer session is read as several, so that memory does not grow with the file.
const MOST_EARLIER_GAMES: usize = 127;

/// Each game holds those before it in its match.
pub(crate) fn import(file: &[u8]) -> Imports<'_, Game<Position>> {
    let mut last: Option<(Record, Game<Position>)> = None;
    Box::new(Reader::new(file).zip(1_u64..).map(move |(read, number)| {
        let previous = last.take();
        let record = read.map_err(|error| ImportError::new(&error, error.partial().map(plies)))?;
        let mut game = record.to_game().map_err(|why| {
            ImportError::new(format!("game {number}: {why}"), Some(plies(&record)))
        })?;
        if let Some((before, previous)) = previous
            && record.follows(&before)
            && previous.earlier_games().len() < MOST_EARLIER_GAMES
        {
            game = game.following(&previous);
        }
        let names = Side::ALL.map(|side| record.name(side).into());
        let imported = Imported::new(game.clone(), names.into(), record.warnings());
        last = Some((record, game));
        Ok(imported)
    }))
}

fn plies(record: &Record) -> u64 {
    record.entries().len() as u64
}
