//! A game as the browser stores it, and as a link holds it.

use std::time::Duration;

use rules_core::{Player, SavedGame};
use serde::{Deserialize, Serialize};

use crate::limits::check_size;
use crate::sitting::{Setup, Sitting};
use crate::{GAMES, Result};

#[derive(Serialize, Deserialize)]
struct Stored {
    game: SavedGame,
    /// With it, a reload brings the same dice.
    key: String,
    setup: StoredSetup,
    #[serde(default)]
    paused: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredSetup {
    #[serde(flatten)]
    setup: Setup,
    /// Version 0.1.1 kept the players' names here, since its saves had none.
    #[serde(default, skip_serializing)]
    names: Vec<String>,
}

/// The game as JSON, with its clocks as they stand at `now`.
pub(crate) fn write(sitting: &Sitting, now: Duration) -> Result<String> {
    Ok(serde_json::to_string(&Stored {
        game: sitting.save(now),
        key: sitting.key().reveal(),
        setup: StoredSetup { setup: sitting.setup.clone(), names: Vec::new() },
        paused: sitting.is_paused(),
    })?)
}

pub(crate) fn read(json: &[u8], now: Duration) -> Result<Sitting> {
    check_size("the game", json)?;
    let Stored { game, key, setup, paused } = serde_json::from_slice(json)?;
    let mut game = GAMES.load(&game)?;
    for (player, name) in Player::all(game.player_count()).zip(&setup.names) {
        game.set_name(player, name)?;
    }
    let mut sitting = Sitting::new(game, key.parse()?, setup.setup, now)?;
    if paused {
        sitting.pause(now);
    }
    Ok(sitting)
}
