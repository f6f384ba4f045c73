//! A host for tables of different games. It reads one JSON request per line and answers each:
//!
//! ```text
//! cargo run --example host < examples/data/requests.jsonl
//! ```
//!
//! A real server takes `player` from the connection's login, never from the request.

use std::collections::HashMap;
use std::error::Error;
use std::time::{Duration, Instant};

use rules_core::prelude::*;
use rules_core::{AnyGame, Settings, TimeControl};
use serde_json::{Value, json};

#[derive(serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Request {
    Open { table: String, game: String },
    Act { table: String, player: Player, action: Action<String> },
    Save { table: String },
}

struct Table {
    game: Box<dyn AnyGame>,
    last_seen: Instant,
}

struct Host {
    tables: HashMap<String, Table>,
    dice: Dice,
}

fn open<P: Notation + Default>() -> Box<dyn AnyGame> {
    let control = TimeControl::Increment {
        base: Duration::from_secs(300),
        increment: Duration::from_secs(2),
    };
    Box::new(Game::with_settings(P::default(), Settings::default().with_time_control(control)))
}

impl Host {
    fn answer(&mut self, line: &str) -> Result<Value, Box<dyn Error>> {
        let request: Request = serde_json::from_str(line)?;
        let (Request::Open { table: name, .. }
        | Request::Act { table: name, .. }
        | Request::Save { table: name }) = &request;
        if let Request::Open { game, .. } = &request {
            if self.tables.contains_key(name) {
                return Err("that table is taken".into());
            }
            let game = match game.as_str() {
                "chess" => open::<chess_rules::Position>(),
                "backgammon" => open::<backgammon_rules::Position>(),
                "ludo" => open::<ludo_rules::Position>(),
                _ => return Err("there is no such game".into()),
            };
            self.tables.insert(name.clone(), Table { game, last_seen: Instant::now() });
        }
        let Table { game, last_seen } =
            self.tables.get_mut(name).ok_or("there is no such table")?;
        game.elapse(std::mem::replace(last_seen, Instant::now()).elapsed());
        match request {
            Request::Open { .. } => {}
            Request::Act { player, action, .. } => game.act(player, action)?,
            Request::Save { .. } => return Ok(json!({ "saved": game.save() })),
        }
        while !game.is_over() && game.turn().is_roll() {
            game.roll(&mut self.dice)?;
        }
        Ok(json!({
            "position": game.position(),
            "turn": game.turn().player(),
            "moves": game.legal_moves(),
            "outcome": game.outcome(),
        }))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut host = Host { tables: HashMap::new(), dice: Dice::from_seed(rand::random()) };
    for line in std::io::stdin().lines() {
        let answer = host.answer(&line?).unwrap_or_else(|why| json!({ "error": why.to_string() }));
        println!("{answer}");
    }
    Ok(())
}
