//! Asking a UCI engine for its perft counts.

mod answer;
mod mode;
mod process;

use std::time::{Duration, Instant};

use chess_rules::variant::prelude::*;
use rules_core::support::excerpt;
use rules_core::testing::Reference;

use self::answer::Answer;
pub(super) use self::mode::Mode;
use self::process::{Process, Silence};
use crate::failure::{Context, Failure, Result};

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
    /// The values of the option `UCI_Variant`.
    variants: Vec<String>,
    mode: Mode,
    /// It has written castling as `e1h1` without being asked to, so it is sent the same.
    castles_onto_rook: bool,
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
            variants: Vec::new(),
            mode: Mode::default(),
            castles_onto_rook: false,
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

    /// Why the engine cannot play this kind of chess, if it cannot.
    pub(super) fn lacks(&self, mode: Mode) -> Option<String> {
        if mode.is_chess960 && !self.has_chess960 {
            return Some("the engine has no `UCI_Chess960` option".into());
        }
        let name = mode.uci_variant();
        if mode.variant != Variant::Standard && !self.variants.contains(&name) {
            return Some(format!("the engine has no `UCI_Variant` option with the value `{name}`"));
        }
        None
    }

    pub(super) fn set_mode(&mut self, mode: Mode) -> Result<()> {
        if let Some(why) = self.lacks(mode) {
            return Err(Failure::Input(format!("this position is of {mode}, but {why}")));
        }
        if mode.is_chess960 != self.mode.is_chess960 {
            self.process.send(&format!("setoption name UCI_Chess960 value {}", mode.is_chess960));
        }
        if mode.variant != self.mode.variant {
            self.process.send(&format!("setoption name UCI_Variant value {}", mode.uci_variant()));
        }
        self.mode = mode;
        Ok(())
    }

    /// A line of legal moves as the engine reads it, and the position after it.
    pub(super) fn spell(
        &self,
        start: &Position,
        line: &[String],
    ) -> Result<(Vec<String>, Position)> {
        let onto_rook = self.mode.is_chess960 || self.castles_onto_rook;
        let mut position = *start;
        let mut texts = Vec::new();
        for text in line {
            let mv = position.parse_move(text).at(text)?;
            texts.push(position.uci_for(mv, onto_rook).to_string());
            position = position.play_unchecked(mv);
        }
        Ok((texts, position))
    }

    /// The engine's moves after `line`, each with its count. The legal ones are written as
    /// [`Mode::move_text`] does, however the engine spells them.
    pub(super) fn divide(
        &mut self,
        start: &Position,
        line: &[String],
        depth: u32,
    ) -> Result<Vec<(String, u64)>> {
        let (line, end) = self.spell(start, line)?;
        let mut position = format!("position fen {}", start.plain_text());
        if !line.is_empty() {
            position += &format!(" moves {}", line.join(" "));
        }
        self.process.send(&position);
        self.position = Some(position);
        // This also skips whatever followed the last total.
        let mut request = self.ask("isready");
        while self.next_line(&mut request)? != "readyok" {}

        let began = Instant::now();
        let mut parts = self.count(depth)?;
        self.slowest_count = self.slowest_count.max(began.elapsed());
        for (text, _) in &mut parts {
            let Ok(mv) = end.parse_move(text) else { continue };
            let usual = self.mode.move_text(&end, mv);
            self.castles_onto_rook |= *text != usual && *text == mv.to_string();
            *text = usual;
        }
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
