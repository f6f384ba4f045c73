//! A small chess engine that speaks UCI, for a chess GUI or a match runner.
//!
//! Try it by typing `position startpos moves e2e4`, then `go depth 6`. With the option
//! `SyzygyPath`, it plays the endings of those tables perfectly.

use std::error::Error;
use std::io::{self, BufRead, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, ScopedJoinHandle};
use std::time::{Duration, Instant};

use chess_rules::prelude::*;
use rules_search::{AlphaBeta, Analysis, Budget, Heuristic, History, POINT, Syzygy};

/// The time kept back for the move to reach the clock.
const OVERHEAD: Duration = Duration::from_millis(30);
/// How many moves the clock must last for, unless `movestogo` says.
const MOVES_TO_GO: u32 = 30;
/// The time for a move if the only limit may be one that could not be read.
const FALLBACK_TIME: Duration = Duration::from_millis(200);

const COMMANDS: &str =
    "uci debug isready setoption register ucinewgame position go stop ponderhit quit";

type Fallible<T> = Result<T, Box<dyn Error>>;

/// What `position` and `setoption` have set.
#[derive(Clone, Default)]
struct Board {
    position: Position,
    history: History,
    /// The last `position` was refused, so no move would be right.
    is_unknown: bool,
    is_chess960: bool,
    tables: Option<Arc<Syzygy>>,
}

impl Board {
    /// Reads `startpos` or `fen ...`, and then any `moves ...`.
    fn set_position(&mut self, words: &[&str]) -> Fallible<()> {
        self.is_unknown = true;
        let mut parts = words.splitn(2, |&word| word == "moves");
        let mut position = match parts.next() {
            Some(["startpos"]) => Position::default(),
            Some(["fen", fields @ ..]) => fields.join(" ").parse()?,
            _ => return Err("expected `startpos` or `fen`, and then `moves` or nothing".into()),
        };
        let mut history = History::new();
        for text in parts.next().unwrap_or_default() {
            let mv = position.parse_move(text).map_err(|why| format!("{text}: {why}"))?;
            history.push(&position);
            position = position.play_unchecked(mv);
        }
        self.position = position;
        self.history = history;
        self.is_unknown = false;
        Ok(())
    }

    fn set_option(&mut self, words: &[&str]) -> Fallible<()> {
        match words {
            ["name", name, "value", value] if name.eq_ignore_ascii_case("UCI_Chess960") => {
                self.is_chess960 = value.to_ascii_lowercase().parse()?;
                Ok(())
            }
            ["name", name, "value", path @ ..] if name.eq_ignore_ascii_case("SyzygyPath") => {
                self.tables = None;
                if !matches!(path, [] | ["<empty>"]) {
                    self.tables = Some(Arc::new(Syzygy::open(path.join(" "))?));
                }
                Ok(())
            }
            _ => {
                Err("expected `name UCI_Chess960 value true` or `name SyzygyPath value DIR`".into())
            }
        }
    }

    /// Those of `moves` that the tables find best, or all if the tables do not tell.
    fn best_by_tables(&self, moves: &[Move]) -> Vec<Move> {
        let probe = self.tables.as_ref().and_then(|tables| tables.probe(&self.position).ok());
        let mut best = probe.map(|probe| probe.best_moves).unwrap_or_default();
        best.retain(|mv| moves.contains(mv));
        if best.is_empty() { moves.to_vec() } else { best }
    }

    fn line_text(&self, line: &[Move]) -> String {
        let mut position = self.position;
        let mut texts = Vec::new();
        for &mv in line {
            texts.push(position.uci_for(mv, self.is_chess960).to_string());
            position = position.play_unchecked(mv);
        }
        texts.join(" ")
    }
}

/// What `go` asks for.
struct Limits {
    budget: Budget,
    time: Option<Duration>,
    /// The moves to choose among.
    moves: Vec<Move>,
    /// The answer must wait for `stop`.
    is_infinite: bool,
    /// The time starts at `ponderhit`, and the answer must wait for that or for `stop`.
    is_pondering: bool,
}

impl Limits {
    /// Every `go` must be answered, so what cannot be read is skipped, and added to `skipped`.
    fn parse<'a>(words: &[&'a str], position: &Position, skipped: &mut Vec<&'a str>) -> Self {
        let mut nodes = None;
        let mut depth = None;
        let mut move_time = None;
        let mut clock = None;
        let mut increment = Duration::ZERO;
        let mut moves_to_go = MOVES_TO_GO;
        let mut moves = Vec::new();
        let mut words = words.iter().peekable();
        let mut is_infinite = false;
        let mut is_pondering = false;
        let mut has_search_moves = false;
        while let Some(&name) = words.next() {
            // A clock that has run out may be sent as a negative time.
            let number = words.next_if(|word| word.parse::<i64>().is_ok());
            let number = number.map(|word| word.parse::<u64>().unwrap_or(0));
            let count = number.map(|number| u32::try_from(number).unwrap_or(u32::MAX));
            let time = number.map(Duration::from_millis);
            match (name, position.side_to_move(), count.zip(time)) {
                ("infinite", ..) => is_infinite = true,
                ("ponder", ..) => is_pondering = true,
                ("searchmoves", ..) => has_search_moves = true,
                ("nodes", _, Some(_)) => nodes = number,
                ("depth", _, Some(_)) => depth = count,
                ("mate", _, Some((count, _))) => depth = Some(count.saturating_mul(2).max(2) - 1),
                ("movetime", _, Some(_)) => move_time = time,
                ("movestogo", _, Some((count, _))) => moves_to_go = count.max(1),
                ("wtime", Side::White, Some(_)) | ("btime", Side::Black, Some(_)) => clock = time,
                ("winc", Side::White, Some((_, time))) | ("binc", Side::Black, Some((_, time))) => {
                    increment = time;
                }
                ("wtime" | "btime" | "winc" | "binc", _, Some(_)) => {}
                _ => match position.parse_move(name) {
                    Ok(mv) if has_search_moves => moves.push(mv),
                    _ => skipped.push(name),
                },
            }
        }
        if moves.is_empty() {
            moves = position.legal_moves().to_vec();
        }

        let share = |clock: Duration| {
            (clock / moves_to_go + increment / 2).min(clock.saturating_sub(OVERHEAD))
        };
        let mut time = move_time.into_iter().chain(clock.map(share)).min();
        if nodes.is_none() && depth.is_none() && time.is_none() {
            is_infinite |= skipped.is_empty();
            time = (!is_infinite).then_some(FALLBACK_TIME);
        }
        let budget = Budget::nodes(nodes.unwrap_or(u64::MAX)).with_depth(depth.unwrap_or(u32::MAX));
        Self { budget, time, moves, is_infinite, is_pondering }
    }
}

/// What the reading thread and the searching thread share.
struct Engine<W> {
    output: Mutex<W>,
    search: Mutex<AlphaBeta<Heuristic>>,
    must_stop: AtomicBool,
    is_pondering: AtomicBool,
}

/// A search on its own thread.
struct Thinking<'scope> {
    thread: ScopedJoinHandle<'scope, ()>,
    is_infinite: bool,
}

impl<W: Write> Engine<W> {
    fn say(&self, line: &str) {
        let mut output = self.output.lock().expect("no thread panics");
        if writeln!(output, "{line}").and_then(|()| output.flush()).is_err() {
            // Nobody is listening any more.
            self.must_stop.store(true, Ordering::Relaxed);
        }
    }

    fn complain(&self, command: &str, why: &str) {
        self.say(&format!("info string {command}: {why}").replace(char::is_control, "?"));
    }

    fn think(&self, board: &Board, limits: &Limits) {
        let started = Instant::now();
        let mut search = self.search.lock().expect("no thread panics");
        search.set_budget(limits.budget);
        let moves = if board.is_unknown { Vec::new() } else { board.best_by_tables(&limits.moves) };
        let mut pondered = Duration::ZERO;
        let analysis = search.analyze_among(&board.position, &moves, &board.history, |progress| {
            let elapsed = started.elapsed();
            if self.is_pondering.load(Ordering::Relaxed) {
                pondered = elapsed;
            }
            let mut is_done = limits.time.is_some_and(|time| elapsed - pondered > time);
            if let Some(analysis) = progress.completed {
                self.say(&info(board, analysis, elapsed));
                // A deeper search cannot find a faster mate.
                is_done |= POINT - analysis.value.abs() <= i64::from(analysis.depth);
            }
            if is_done || self.must_stop.load(Ordering::Relaxed) {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        let must_wait = || limits.is_infinite || self.is_pondering.load(Ordering::Relaxed);
        while must_wait() && !self.must_stop.load(Ordering::Relaxed) {
            thread::park();
        }
        let best = analysis.map_or("0000".into(), |analysis| board.line_text(&[analysis.best]));
        self.say(&format!("bestmove {best}"));
    }

    fn stop(&self, thinking: Option<Thinking<'_>>) {
        self.must_stop.store(true, Ordering::Relaxed);
        if let Some(Thinking { thread, .. }) = thinking {
            thread.thread().unpark();
            thread.join().expect("no thread panics");
        }
        self.must_stop.store(false, Ordering::Relaxed);
    }

    fn stop_pondering(&self, thinking: Option<&Thinking<'_>>) {
        self.is_pondering.store(false, Ordering::Relaxed);
        if let Some(Thinking { thread, .. }) = thinking {
            thread.thread().unpark();
        }
    }

    /// Lets a search with a limit reach it, so that commands can be piped in.
    fn finish(&self, thinking: Option<Thinking<'_>>) {
        let is_pondering = self.is_pondering.load(Ordering::Relaxed);
        match thinking {
            Some(Thinking { thread, is_infinite: false }) if !is_pondering => {
                thread.join().expect("no thread panics")
            }
            endless => self.stop(endless),
        }
    }
}

fn info(board: &Board, analysis: &Analysis<Move>, elapsed: Duration) -> String {
    let Analysis { depth, nodes, value, .. } = *analysis;
    let score = if value.abs() > POINT / 2 {
        let plies = POINT - value.abs();
        format!("mate {}", value.signum() * (plies + 1) / 2)
    } else {
        format!("cp {value}")
    };
    let time = elapsed.as_millis();
    let line = board.line_text(&analysis.line);
    format!("info depth {depth} score {score} nodes {nodes} time {time} pv {line}")
}

/// Answers commands until `quit` or the end of the input.
pub(crate) fn serve(input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    let engine = &Engine {
        output: Mutex::new(output),
        search: Mutex::new(AlphaBeta::new(Heuristic, Budget::UNLIMITED)),
        must_stop: AtomicBool::new(false),
        is_pondering: AtomicBool::new(false),
    };
    thread::scope(|scope| {
        let mut board = Board::default();
        let mut thinking = None;
        for line in input.split(b'\n') {
            let line = line.inspect_err(|_| engine.stop(thinking.take()))?;
            let line = String::from_utf8_lossy(&line);
            let words: Vec<&str> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
            // The protocol says to skip unknown words before a command.
            let is_command = |word: &&str| COMMANDS.split(' ').any(|command| command == *word);
            let first = words.iter().position(is_command).unwrap_or(0);
            let Some((&command, words)) = words[first..].split_first() else { continue };
            let mut result = Ok(());
            match command {
                "uci" => {
                    engine.say("id name alpha_beta\nid author the authors of rules-search");
                    engine.say("option name SyzygyPath type string default <empty>");
                    engine.say("option name UCI_Chess960 type check default false\nuciok");
                }
                "isready" => engine.say("readyok"),
                "ucinewgame" => result = board.set_position(&["startpos"]),
                "position" => result = board.set_position(words),
                "setoption" => result = board.set_option(words),
                "go" => {
                    let mut skipped = Vec::new();
                    let limits = Limits::parse(words, &board.position, &mut skipped);
                    engine.finish(thinking.take());
                    if board.is_unknown {
                        engine.complain(command, "the last position was refused");
                    } else if !skipped.is_empty() {
                        engine.complain(command, &format!("skipped `{}`", skipped.join(" ")));
                    }
                    engine.is_pondering.store(limits.is_pondering, Ordering::Relaxed);
                    let board = board.clone();
                    let is_infinite = limits.is_infinite;
                    let thread = scope.spawn(move || engine.think(&board, &limits));
                    thinking = Some(Thinking { thread, is_infinite });
                }
                "ponderhit" => engine.stop_pondering(thinking.as_ref()),
                "debug" | "register" => {}
                "stop" => engine.stop(thinking.take()),
                "quit" => {
                    engine.stop(thinking.take());
                    break;
                }
                _ => result = Err("unknown command".into()),
            }
            if let Err(error) = result {
                engine.complain(command, &error.to_string());
            }
        }
        engine.finish(thinking);
        Ok(())
    })
}

fn main() -> io::Result<()> {
    serve(io::stdin().lock(), io::stdout())
}
