//! What JavaScript calls. Values cross as JSON, times are in milliseconds, and a refusal is thrown
//! as a string.

#![expect(clippy::missing_errors_doc, reason = "each call fails as the one that it passes on")]

use std::time::Duration;

use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{App, File, catalog, limits};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn performance_now() -> f64;
}

type Thrown<T> = Result<T, String>;

fn thrown<T>(result: crate::Result<T>) -> Thrown<T> {
    result.map_err(|refusal| refusal.0)
}

fn json(result: crate::Result<impl Serialize>) -> Thrown<String> {
    serde_json::to_string(&thrown(result)?).map_err(|error| error.to_string())
}

fn parse<T: serde::de::DeserializeOwned>(json: &str) -> Thrown<T> {
    // All JSON is read from bytes, so that the reader is compiled once.
    serde_json::from_slice(json.as_bytes()).map_err(|error| error.to_string())
}

fn time(milliseconds: f64) -> Duration {
    Duration::from_millis(milliseconds as u64)
}

/// Each game's variants, numbers of players and options.
#[wasm_bindgen]
pub fn games() -> Thrown<String> {
    json(Ok(catalog::games()))
}

/// The most bytes that a file may have.
#[wasm_bindgen(js_name = maxBytes)]
pub fn max_bytes() -> usize {
    limits::MAX_BYTES
}

/// A line about each game of a [`File`].
#[wasm_bindgen(js_name = listGames)]
pub fn list_games(name: &str, bytes: &[u8], likely_game: &str, variant: &str) -> Thrown<String> {
    json(File { name, bytes, likely_game, variant }.list())
}

/// As [`think`](crate::think).
#[wasm_bindgen]
pub fn think(job: &str) -> Thrown<String> {
    json(crate::think(job, &|| time(performance_now())))
}

/// An [`App`].
#[wasm_bindgen]
#[derive(Debug)]
pub struct Engine(App);

#[wasm_bindgen]
impl Engine {
    /// As [`App::new`].
    #[wasm_bindgen(constructor)]
    pub fn new(secret: &[u8], now: f64) -> Thrown<Self> {
        let secret = secret.try_into().map_err(|_| "the secret must have 32 bytes")?;
        thrown(App::new(secret, time(now))).map(Self)
    }

    /// As [`App::send`].
    pub fn send(&mut self, command: &str, now: f64) -> Thrown<String> {
        json(self.0.send(parse(command)?, time(now)))
    }

    /// As [`App::screen`].
    pub fn screen(&self, now: f64) -> Thrown<String> {
        json(self.0.screen(time(now)))
    }

    /// As [`App::open`].
    pub fn open(
        &mut self,
        name: &str,
        bytes: &[u8],
        likely_game: &str,
        variant: &str,
        index: usize,
        now: f64,
    ) -> Thrown<()> {
        thrown(self.0.open(File { name, bytes, likely_game, variant }, index, time(now)))
    }

    /// As [`App::preview`].
    pub fn preview(&self, wish: &str) -> Thrown<String> {
        json(self.0.preview(&parse(wish)?))
    }

    /// As [`App::stored`].
    pub fn stored(&self, now: f64) -> Thrown<String> {
        thrown(self.0.stored(time(now)))
    }

    /// As [`App::download`].
    pub fn download(&self, extension: &str) -> Thrown<String> {
        json(self.0.download(extension))
    }
}
