//! Starting the real server and talking to it, for the tests and the load program.

#![allow(dead_code, unreachable_pub)]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper::http::request::Builder;
use hyper::{Request, Response};
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::TokioExecutor;
use rules_core::{Dice, Random, Snapshot};
use serde::Deserialize;
use serde_json::{Value, json};

/// A running server. Dropping it kills it without warning.
pub struct Server {
    process: Child,
    pub client: Client,
}

impl Server {
    /// Starts `program` on a loopback port of its own choosing, with its database in `folder`.
    pub fn start(program: &Path, folder: &Path, flags: &[&str]) -> Self {
        let mut process = Command::new(program)
            .args(["--address", "127.0.0.1:0", "--database"])
            .arg(folder.join("test.db"))
            .args(flags)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap_or_else(|error| panic!("cannot start {}: {error}", program.display()));
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let url = line.trim().strip_prefix("listening on ").expect("the server did not start");
        let mut connector = HttpConnector::new();
        connector.set_nodelay(true);
        let http =
            hyper_util::client::legacy::Client::builder(TokioExecutor::new()).build(connector);
        Self { process, client: Client { http, url: url.into() } }
    }

    pub fn process_id(&self) -> u32 {
        self.process.id()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

#[derive(Clone, Debug, Deserialize)]
pub struct View {
    pub id: String,
    pub commitment: String,
    pub dice_key: Option<String>,
    pub snapshot: Snapshot,
    pub next: Option<String>,
    /// Only in the answers to the player who left it.
    pub premove: Option<String>,
    /// Only in the answer that opens the table.
    #[serde(default)]
    pub tokens: Vec<String>,
}

impl View {
    pub fn path(&self, route: &str) -> String {
        format!("/tables/{}{route}", self.id)
    }

    /// The player whose turn it is, and any one of the moves. `None` once the game is over.
    pub fn random_move(&self, dice: &mut Dice) -> Option<(usize, Value)> {
        let player = self.snapshot.turn?.player().index();
        let moves = &self.snapshot.legal_moves;
        let text = &moves[dice.below(moves.len() as u32) as usize];
        Some((player, json!({ "action": { "move": text }, "seen": self.snapshot.last_change })))
    }
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub body: String,
}

impl Answer {
    pub fn json<T: serde::de::DeserializeOwned>(&self) -> T {
        assert!(self.status < 300, "{self:?}");
        serde_json::from_str(&self.body).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

#[derive(Clone)]
pub struct Client {
    http: hyper_util::client::legacy::Client<HttpConnector, String>,
    url: String,
}

impl Client {
    pub fn request(&self, method: &str, path: &str) -> Builder {
        Request::builder().method(method).uri(format!("{}{path}", self.url))
    }

    async fn start(&self, request: Builder, body: String) -> Option<Response<Incoming>> {
        self.http.request(request.body(body).unwrap()).await.ok()
    }

    /// `None` if no whole answer comes.
    pub async fn send(&self, request: Builder, body: impl ToString) -> Option<Answer> {
        let response = self.start(request, body.to_string()).await?;
        let status = response.status().as_u16();
        let body = response.collect().await.ok()?.to_bytes();
        Some(Answer { status, body: String::from_utf8(body.into()).unwrap() })
    }

    pub async fn get(&self, path: &str) -> Answer {
        self.send(self.request("GET", path), "").await.expect("no answer")
    }

    pub async fn post(&self, path: &str, body: impl ToString) -> Answer {
        self.send(self.request("POST", path), body).await.expect("no answer")
    }

    pub async fn open(&self, game: &str, settings: &[&str]) -> View {
        self.post("/tables", json!({ "start": { "game": game }, "settings": settings }))
            .await
            .json()
    }

    /// Sends a request for a player of the table that was opened with this answer.
    pub async fn ask(&self, table: &View, player: usize, request: &Value) -> Option<Answer> {
        let token = format!("Bearer {}", table.tokens[player]);
        let head = self.request("POST", &table.path("/requests")).header("Authorization", token);
        self.send(head, request).await
    }

    pub async fn follow(&self, table: &View, last_event: Option<u64>) -> Events {
        let mut request = self.request("GET", &table.path("/events"));
        if let Some(number) = last_event {
            request = request.header("Last-Event-ID", number);
        }
        let response = self.start(request, String::new()).await.expect("no answer");
        assert_eq!(response.status(), 200);
        Events { body: response.into_body(), unread: Vec::new() }
    }
}

pub struct Events {
    body: Incoming,
    unread: Vec<u8>,
}

#[derive(Debug)]
pub struct Event {
    pub name: String,
    /// The last view of a game has no number.
    pub id: Option<u64>,
    pub data: String,
}

impl Events {
    /// The next event, or `None` at the end of the stream.
    pub async fn next(&mut self) -> Option<Event> {
        loop {
            let Some(end) = self.unread.windows(2).position(|pair| pair == b"\n\n") else {
                let frame = self.body.frame().await?.ok()?;
                self.unread.extend_from_slice(frame.data_ref()?);
                continue;
            };
            let block = String::from_utf8(self.unread.drain(..end + 2).collect()).unwrap();
            let field = |name| block.lines().find_map(|line| line.strip_prefix(name));
            if let (Some(name), Some(data)) = (field("event: "), field("data: ")) {
                let id = field("id: ").and_then(|number| number.parse().ok());
                return Some(Event { name: name.into(), id, data: data.into() });
            }
        }
    }

    /// Reads to the end of the stream, and gives the last view of the table.
    pub async fn last_view(mut self) -> View {
        let mut last = None;
        while let Some(event) = self.next().await {
            last = Some(event);
        }
        serde_json::from_str(&last.expect("no event").data).unwrap()
    }
}
