//! The quick proof that a side cannot mate, by which a `Game` rules.
//!
//! A saved game is replayed through it, so what it proves must never change: neither here, nor in the
//! [bounds](super::reach) and [patterns](super::pattern) that it uses. A test pins its answers. A
//! stronger proof needs a setting of its own.

use super::pattern::{is_ruled_out, may_tighten_bounds};
use crate::board::Board;
use crate::{MoveList, Side, generate};

/// The proof gives up at the first line that is still open after this many plies with a choice.
const DEPTH: u32 = 7;

/// It also gives up after this many positions.
const MOST_POSITIONS: u32 = 300;

pub(crate) fn is_hopeless(board: &Board, winner: Side) -> bool {
    Proof { winner, positions: 0 }.settles(board, DEPTH, true)
}

struct Proof {
    winner: Side,
    positions: u32,
}

impl Proof {
    /// `is_fresh` says that the bounds may differ from those that were tried last on this line.
    fn settles(&mut self, board: &Board, depth: u32, is_fresh: bool) -> bool {
        self.positions += 1;
        if !board.has_mating_material(self.winner) {
            return true;
        }
        let mut moves = MoveList::default();
        generate::list(board, &mut moves);
        if moves.is_empty() {
            return board.side == self.winner || board.checkers() == 0;
        }
        if is_fresh && is_ruled_out(board, self.winner) {
            return true;
        }
        if depth == 0 || self.positions > MOST_POSITIONS {
            return false;
        }
        let depth = depth - u32::from(moves.len() > 1);
        let is_check = board.checkers() != 0;
        moves.iter().all(|&mv| {
            self.settles(&board.play(mv), depth, is_check || may_tighten_bounds(board, mv))
        })
    }
}
