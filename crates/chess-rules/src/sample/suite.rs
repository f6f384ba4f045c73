//! Positions that each try one rule, for testing another move generator.
//!
//! A case is a FEN without counters, and after `;` the moves to play from it. Each is also tried
//! with the colours swapped. Most have few pieces, so that a slow engine gets through them all.

use alloc::format;
use alloc::vec::Vec;

use rules_core::{GameState, Notation};

use crate::{Move, Position};

const ORTHODOX: &[&str] = &[
    // Castling: the rights, and pieces in the way.
    "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -",
    "r3k2r/8/8/8/8/8/8/R3K2R w Kq -",
    "r3k2r/8/8/8/8/8/8/R3K2R w Qk -",
    "4k3/8/8/8/8/8/8/RN2K1NR w KQ -",
    "4k3/8/8/8/8/8/8/R1B1KB1R w KQ -",
    "4k3/8/8/8/8/8/8/R2NK2R w KQ -",
    "4k3/8/8/8/8/8/8/Rn2K1nR w KQ -",
    "4k3/8/8/8/8/8/8/R1b1Kb1R w KQ -",
    // Castling out of, through and into an attack by each kind of piece.
    "4k3/4r3/8/8/8/8/8/R3K2R w KQ -",
    "3rkr2/8/8/8/8/8/8/R3K2R w KQ -",
    "2r1k1r1/8/8/8/8/8/8/R3K2R w KQ -",
    "4k3/8/8/8/8/8/3p4/R3K2R w KQ -",
    "4k3/8/8/8/8/8/4p3/R3K2R w KQ -",
    "4k3/8/8/8/8/8/1p5p/R3K2R w KQ -",
    "4k3/8/8/8/8/5n2/8/R3K2R w KQ -",
    "4k3/8/8/8/8/4n3/8/R3K2R w KQ -",
    "4k3/8/8/8/8/1n5n/8/R3K2R w KQ -",
    "4k3/8/8/8/8/8/4b3/R3K2R w KQ -",
    "4k3/8/8/8/8/4b3/8/R3K2R w KQ -",
    "4k3/8/8/8/2q5/8/8/R3K2R w KQ -",
    "8/8/8/8/8/8/6k1/R3K2R w KQ -",
    "8/8/8/8/8/8/1k6/R3K2R w KQ -",
    "8/8/8/8/Q2r3k/8/8/R3K3 w Q -",
    // The rook may be attacked, and may cross an attack.
    "1r2k2r/8/8/8/8/8/8/R3K2R w KQ -",
    // En passant: from both sides, only when it is offered, and not round the edge.
    "4k3/8/8/2PpP3/8/8/8/4K3 w - d6",
    "4k3/8/8/3pP3/8/8/8/4K3 w - -",
    "4k3/8/7P/pP5P/7P/8/8/4K3 w - a6",
    "4k3/8/P7/P5Pp/P7/8/8/4K3 w - h6",
    // En passant takes two pawns off a rank.
    "8/8/8/K2pP2r/8/8/8/7k w - d6",
    "8/8/8/r2pP2K/8/8/8/k7 w - d6",
    "8/8/8/KPp4q/8/8/8/7k w - c6",
    "8/8/8/K1PpP2r/8/8/8/7k w - d6",
    "8/8/8/KN1pP2r/8/8/8/7k w - d6",
    "8/8/8/K2pP2b/8/8/8/7k w - d6",
    // En passant beside other pins, and in check.
    "4r2k/8/8/3pP3/8/8/8/4K3 w - d6",
    "7k/6b1/8/3pP3/8/8/1K6/8 w - d6",
    "1b5k/8/8/3pP3/8/6K1/8/8 w - d6",
    "3r3k/8/8/3pP3/8/8/8/3K4 w - d6",
    "8/5bk1/8/2Pp4/8/1K6/8/8 w - d6",
    "7k/8/8/3pP3/4K3/8/8/8 w - d6",
    "4r2k/8/8/3pP3/4K3/8/8/8 w - d6",
    "2b4k/8/8/3pP3/8/7K/8/8 w - d6",
    "8/r6K/8/3pP3/8/8/8/k7 w - d6",
    // Pawns that are blocked, and pieces at the edge.
    "4k3/8/8/8/1n1N4/n1N4P/PPPPP3/4K3 w - -",
    "4k3/8/p6p/p6p/P6P/p6p/8/4K3 w - -",
    "3k4/4p3/8/N6N/B6B/R6R/8/K7 w - -",
    // Promotion: by capture, blocked, pinned, and out of check.
    "1n1r3k/2P5/8/8/8/8/8/4K3 w - -",
    "nn4nn/P6P/8/4k3/8/8/8/4K3 w - -",
    "1b5k/2P5/8/8/8/6K1/8/8 w - -",
    "1nr4k/2P5/8/8/8/8/8/2K5 w - -",
    "1n6/K1P4r/8/8/8/8/8/7k w - -",
    "K6r/3P4/8/8/8/8/8/7k w - -",
    "K3r3/3P4/8/8/8/8/8/7k w - -",
    // Pins of each kind of piece, and what only looks like one.
    "4r2k/8/8/b7/7q/8/3NRB2/4K3 w - -",
    "4q2k/8/8/b7/8/8/3RB3/r2QK3 w - -",
    "4r2k/8/8/b7/7b/8/3PPP2/4K3 w - -",
    "7k/8/8/8/8/2b1n3/3P4/4K3 w - -",
    "4r2k/8/8/8/8/3b1b2/4P3/4K3 w - -",
    "7k/8/8/8/8/8/K2P3r/8 w - -",
    "4r1k1/8/8/b7/8/2Q5/4Q3/4K3 w - -",
    "4r2k/8/8/8/4N3/8/4N3/4K3 w - -",
    "4r2k/8/8/4n3/8/8/4N3/4K3 w - -",
    "4b2k/8/8/r7/8/8/3NN3/4K3 w - -",
    // Evasions.
    "7k/8/8/8/r3K3/8/8/8 w - -",
    "b6k/8/8/8/4K3/8/8/8 w - -",
    "7k/8/8/8/8/2p5/3q4/4K3 w - -",
    "3r3k/8/8/8/8/8/3q4/4K3 w - -",
    "4r2k/8/8/8/8/R4n2/3B2P1/4K3 w - -",
    "4r2k/8/8/8/1b6/P7/R7/4K3 w - -",
    "7k/8/8/8/K6r/8/3P4/8 w - -",
    "7k/8/8/8/K6r/3n4/3P4/8 w - -",
    "4r2k/8/8/8/8/8/2n1R3/4K3 w - -",
    "4r2k/8/8/b7/8/8/4Q3/4K3 w - -",
    "7k/8/8/8/3p4/2P1K3/8/3R4 w - -",
    // Where a king may step, checkmate and stalemate.
    "8/8/8/4k3/8/4K3/8/8 w - -",
    "7k/8/8/4p3/8/4K3/8/8 w - -",
    "7k/6n1/8/8/3B2K1/8/8/8 w - -",
    "7k/8/8/8/8/8/5PPP/r5K1 w - -",
    "8/8/8/8/8/1q6/8/K6k w - -",
    // Playing a castling move, and a move that looks like one.
    "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -; e1g1 e8c8",
    "5k2/8/8/8/8/8/8/4K2R w K -; e1g1",
    "3k4/8/8/8/8/8/8/R3K3 w Q -; e1c1",
    "3k4/8/8/8/8/8/1K6/R3R2R w - -; e1g1 d8d7 g1e1 d7d8 e1c1 d8d7",
    // Rights are lost for good when the king or the rook moves.
    "4k3/8/8/8/8/8/8/R3K2R w KQ -; e1e2 e8e7 e2e1 e7e8",
    "4k3/8/8/8/8/8/4n3/R3K2R w KQ -; e1e2 e8e7 e2e1 e7e8",
    "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -; h1h2 a8a7 h2h1 a7a8 a1b1",
    "4k3/8/8/8/8/8/n6n/R3K2R w KQ -; h1h2 e8e7 h2h1 e7e8 a1a2 e8e7 a2a1 e7e8",
    "4k3/8/8/8/8/8/8/R3K2R w KQ -; e1g1 e8e7 f1f2 e7e8 g1f1 e8e7 f1e1 e7e8",
    "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -; h1h8 e8d7 h8h1 d7e8",
    // They are lost when the rook is captured, though another takes its place.
    "r3k2r/r6r/8/8/8/8/1B4B1/4K3 w kq -; b2h8 h7h8 g2a8 a7a8 e1e2",
    "r3k2r/r6r/1N4N1/8/8/8/8/4K3 w kq -; g6h8 h7h8 b6a8 a7a8 e1e2",
    "r3k2r/rP4Pr/8/8/8/8/8/4K3 w kq -; g7h8n h7h8 b7a8q a7a8 e1e2",
    "rr2k1rr/8/8/8/8/8/8/R3K2R w KQkq -; h1h8 g8h8 a1a8 b8a8 e1e2",
    "4k1rr/8/8/8/8/8/7Q/4K3 w k -; h2h8 g8h8 e1e2",
    "4k2r/6K1/8/8/8/8/r7/8 w k -; g7h8 a2a1 h8g7 a1h1 g7f6 h1h8 f6f5",
    // They outlast a check, and what happens to another rook.
    "4k3/r7/8/8/8/8/3B4/R3K2R b KQ -; a7e7 d2e3 e7b7",
    "4k3/r7/8/8/8/8/R6R/R3K2R w KQ -; h2h3 a7a2 h3h4 a2b2",
    "R6R/8/4k3/8/8/8/8/R3K2R w KQ -; h8g8 e6e5 a8b8 e5e6",
    // Only a pawn's double step offers en passant, and only for one move.
    "4k3/2ppp3/8/2P1P3/8/8/8/4K3 b - -; d7d5 e1e2 e8f8",
    "4k3/3p1p2/8/4P3/8/8/7P/4K3 b - -; d7d5 h2h3 f7f5",
    "r3k3/2pp4/8/4P3/8/8/8/4K2R b Kq -; d7d5 e1g1 e8c8",
    "8/P1pp4/7k/4P3/8/8/p7/4K3 b - -; d7d5 a7a8n a2a1n",
    "7k/2pp2N1/8/4P3/8/8/n7/K7 b - -; d7d5 a1a2 h8g7",
    "4k3/8/3p4/4P3/8/8/8/4K3 b - -; d6d5",
    "4k3/3r4/8/4P3/8/8/8/4K3 b - -; d7d5",
    "4k3/p7/8/7P/7P/8/8/4K3 b - -; a7a5",
    "4k3/7p/P7/P7/8/8/8/4K3 b - -; h7h5",
    "8/3p4/8/K3P2r/8/8/8/7k b - -; d7d5",
    // En passant removes the pawn, which may give check. No other move to that square does.
    "4k3/2ppp3/8/2P1P3/8/8/8/3RK3 b - -; d7d5 e5d6 e8f7",
    "8/8/8/k2pP2R/8/8/8/4K3 w - d6; e5d6",
    "8/5k2/8/3pP3/8/1B6/8/4K3 w - d6; e5d6",
    "8/4k3/8/3pP3/8/8/8/K3R3 w - d6; e5d6",
    "7k/8/8/3pP3/4N3/8/8/4K3 w - d6; e4d6",
    "7k/8/8/3pP3/8/B7/8/4K3 w - d6; a3d6",
    // A pawn becomes the piece that was chosen.
    "8/P1P1P1P1/8/8/8/7k/8/1K6 w - -; a7a8n h3h2 c7c8b h2h1 e7e8r h1h2 g7g8q h2h1",
    "1n1n4/2P1P3/8/8/8/7k/8/K7 w - -; c7b8r h3h2 e7d8n h2h1",
    // Few moves, so that deep counts meet a board twice, with other rights or another last move.
    "7k/8/8/8/1p6/8/P7/K7 w - -",
    "k7/1p6/1P6/8/8/7p/7P/N3K2R w K -",
    // The most moves that are known, and the usual perft positions.
    "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -; e2e4",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -",
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -",
];

const CHESS960: &[&str] = &[
    // The king or the rook stays where it is, or they swap.
    "4k3/8/8/8/8/8/8/6KR w H -; g1h1 e8e7",
    "4k3/8/8/8/8/8/8/4KR2 w F -; e1f1 e8e7",
    "4k3/8/8/8/8/8/8/5KR1 w G -; f1g1 e8e7",
    "4k3/8/8/8/8/8/8/2RK4 w C -; d1c1 e8e7",
    "4k3/8/8/8/8/8/8/1RK5 w B -; c1b1 e8e7",
    // The king steps to the square that castling would take it to.
    "4k3/8/8/8/8/8/8/RK6 w A -; b1c1 e8e7",
    "4k3/8/8/8/8/8/8/RK6 w A -; b1a1 e8e7",
    // The rook shields the king's square.
    "4k3/8/8/8/8/8/8/rR1K4 w B -",
    "4k3/8/8/8/8/8/8/qRK5 w B -",
    // Pieces and attacks on the way.
    "4k3/8/8/8/8/8/8/RK1N4 w A -",
    "4k3/8/8/8/8/8/8/5NKR w H -",
    "4k3/8/8/8/8/8/8/RN1K4 w A -",
    "4k3/8/8/8/8/8/8/1KR2R2 w C -",
    "3rk3/8/8/8/8/8/8/1K5R w H -",
    "3rk3/8/8/8/8/8/8/RK6 w A -",
    "4k1r1/8/8/8/8/8/8/6KR w H -",
    // A right belongs to one rook.
    "4k3/8/8/8/8/8/8/1K1R3R w D -; h1h2 e8e7",
    "4k3/8/8/8/8/8/8/1R1K2R1 w GB -; g1g2 e8e7 g2g1 e7e8",
    "1r1k4/1r6/8/8/8/8/7B/4K3 w b -; h2b8 b7b8 e1e2",
];

/// The cases, and then the same with the colours swapped. Those of Chess960 come first if they are
/// wanted.
pub(crate) fn cases(has_chess960: bool) -> Vec<(Position, Vec<Move>)> {
    let chess960 = if has_chess960 { CHESS960 } else { &[] };
    let mut cases = Vec::new();
    for texts in [chess960, ORTHODOX] {
        let plain: Vec<_> = texts.iter().map(|text| read(text)).collect();
        let swapped: Vec<_> = plain.iter().map(swap_colours).collect();
        cases.extend(plain.into_iter().chain(swapped));
    }
    cases
}

fn read(text: &str) -> (Position, Vec<Move>) {
    let (fen, line) = text.split_once(';').unwrap_or((text, ""));
    let start: Position = format!("{fen} 0 1").parse().expect(text);
    let mut position = start;
    let mut moves = Vec::new();
    for word in line.split_whitespace() {
        let mv = position.parse_move(word).expect(text);
        position = position.play_unchecked(mv);
        moves.push(mv);
    }
    (start, moves)
}

fn swap_colours((start, moves): &(Position, Vec<Move>)) -> (Position, Vec<Move>) {
    let mirror = |mv: &Move| {
        let plain = Move::new(mv.from().mirror(), mv.to().mirror());
        mv.promotion().map_or(plain, |role| plain.with_promotion(role))
    };
    (start.mirror(), moves.iter().map(mirror).collect())
}
