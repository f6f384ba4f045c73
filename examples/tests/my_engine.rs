//! A test file to copy: it checks an engine of your own against `chess-rules`.
//!
//! It needs `chess-rules` with the `proptest` feature, and `proptest`, as dev-dependencies.

use chess_rules::prelude::*;
use chess_rules::rules_core::perft::{Counter, compare_moves};
use chess_rules::rules_core::testing::{Sampler, strategies};
use proptest::prelude::*;

/// A stand-in for your engine, which takes FEN and UCI text. Put calls to yours here.
mod my_engine {
    use chess_rules::prelude::*;

    fn read(fen: &str, moves: &[String]) -> Position {
        let mut position: Position = fen.parse().unwrap();
        for text in moves {
            position = position.play_unchecked(position.parse_move(text).unwrap());
        }
        position
    }

    pub(crate) fn legal_moves(fen: &str) -> Vec<String> {
        divide(fen, &[], 1).into_iter().map(|(mv, _)| mv).collect()
    }

    pub(crate) fn fen_after(fen: &str, moves: &[String]) -> String {
        read(fen, moves).to_string()
    }

    pub(crate) fn divide(fen: &str, moves: &[String], depth: u32) -> Vec<(String, u64)> {
        let position = read(fen, moves);
        let count = |mv| position.play_unchecked(mv).perft(depth - 1);
        let moves = position.legal_moves().into_iter();
        moves.map(|mv| (position.uci(mv).to_string(), count(mv))).collect()
    }
}

fn uci(position: &Position, mv: Move) -> String {
    position.uci(mv).to_string()
}

/// Leave out `with_start` if your engine plays Chess960.
fn orthodox() -> Sampler<Position> {
    Sampler::new().with_start(Position::default())
}

#[test]
fn perft_agrees() -> Result<(), Box<dyn std::error::Error>> {
    let kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
    let divide = |line: &[String], depth| {
        Ok::<_, std::convert::Infallible>(my_engine::divide(kiwipete, line, depth))
    };
    if let Some(difference) = Counter::new().compare(&kiwipete.parse()?, 4, uci, divide)? {
        panic!("{difference}");
    }
    Ok(())
}

#[test]
fn moves_agree_in_sampled_positions() {
    let generate = |position: &Position| my_engine::legal_moves(&position.to_string());
    for position in orthodox().positions(1).take(1000) {
        if let Some(difference) = compare_moves(&position, 1, uci, generate) {
            panic!("{difference}");
        }
    }
}

proptest! {
    /// A failure shrinks to a short line of play.
    #[test]
    fn playing_a_line_gives_the_same_fen(line in strategies::lines(orthodox())) {
        let played = line.positions().zip(line.moves());
        let moves: Vec<String> = played.map(|(position, &mv)| uci(&position, mv)).collect();
        let fen = my_engine::fen_after(&line.start().to_string(), &moves);
        prop_assert_eq!(fen, line.position().to_string(), "{}", line);
    }
}
