//! `rules perft chess --engine`, against engines that are wrong on purpose.
//!
//! This program is also those engines: run as `engine --play FAULT`, it speaks UCI.

mod toy;

use std::io::{self, Write};
use std::process::{self, Command};
use std::{env, thread};

use chess_rules::prelude::*;
use libtest_mimic::{Arguments, Trial};
use rules_core::testing::{Fault, check_perft};

use self::toy::{BUGS, Bug, Toy};

const EN_PASSANT: &str = "4k3/3p4/8/4P3/8/8/8/4K3 w - - 0 1";
const CASTLING: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
const CHESS960: &str = "1r2k1r1/8/8/8/8/8/8/R3K1R1 w GAgb - 0 1";

struct Engine {
    fault: String,
    is_chess960: bool,
}

impl Engine {
    fn moves(&self, position: &Position) -> MoveList {
        let mut moves = position.legal_moves();
        if self.fault == "no-en-passant" {
            moves.retain(|mv| !position.is_en_passant(mv));
        }
        if self.fault == "no-chess960-castling" && self.is_chess960 {
            moves.retain(|mv| position.castling_wing(mv).is_none());
        }
        moves
    }

    fn play(&self, position: &Position, mv: Move) -> Position {
        let next = position.play_unchecked(mv);
        if self.fault != "keeps-castling-rights" {
            return next;
        }
        let mut setup = next.to_setup();
        setup.castling_rooks = Bitboard::FULL;
        let king_is_home = |side: Side| next.king(side).file() == chess_rules::File::E;
        if Side::ALL.into_iter().all(king_is_home) {
            return Position::from_setup(&setup.repaired()).unwrap();
        }
        next
    }

    fn perft(&self, position: &Position, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        self.moves(position).iter().map(|&mv| self.perft(&self.play(position, mv), depth - 1)).sum()
    }

    fn spell(&self, position: &Position, mv: Move) -> String {
        position.uci_for(mv, self.is_chess960 || self.fault == "castles-onto-rook").to_string()
    }

    fn answer(&self, position: &Position, depth: u32) {
        let mut total = u64::from(self.fault == "bad-total");
        for mv in self.moves(position) {
            let count = self.perft(&self.play(position, mv), depth - 1);
            let name = match position.castling_wing(mv) {
                Some(_) if self.fault == "castles-in-san" => {
                    position.san(mv).to_string().replace('+', "")
                }
                _ => self.spell(position, mv),
            };
            print!("{name}: {count}\r\n");
            total += count;
        }
        println!("info string done\n\nNodes searched: {total}\n\nTime: 0");
    }

    fn go(&self, position: &Position, depth: u32) {
        match self.fault.as_str() {
            "hangs" => loop {
                thread::park();
            },
            "babbles" => while writeln!(io::stdout(), "info string \x1b[2J").is_ok() {},
            "lists-for-ever" => while writeln!(io::stdout(), "e2e4: 1").is_ok() {},
            "one-long-line" => while write!(io::stdout(), "{:99}", "x").is_ok() {},
            "dies" if depth == 2 => process::exit(3),
            "searches" => println!("bestmove e2e4"),
            "garbles" => println!("e2e4: many"),
            "total-only" => println!("Nodes searched: 20"),
            _ => self.answer(position, depth),
        }
    }

    fn run(mut self) {
        let mut position = Position::default();
        for line in io::stdin().lines().map(Result::unwrap) {
            if line == "uci" && self.fault != "mute" {
                if self.fault != "orthodox" {
                    println!("option name UCI_Chess960 type check default false");
                }
                println!("uciok");
            } else if line == "isready" {
                println!("readyok");
            } else if line == "quit" {
                return;
            } else if let Some(value) = line.strip_prefix("setoption name UCI_Chess960 value ") {
                self.is_chess960 = value == "true";
            } else if let Some(rest) = line.strip_prefix("position fen ") {
                let (fen, moves) = rest.split_once(" moves ").unwrap_or((rest, ""));
                position = fen.parse().unwrap();
                for text in moves.split_whitespace() {
                    let mut moves = position.legal_moves().into_iter();
                    let mv = moves.find(|&mv| self.spell(&position, mv) == text).unwrap();
                    position = self.play(&position, mv);
                }
            } else if let Some(depth) = line.strip_prefix("go perft ") {
                self.go(&position, depth.parse().unwrap());
            }
        }
    }
}

/// The toy generator as an engine without options.
fn serve_toy(bug: Option<Bug>) {
    let mut position = String::new();
    for line in io::stdin().lines().map(Result::unwrap) {
        if let Some(rest) = line.strip_prefix("position fen ") {
            position = rest.into();
        } else if let Some(depth) = line.strip_prefix("go perft ") {
            let (fen, moves) = position.split_once(" moves ").unwrap_or((&position, ""));
            let moves: Vec<String> = moves.split_whitespace().map(String::from).collect();
            let parts = Toy::divide(bug, fen, &moves, depth.parse().unwrap());
            let total: u64 = parts.iter().map(|(_, count)| count).sum();
            let lines: Vec<_> = parts.iter().map(|(mv, count)| format!("{mv}: {count}")).collect();
            println!("{}\nNodes searched: {total}", lines.join("\n"));
        } else if line == "uci" {
            println!("uciok");
        } else if line == "isready" {
            println!("readyok");
        } else if line == "quit" {
            return;
        }
    }
}

/// The exit status, the output and the messages of `rules perft`.
fn perft(args: &[&str]) -> (i32, String, String) {
    let run = Command::new(env!("CARGO_BIN_EXE_rules")).arg("perft").args(args).output().unwrap();
    let [out, err] = [run.stdout, run.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (run.status.code().unwrap(), out, err)
}

fn against(fault: &str, args: &[&str]) -> (i32, String, String) {
    let program = env::current_exe().unwrap();
    let command =
        format!("{} --play {fault}", shlex::try_quote(program.to_str().unwrap()).unwrap());
    perft(&[&["chess", "--engine", &command], args].concat())
}

fn a_right_engine_agrees() {
    let (status, out, _) = against("none", &["3", "--hash", "1", "--threads", "2"]);
    assert_eq!((status, out.as_str()), (0, "the engine agrees to depth 3\n8902\n"));
    for fen in [CASTLING, CHESS960, "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"] {
        let (status, out, err) = against("none", &["2", "--position", fen]);
        assert_eq!(status, 0, "{out}{err}");
    }
}

fn a_missing_move_is_found_with_its_line() {
    let (status, out, _) = against("no-en-passant", &["6", "--position", EN_PASSANT]);
    let report = "position: 4k3/8/8/3pP3/8/8/8/3K4 w - d6 0 2\nline: e1d1 d7d5\nmissing: e5d6\n";
    assert_eq!((status, out.as_str()), (1, report));
}

fn a_fault_in_playing_a_move_is_found() {
    let fen = "4k3/8/8/8/8/8/8/4K2R w - - 0 1";
    let (status, out, _) = against("keeps-castling-rights", &["4", "--position", fen]);
    assert!(status == 1 && out.contains("\nextra: e1"), "{out}");
}

fn a_suite_reports_each_position_where_the_engine_differs() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    write!(file, "{CHESS960} ;D1 25\n{CASTLING} ;D1 26\n{EN_PASSANT} ;D3 252\n").unwrap();
    let (status, _, err) = against("no-en-passant", &["--suite", file.path().to_str().unwrap()]);
    assert_eq!((status, err.matches("the engine differs").count()), (1, 1), "{err}");
    assert!(err.contains("line 3") && err.contains("\nmissing: e5d6\n"), "{err}");
}

fn check_toy(bug: Option<Bug>) -> Result<(), Box<Fault>> {
    check_perft(&Position::default(), |fen, moves, depth| Toy::divide(bug, fen, moves, depth))
}

fn the_call_passes_a_right_generator() {
    assert_eq!(check_toy(None), Ok(()));
}

fn the_call_finds_every_planted_fault_and_reproduces_it() {
    for &bug in BUGS {
        let Err(fault) = check_toy(Some(bug)) else { panic!("{bug:?} is not found") };
        let answer = |bug| Toy::divide(bug, &fault.position, &fault.moves, fault.depth);
        assert_ne!(answer(Some(bug)), answer(None), "{bug:?}: {fault}");
    }
}

fn the_call_names_the_position_of_a_panic() {
    let divide = |fen: &str, moves: &[String], depth| {
        if fen.contains(" d6 ") {
            std::panic::resume_unwind(Box::new("no such square"));
        }
        Toy::divide(None, fen, moves, depth)
    };
    let fault = check_perft(&Position::default(), divide).unwrap_err();
    assert!(fault.to_string().ends_with(" d6 0 1\npanic: no such square"), "{fault}");
}

/// The time is ample, and each run ends at its fault.
fn the_command_alone_finds_each_kind_of_fault() {
    for (fault, report) in [
        ("toy-EnPassantIgnoresRankPin", "8/8/8/K2pP2r/8/8/8/7k w - d6 0 1\nextra: e5d6\n"),
        ("toy-RightsSurviveRookCapture", "\nmoves: b2h8 h7h8 g2a8\nextra: e8g8\n"),
        ("toy-UndoLeavesCastledRook", "\nsuspect: undoing a move"),
        ("no-chess960-castling", "\nvariant: chess960\n"),
    ] {
        let (status, out, err) = against(fault, &["--seconds", "600"]);
        assert!(status == 1 && out.contains(report), "{fault}: {out}{err}");
    }
}

fn the_command_alone_passes_a_right_engine_and_says_what_it_skips() {
    let (status, out, err) = against("toy-none", &["--seconds", "1"]);
    assert!(status == 0 && out.ends_with(" passed\nthe engine agrees\n"), "{out}{err}");
    assert!(err.contains("skipped chess960: ") && err.contains("skipped antichess, "), "{err}");
}

fn an_en_passant_square_that_cannot_be_used_is_sent_and_printed() {
    let fen = "8/2p5/3p4/KP5r/1R2Pp1k/8/6P1/8 b - e3 0 1";
    let (status, out, _) = against("toy-EnPassantIgnoresRankPin", &["1", "--position", fen]);
    assert_eq!((status, out), (1, format!("position: {fen}\nextra: f4e3\n")));
}

fn castling_may_be_spelled_another_way() {
    for spelling in ["castles-onto-rook", "castles-in-san"] {
        let (status, out, err) = against(spelling, &["2", "--position", CASTLING]);
        assert_eq!(status, 0, "{spelling}: {out}{err}");
    }
}

fn a_suite_goes_on_past_what_the_engine_cannot_play() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    writeln!(file, "{CHESS960} ;D1 25").unwrap();
    let path = file.path().to_str().unwrap().to_owned();
    let (status, _, err) = against("orthodox", &["--suite", &path]);
    assert!(status == 1 && err.contains("can play none"), "{err}");

    writeln!(file, "{CASTLING} ;D1 26").unwrap();
    let (status, _, err) = against("orthodox", &["--suite", &path]);
    assert!(status == 0 && err.contains("skipped 1 position: "), "{err}");
}

fn a_broken_engine_gives_a_clear_error() {
    for (fault, words) in [
        ("dies", "exited (exit "),
        ("dies", "0 1` and `go perft 2`"),
        ("searches", "does not support `go perft`"),
        ("garbles", "its last line was `e2e4: many`"),
        ("bad-total", "a total of 21, but its moves add up to 20"),
        ("total-only", "no line such as `e2e4: 20`"),
        ("lists-for-ever", "more than 1000 moves"),
        ("one-long-line", "more than 64 KiB"),
    ] {
        let (status, out, err) = against(fault, &["3"]);
        assert!(status == 1 && out.is_empty() && err.contains(words), "{fault}: {err}");
    }
    let (status, _, err) = against("orthodox", &["3", "--position", CHESS960]);
    assert!(status == 1 && err.contains("no `UCI_Chess960` option"), "{err}");
    let (status, _, err) = against("orthodox", &["3", "--variant", "three-check"]);
    assert!(
        status == 1 && err.contains("no `UCI_Variant` option with the value `3check`"),
        "{err}"
    );
}

fn an_engine_that_never_finishes_is_stopped() {
    for fault in ["mute", "hangs", "babbles"] {
        let (status, _, err) = against(fault, &["3", "--engine-timeout", "1"]);
        assert!(status == 1 && err.contains("within 1 s") && !err.contains('\x1b'), "{err}");
    }
}

fn a_bad_command_is_refused() {
    for (game, command, expected, words) in [
        ("chess", "./no-such-engine", 1, "cannot start the engine `./no-such-engine`"),
        ("chess", "'unclosed", 2, "unclosed quote"),
        ("chess", "", 2, "needs a command"),
        ("ludo", "./no-such-engine", 2, "only for chess"),
    ] {
        let (status, _, err) = perft(&[game, "2", "--engine", command]);
        assert!(status == expected && err.contains(words), "{err}");
    }
}

fn main() {
    if let [_, flag, fault] = &env::args().collect::<Vec<_>>()[..]
        && flag == "--play"
    {
        if let Some(name) = fault.strip_prefix("toy-") {
            return serve_toy(BUGS.iter().copied().find(|bug| format!("{bug:?}") == name));
        }
        return Engine { fault: fault.clone(), is_chess960: false }.run();
    }
    macro_rules! trials {
        ($($test:ident,)*) => {
            vec![$(Trial::test(stringify!($test), || {
                $test();
                Ok(())
            })),*]
        };
    }
    let trials = trials![
        a_right_engine_agrees,
        a_missing_move_is_found_with_its_line,
        a_fault_in_playing_a_move_is_found,
        a_suite_reports_each_position_where_the_engine_differs,
        the_call_passes_a_right_generator,
        the_call_finds_every_planted_fault_and_reproduces_it,
        the_call_names_the_position_of_a_panic,
        the_command_alone_finds_each_kind_of_fault,
        the_command_alone_passes_a_right_engine_and_says_what_it_skips,
        an_en_passant_square_that_cannot_be_used_is_sent_and_printed,
        castling_may_be_spelled_another_way,
        a_suite_goes_on_past_what_the_engine_cannot_play,
        a_broken_engine_gives_a_clear_error,
        an_engine_that_never_finishes_is_stopped,
        a_bad_command_is_refused,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
