//! A game as the browser stores it, and as a link holds it.

use std::time::Duration;

use rules_core::SavedGame;
use serde::{Deserialize, Serialize};

use crate::GAMES;
use crate::Result;
use crate::limits::check_size;
use crate::sitting::{Setup, Sitting};

#[derive(Serialize, Deserialize)]
struct Stored {
    game: SavedGame,
    /// With it, a reload brings the same dice.
    key: String,
    setup: Setup,
}

/// The game as JSON, with its clocks as they stand at `now`.
pub(crate) fn write(sitting: &Sitting, now: Duration) -> Result<String> {
    let game = sitting.table.clone().host(now, |game| game.save());
    let key = sitting.table.key().reveal();
    Ok(serde_json::to_string(&Stored { game, key, setup: sitting.setup.clone() })?)
}

pub(crate) fn read(json: &[u8], now: Duration) -> Result<Sitting> {
    check_size("the game", json)?;
    let stored: Stored = serde_json::from_slice(json)?;
    Sitting::new(GAMES.load(&stored.game)?, stored.key.parse()?, stored.setup, now)
}
