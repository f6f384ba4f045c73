//! The games of a match file, for a registry.

use alloc::boxed::Box;
use alloc::format;

use rules_core::{Game, ImportError, Imported, Imports};

use super::{Reader, Record};
use crate::{Position, Side};

pub(crate) fn import(file: &[u8]) -> Imports<'_, Game<Position>> {
    Box::new(Reader::new(file).zip(1_u64..).map(|(read, number)| {
        let record = read.map_err(|error| ImportError::new(&error, error.partial().map(plies)))?;
        let game = record.to_game().map_err(|why| {
            ImportError::new(format!("game {number}: {why}"), Some(plies(&record)))
        })?;
        let names = Side::ALL.map(|side| record.name(side).into());
        Ok(Imported::new(game, names.into(), record.warnings()))
    }))
}

fn plies(record: &Record) -> u64 {
    record.entries().len() as u64
}
