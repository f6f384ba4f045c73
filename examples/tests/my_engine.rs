//! A test file to copy: it checks an engine of your own against `chess-rules`.
//!
//! It needs `chess-rules` with the `proptest` feature, and `proptest`, as dev-dependencies.

use chess_rules::prelude::*;
use chess_rules::rules_core::testing::{Reference, Sampler, check_perft, strategies};
use proptest::prelude::*;

/// A stand-in for your engine, which takes FEN and UCI text. Put calls to yours here.
mod my_engine {
    use chess_rules::FenStyle;
    use chess_rules::prelude::*;

    fn read(fen: &str, moves: &[String]) -> Position {
        let mut position: Position = fen.parse().unwrap();
        for text in moves {
            position = position.play_unchecked(position.parse_move(text).unwrap());
        }
        position
    }

    /// Each legal move after `moves`, with the perft count under it.
    pub(crate) fn divide(fen: &str, moves: &[String], depth: u32) -> Vec<(String, u64)> {
        let position = read(fen, moves);
        let count = |mv| position.play_unchecked(mv).perft(depth - 1);
        let moves = position.legal_moves().into_iter();
        moves.map(|mv| (position.uci(mv).to_string(), count(mv))).collect()
    }

    pub(crate) fn fen_after(fen: &str, moves: &[String]) -> String {
        read(fen, moves).fen(FenStyle::default().with_every_en_passant())
    }
}

/// This tests listing, making and undoing moves. For Chess960, start from one of its positions.
#[test]
fn the_move_generator_is_right() {
    check_perft(&Position::default(), my_engine::divide).unwrap();
}

proptest! {
    /// This adds the move counters and writing FEN. A failure shrinks to a short line of play.
    #[test]
    fn playing_a_line_gives_the_same_position(
        line in strategies::lines(Sampler::new().with_start(Position::default()).reachable_only()),
    ) {
        let played = line.positions().zip(line.moves());
        let moves: Vec<String> = played.map(|(before, &mv)| before.plain_move_text(mv)).collect();
        let fen = my_engine::fen_after(&line.start().plain_text(), &moves);
        // Positions are equal whether or not a FEN has an en passant square that no pawn can use.
        prop_assert_eq!(&fen.parse::<Position>()?, line.position(), "{}", line);
    }
}
