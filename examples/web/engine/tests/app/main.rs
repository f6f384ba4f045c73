//! The engine, driven by the JSON that the page sends.

mod bots;
mod entering;
mod files;
mod form;
mod keeping;
mod playing;
mod telling;

use std::time::Duration;

use rules_web_engine::{App, File, think, wasm};
use serde_json::{Value, json};

struct Page {
    app: App,
    now: Duration,
}

impl Page {
    fn new() -> Self {
        Self::with_secret(7)
    }

    fn with_secret(byte: u8) -> Self {
        Self { app: App::new([byte; 32], Duration::ZERO).unwrap(), now: Duration::ZERO }
    }

    fn start(start: Value, seats: &[&str]) -> Self {
        Self::start_with(start, seats, &[])
    }

    fn start_with(start: Value, seats: &[&str], settings: &[&str]) -> Self {
        let mut page = Self::new();
        let form =
            json!({ "start": start, "seats": seats, "settings": settings, "hurried": false });
        page.send(json!({ "new": form }));
        page
    }

    /// A position between two people.
    fn at(game: &str, position: &str) -> Self {
        Self::start(json!({ "game": game, "position": position }), &["person", "person"])
    }

    fn attempt(&mut self, command: Value) -> Result<Value, String> {
        let command = serde_json::from_value(command).unwrap();
        let motion = self.app.send(command, self.now).map_err(|why| why.0)?;
        Ok(json!(motion))
    }

    #[track_caller]
    fn send(&mut self, command: Value) -> Value {
        self.attempt(command).unwrap()
    }

    #[track_caller]
    fn refusal(&mut self, command: Value) -> String {
        self.attempt(command).unwrap_err()
    }

    /// Returns the motion of the last click.
    #[track_caller]
    fn click(&mut self, cells: &str) -> Value {
        let mut motion = Value::Null;
        for cell in cells.split(' ') {
            motion = self.send(json!({ "click": cell }));
        }
        motion
    }

    #[track_caller]
    fn type_moves(&mut self, moves: &str) {
        for mv in moves.split(' ') {
            self.send(json!({ "type": mv }));
        }
    }

    fn open(&mut self, name: &str, bytes: &[u8], index: usize) -> Result<(), String> {
        let file = File { name, bytes, likely_game: "chess", variant: "" };
        self.app.open(file, index, self.now).map_err(|why| why.0)
    }

    #[track_caller]
    fn press(&mut self, button: &str) {
        let act = self.screen().pointer(button).unwrap()["act"].clone();
        self.send(json!({ "act": act }));
    }

    fn download(&self, extension: &str) -> String {
        self.app.download(extension).unwrap().text
    }

    fn screen(&self) -> Value {
        json!(self.app.screen(self.now).unwrap())
    }

    fn moves(&self) -> Vec<String> {
        let screen = self.screen();
        let moves = screen["moves"].as_array().unwrap();
        moves.iter().map(|mv| mv["text"].as_str().unwrap().into()).collect()
    }

    fn stored(&self) -> String {
        self.app.stored(self.now).unwrap()
    }

    /// What a worker would send for the job on the screen.
    fn answer(&self) -> Option<Value> {
        let screen = self.screen();
        let job = screen["job"]["text"].as_str()?;
        Some(json!({ "answer": [job, think(job, &|| Duration::ZERO).unwrap()] }))
    }

    /// Lets the worker work until a person is needed.
    fn wait(&mut self) {
        while let Some(answer) = self.answer() {
            self.send(answer);
        }
    }

    /// Makes a move out of the first open choices.
    fn make_a_move(&mut self) {
        let plies = self.moves().len();
        for turn in 0..40 {
            let screen = self.screen();
            let open = screen["board"]["open"].as_array().unwrap();
            match &screen["choices"][0]["name"] {
                Value::Null => self.send(json!({ "click": open[turn % open.len()] })),
                name => self.send(json!({ "choose": name })),
            };
            if self.moves().len() > plies {
                return;
            }
        }
        panic!("the clicks make no move in {}", self.screen()["position"]);
    }
}

/// The start and the number of players of every variant.
fn every_variant() -> Vec<(Value, usize)> {
    let games: Vec<Value> = serde_json::from_str(&wasm::games().unwrap()).unwrap();
    let mut starts = Vec::new();
    for game in games {
        for variant in game["variants"].as_array().unwrap() {
            let start = json!({ "game": game["name"], "variant": variant["name"] });
            starts.push((start, variant["players"].as_u64().unwrap() as usize));
        }
    }
    starts
}
