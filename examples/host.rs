//! A host for tables of different games. It reads one JSON command per line and answers each:
//!
//! ```text
//! cargo run --example host < examples/data/requests.jsonl
//! ```
//!
//! A real server, such as `examples/server`, takes `player` from a login and stores the changes.

use std::collections::HashMap;
use std::error::Error;
use std::time::Instant;

use rules_core::{DiceKey, Player, Registry, Request, Settings, Start, Table};
use serde_json::{Value, json};

#[derive(serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Command {
    Open { table: String, start: Start, settings: Box<Settings> },
    Ask { table: String, player: Player, request: Request<String> },
    Save { table: String },
}

struct Host {
    registry: Registry,
    tables: HashMap<String, Table>,
    secret: [u8; 32],
    started: Instant,
}

impl Host {
    fn answer(&mut self, line: &str) -> Result<Value, Box<dyn Error>> {
        let now = self.started.elapsed();
        let table = match serde_json::from_str(line)? {
            Command::Open { table: name, start, settings } => {
                if self.tables.contains_key(&name) {
                    return Err("that table is taken".into());
                }
                let key = DiceKey::derive(&self.secret, &name);
                let game = self.registry.open(&start, *settings, &mut key.dice_for_start())?;
                self.tables.entry(name).or_insert(Table::new(game, key, now))
            }
            Command::Ask { table, player, request } => {
                let table = self.table(&table)?;
                table.request(player, request, now)?;
                table
            }
            Command::Save { table } => return Ok(json!(self.table(&table)?.game().save())),
        };
        Ok(json!({ "changes": table.take_changes(), "snapshot": table.snapshot(now) }))
    }

    fn table(&mut self, name: &str) -> Result<&mut Table, &'static str> {
        self.tables.get_mut(name).ok_or("there is no such table")
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let registry = Registry::new()
        .with::<chess_rules::Position>()
        .with::<backgammon_rules::Position>()
        .with::<ludo_rules::Position>();
    let mut host =
        Host { registry, tables: HashMap::new(), secret: rand::random(), started: Instant::now() };
    for line in std::io::stdin().lines() {
        let answer = host.answer(&line?).unwrap_or_else(|why| json!({ "error": why.to_string() }));
        println!("{answer}");
    }
    Ok(())
}
