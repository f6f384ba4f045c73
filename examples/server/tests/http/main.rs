//! The real program, over HTTP. Tests wait for events and never for a length of time.

mod client;
mod playing;
mod refusals;
mod restarts;

use std::path::Path;

use client::{Answer, Client, Server, View};
use rules_core::Message;
use serde_json::{Value, json};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_rules-server");

fn start_in(folder: &TempDir, flags: &[&str]) -> Server {
    Server::start(Path::new(PROGRAM), folder.path(), flags)
}

/// A server with a new database. The server is dropped first, so that the folder can be removed.
fn start(flags: &[&str]) -> (Client, (Server, TempDir)) {
    let folder = TempDir::new().unwrap();
    let server = start_in(&folder, flags);
    (server.client.clone(), (server, folder))
}

async fn act(client: &Client, table: &View, player: usize, action: Value) -> Answer {
    client.ask(table, player, &json!({ "action": action })).await.expect("no answer")
}

/// Makes the moves of two players in turn, from the start.
async fn play(client: &Client, table: &View, moves: &[&str]) {
    for (ply, text) in moves.iter().enumerate() {
        act(client, table, ply % 2, json!({ "move": text })).await.json::<View>();
    }
}

/// The status and the code of a refusal.
fn refusal(answer: Answer) -> String {
    let message: Message = serde_json::from_str(&answer.body).expect(&answer.body);
    assert!(!message.text.is_empty());
    format!("{} {}", answer.status, message.code)
}

/// The code of the game's ending, and the winner.
fn ending(view: &View) -> Option<(&str, usize)> {
    let outcome = view.snapshot.outcome.as_ref()?;
    Some((&outcome.reason().code, outcome.winner()?.index()))
}
