//! Tic-tac-toe against the `board-game` crate.

use std::hint::black_box;

use board_game::board::Board;
use board_game::games::ttt::TTTBoard;
use rand08::SeedableRng;
use rand08::rngs::SmallRng;
use tictactoe_rules::prelude::*;

use crate::race::{Versus, contender};

const GAMES: u64 = 20_000;

pub(crate) fn run(versus: &Versus<'_>) {
    let ours = || {
        let mut dice = Dice::new(1);
        for _ in 0..GAMES {
            black_box(black_box(Position::default()).playout(&mut dice, u64::MAX).outcome);
        }
        GAMES
    };
    // The peer gets the fastest generator that `rand` has; ours is the cryptographic one.
    let peer = || {
        let mut random = SmallRng::seed_from_u64(1);
        for _ in 0..GAMES {
            let mut board = black_box(TTTBoard::default());
            while board.play_random_available_move(&mut random).is_ok() {}
            black_box(board.outcome());
        }
        GAMES
    };
    versus.race("playout", "games", vec![contender("ours", ours), contender("board-game", peer)]);
}
