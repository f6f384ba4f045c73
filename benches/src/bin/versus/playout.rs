//! Random games of chess against the `board-game` crate.

use std::hint::black_box;

use board_game::board::Board as _;
use board_game::games::chess::ChessBoard;
use chess_rules::prelude::*;
use rand08::SeedableRng;
use rand08::rngs::SmallRng;

use crate::race::{Versus, contender};

pub(crate) fn run(versus: &Versus<'_>) {
    const GAMES: usize = 100;
    let ours = || {
        let mut dice = Dice::new(1);
        (0..GAMES).map(|_| black_box(Position::default()).playout(&mut dice, u64::MAX).plies).sum()
    };
    let peer = || {
        let mut random = SmallRng::seed_from_u64(1);
        let mut plies = 0;
        for _ in 0..GAMES {
            let mut board = black_box(ChessBoard::default());
            while board.play_random_available_move(&mut random).is_ok() {
                plies += 1;
            }
        }
        plies
    };
    versus.race("playout", "plies", vec![contender("ours", ours), contender("board-game", peer)]);
}
