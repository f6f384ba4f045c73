//! Talks to the `alpha_beta` example over UCI.

use std::io::{BufRead, BufReader, Write, pipe};

use chess_rules::prelude::*;

#[path = "../alpha_beta.rs"]
#[expect(dead_code, reason = "the example's `main` is not called")]
mod engine;

fn answers(commands: impl AsRef<[u8]>) -> Vec<String> {
    let mut output = Vec::new();
    engine::serve(commands.as_ref(), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(String::from).collect()
}

/// The last `info` line and the best move.
fn search(position: &str, limits: &str) -> (String, String) {
    let mut lines = answers(format!("position {position}\ngo {limits}\n"));
    let best = lines.pop().unwrap().strip_prefix("bestmove ").unwrap().to_owned();
    (lines.pop().unwrap_or_default(), best)
}

#[test]
fn the_handshake_names_the_options() {
    let lines = answers("\u{feff}uci\r\n\r\nucinewgame\r\nisready\r\nquit\r\nisready\r\n");
    assert!(lines[0].starts_with("id name "));
    assert_eq!(
        lines[2..],
        [
            "option name SyzygyPath type string default <empty>",
            "option name UCI_Chess960 type check default false",
            "uciok",
            "readyok"
        ]
    );
}

#[test]
fn mates_are_counted_in_moves() {
    let fen = "fen r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq - 0 1";
    let (info, best) = search(fen, "depth 5");
    assert!(info.contains("score mate 3 "), "{info}");
    assert_eq!(best, "f8c5");
    let (info, _) = search(&format!("{fen} moves f8c5"), "depth 4");
    assert!(info.contains("score mate -2 "), "{info}");
}

#[test]
fn every_limit_ends_in_a_legal_move() {
    let clocks = ["wtime 300 btime 9999999 winc 10 binc 10", "wtime -5 btime 1 movestogo 0"];
    for limits in
        ["depth 2", "depth 0", "nodes 0", "nodes 3000", "movetime 10"].iter().chain(&clocks)
    {
        let (_, best) = search("startpos", limits);
        assert!(Position::default().parse_move(&best).is_ok(), "{limits}: {best}");
    }
    assert_eq!(search("startpos moves f2f3 e7e5 g2g4 d8h4", "depth 2").1, "0000");
}

#[test]
fn a_lost_side_takes_a_threefold_repetition() {
    let shuffle = "a1b1 h8g8 b1a1 g8h8 a1b1 h8g8 b1a1";
    let (info, best) =
        search(&format!("fen 7k/8/8/8/8/8/4K3/R7 w - - 0 1 moves {shuffle}"), "depth 3");
    assert!(info.contains("score cp 0 "), "{info}");
    assert_eq!(best, "g8h8");
}

#[test]
fn castling_is_written_as_the_option_says() {
    // Castling gives check and attacks the rook.
    let game = "position fen 3k4/8/8/8/8/8/1r6/R3K3 w Q - 0 1\ngo depth 3\n";
    assert_eq!(answers(game).last().unwrap(), "bestmove e1c1");
    let chess960 = format!("setoption name UCI_Chess960 value true\n{game}");
    assert_eq!(answers(chess960).last().unwrap(), "bestmove e1a1");
}

#[test]
fn an_infinite_search_answers_only_after_stop() {
    let (input, mut commands) = pipe().unwrap();
    let (replies, output) = pipe().unwrap();
    let engine = std::thread::spawn(|| engine::serve(BufReader::new(input), output));
    let mut replies = BufReader::new(replies).lines().map(Result::unwrap);

    writeln!(commands, "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\ngo infinite").unwrap();
    assert!(replies.next().unwrap().contains("score mate 1 "));
    writeln!(commands, "isready").unwrap();
    assert_eq!(replies.next().unwrap(), "readyok");
    writeln!(commands, "stop").unwrap();
    assert_eq!(replies.next().unwrap(), "bestmove a1a8");

    writeln!(commands, "ucinewgame\ngo depth 64\nquit").unwrap();
    assert!(replies.last().unwrap().starts_with("bestmove "));
    engine.join().unwrap().unwrap();
}

#[test]
fn searchmoves_limits_the_choice() {
    let mate = "fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
    assert_eq!(search(mate, "searchmoves e1e2 depth 2").1, "e1e2");
    assert_eq!(search(mate, "depth 2 searchmoves e1e2 a1h8 a1a8").1, "a1a8");
}

#[test]
fn a_search_for_mate_ends_whether_or_not_there_is_one() {
    let fen = "fen r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq - 0 1";
    assert_eq!(search(fen, "mate 3").1, "f8c5");
    assert!(search("startpos", "mate 2").0.starts_with("info depth 3 "));
}

#[test]
fn pondering_answers_only_after_ponderhit_or_stop() {
    let (input, mut commands) = pipe().unwrap();
    let (replies, output) = pipe().unwrap();
    let engine = std::thread::spawn(|| engine::serve(BufReader::new(input), output));
    let mut replies = BufReader::new(replies).lines().map(Result::unwrap);

    writeln!(commands, "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1").unwrap();
    for end in ["ponderhit", "stop"] {
        writeln!(commands, "go ponder wtime 100 btime 100").unwrap();
        assert!(replies.next().unwrap().contains("score mate 1 "));
        writeln!(commands, "unknown words isready").unwrap();
        assert_eq!(replies.next().unwrap(), "readyok");
        writeln!(commands, "{end}").unwrap();
        assert_eq!(replies.next().unwrap(), "bestmove a1a8");
    }
    drop(commands);
    engine.join().unwrap().unwrap();
}

#[test]
fn a_go_with_unknown_words_is_answered() {
    for limits in ["sideways depth 1", "sideways 3", "depth many"] {
        let (_, best) = search("fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", limits);
        assert_eq!(best, "a1a8", "{limits}");
    }
}

#[test]
fn a_refused_position_has_no_best_move() {
    for position in ["", "fen 8/8 w", "startpos moves e2e4 e2e4"] {
        let lines = answers(format!("position startpos\nposition {position}\ngo depth 1\n"));
        assert!(lines[0].starts_with("info string position: "), "{lines:?}");
        assert_eq!(lines.last().unwrap(), "bestmove 0000");
    }
}

#[test]
fn other_bad_input_is_reported_and_changes_nothing() {
    let bad: [&[u8]; 7] = [
        b"go depth",
        b"go depth many",
        b"go sideways 3",
        b"setoption name Hash value 1",
        b"setoption name SyzygyPath value no such folder",
        b"setoption name UCI_Chess960 value perhaps",
        b"\xff\x1b[2J",
    ];
    for command in bad {
        let mate = b"position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\n";
        let lines = answers([mate, command, b"\ngo depth 1\n"].concat());
        assert!(lines[0].starts_with("info string ") && !lines[0].contains('\x1b'), "{lines:?}");
        assert_eq!(lines.last().unwrap(), "bestmove a1a8");
    }
}
