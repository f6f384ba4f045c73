//! Asking a UCI engine for its perft counts.

mod answer;
mod process;

use std::time::{Duration, Instant};

use chess_rules::variant::Variant;
use rules_core::support::excerpt;

use self::answer::Answer;
use self::process::{Process, Silence};
use crate::failure::{Failure, Result};

/// By default an answer may take this long, plus [`GROWTH`] times the slowest count so far.
const PATIENCE: Duration = Duration::from_secs(10);

/// Each count is at most one ply deeper than the last, and a ply seldom costs so many times more.
const GROWTH: u32 = 100;

/// No position has as many moves.
const MAX_MOVES: usize = 1000;

pub(super) struct Engine {
    process: Process,
    time_limit: Option<Duration>,
    slowest_count: Duration,
    has_chess960: bool,
    plays_chess960: bool,
    /// The values of the option `UCI_Variant`.
    variants: Vec<String>,
    variant: Variant,
    /// The last `position` command, for messages.
    position: Option<String>,
}

/// A command whose answer is awaited.
struct Request {
    command: String,
    time_limit: Duration,
    deadline: Instant,
    last_line: Option<String>,
}

impl Engine {
    pub(super) fn start(command: &str, time_limit: Option<Duration>) -> Result<Self> {
        let mut engine = Self {
            process: Process::start(command)?,
            time_limit,
            slowest_count: Duration::ZERO,
            has_chess960: false,
            plays_chess960: false,
            variants: Vec::new(),
            variant: Variant::Standard,
            position: None,
        };
        let mut request = engine.ask("uci");
        loop {
            let line = engine.next_line(&mut request)?;
            if line == "uciok" {
                return Ok(engine);
            }
            let line = line.to_ascii_lowercase();
            engine.has_chess960 |= line.contains("name uci_chess960");
            if line.contains("name uci_variant") {
                engine.variants =
                    line.split(" var ").skip(1).map(|name| name.trim().into()).collect();
            }
        }
    }

    pub(super) fn set_chess960(&mut self, on: bool) -> Result<()> {
        if on && !self.has_chess960 {
            let why = "this position has Chess960 castling rights, but the engine has no \
                       `UCI_Chess960` option";
            return Err(Failure::Input(why.into()));
        }
        if on != self.plays_chess960 {
            self.process.send(&format!("setoption name UCI_Chess960 value {on}"));
            self.plays_chess960 = on;
        }
        Ok(())
    }

    pub(super) fn set_variant(&mut self, variant: Variant) -> Result<()> {
        if variant == self.variant {
            return Ok(());
        }
        let name = match variant {
            Variant::Standard => "chess".into(),
            Variant::ThreeCheck => "3check".into(),
            _ => variant.name().replace('-', ""),
        };
        if !self.variants.contains(&name) {
            let why = format!("the engine has no `UCI_Variant` option with the value `{name}`");
            return Err(Failure::Input(why));
        }
        self.process.send(&format!("setoption name UCI_Variant value {name}"));
        self.variant = variant;
        Ok(())
    }

    /// The engine's moves after `line`, each with its count.
    pub(super) fn divide(
        &mut self,
        fen: &str,
        line: &[String],
        depth: u32,
    ) -> Result<Vec<(String, u64)>> {
        let mut position = format!("position fen {fen}");
        if !line.is_empty() {
            position += &format!(" moves {}", line.join(" "));
        }
        self.process.send(&position);
        self.position = Some(position);
        // This also skips whatever followed the last total.
        let mut request = self.ask("isready");
        while self.next_line(&mut request)? != "readyok" {}

        let began = Instant::now();
        let parts = self.count(depth)?;
        self.slowest_count = self.slowest_count.max(began.elapsed());
        Ok(parts)
    }

    fn count(&mut self, depth: u32) -> Result<Vec<(String, u64)>> {
        let mut request = self.ask(&format!("go perft {depth}"));
        let mut parts = Vec::new();
        let fault = loop {
            let line = self.next_line(&mut request)?;
            match answer::read(&line) {
                Answer::Part(mv, count) => parts.push((mv, count)),
                Answer::Total(total) => {
                    let sum: u128 = parts.iter().map(|&(_, count)| u128::from(count)).sum();
                    if sum == u128::from(total) {
                        return Ok(parts);
                    }
                    if parts.is_empty() {
                        break "gave a total, but no line such as `e2e4: 20` for each move".into();
                    }
                    break format!("gave a total of {total}, but its moves add up to {sum}");
                }
                Answer::Garbled => break "gave a move without a count".into(),
                Answer::Unsupported => break "does not support `go perft`".into(),
                Answer::Remark => {}
            }
            if parts.len() > MAX_MOVES {
                break format!("listed more than {MAX_MOVES} moves");
            }
        };
        Err(self.failure(&request, &fault))
    }

    fn ask(&self, command: &str) -> Request {
        self.process.send(command);
        let time_limit = self.time_limit.unwrap_or(PATIENCE + GROWTH * self.slowest_count);
        let deadline = Instant::now() + time_limit;
        Request { command: command.into(), time_limit, deadline, last_line: None }
    }

    fn next_line(&mut self, request: &mut Request) -> Result<String> {
        let fault = match self.process.next_line(request.deadline) {
            Ok(line) => {
                if !line.is_empty() {
                    request.last_line = Some(excerpt(&line));
                }
                return Ok(line);
            }
            Err(Silence::TimedOut) => {
                let seconds = request.time_limit.as_secs();
                format!("did not finish its answer within {seconds} s (see --engine-timeout)")
            }
            Err(Silence::Closed(Some(status))) => format!("exited ({status})"),
            Err(Silence::Closed(None)) => "closed its output".into(),
            Err(Silence::LineTooLong) => "wrote a line of more than 64 KiB".into(),
        };
        Err(self.failure(request, &fault))
    }

    fn failure(&self, request: &Request, fault: &str) -> Failure {
        let mut message = format!("the engine {fault}; it was sent ");
        if let Some(position) = &self.position {
            message += &format!("`{position}` and ");
        }
        message += &format!("`{}`", request.command);
        if let Some(line) = &request.last_line {
            message += &format!(", and its last line was `{line}`");
        }
        Failure::Input(message)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.process.send("quit");
    }
}
