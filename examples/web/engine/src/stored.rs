//! A game as the browser stores it, and as a link holds it.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use rules_core::SavedGame;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::games::REGISTRY;
use crate::limits::{MAX_BYTES, check_size, too_large};
use crate::sitting::{Setup, Sitting};

const COMPRESSION_LEVEL: u8 = 9;
const DAMAGED_LINK: &str = "it is damaged or cut short";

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
    Sitting::new(REGISTRY.load(&stored.game)?, stored.key.parse()?, stored.setup, now)
}

/// The JSON, compressed with zlib and written in the Base64 of URLs.
pub(crate) fn write_link(sitting: &Sitting, now: Duration) -> Result<String> {
    let json = write(sitting, now)?;
    Ok(URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(json.as_bytes(), COMPRESSION_LEVEL)))
}

pub(crate) fn read_link(link: &str, now: Duration) -> Result<Sitting> {
    check_size("it", link.as_bytes())?;
    let compressed = URL_SAFE_NO_PAD.decode(link).map_err(|_| DAMAGED_LINK)?;
    match decompress_to_vec_zlib_with_limit(&compressed, MAX_BYTES) {
        Ok(json) => read(&json, now),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => {
            Err(too_large("the game").into())
        }
        Err(_) => Err(DAMAGED_LINK.into()),
    }
}
