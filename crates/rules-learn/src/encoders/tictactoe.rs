use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use rules_core::{GameState, Symmetric};
use tictactoe_rules::{Cell, Move, Position};

use crate::{Encoder, Learnable, Permutation};

const CELLS: usize = 9;

/// Tic-tac-toe: 9 actions, observations of 2 × 3 × 3, and 8 symmetries.
///
/// An action is a cell, in reading order. The planes are our marks and theirs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TicTacToeEncoder;

impl Learnable for Position {
    type Encoder = TicTacToeEncoder;

    fn encoder(&self) -> TicTacToeEncoder {
        TicTacToeEncoder
    }
}

impl Encoder<Position> for TicTacToeEncoder {
    type Draft = Position;

    const VERSION: u32 = 1;

    #[inline]
    fn action_count(&self) -> usize {
        CELLS
    }

    #[inline]
    fn shape(&self) -> [usize; 3] {
        [2, 3, 3]
    }

    #[inline]
    fn draft(&self, position: &Position) -> Position {
        *position
    }

    #[inline]
    fn each_action(&self, position: &Position, mut visit: impl FnMut(u16)) {
        for mv in position.legal_moves().iter() {
            visit(mv.cell().index() as u16);
        }
    }

    #[inline]
    fn advance(&self, _: &mut Position, action: u16) -> Option<Move> {
        Cell::new(action as u8).map(Move::new)
    }

    #[inline]
    fn observe(&self, position: &Position, _: u32, out: &mut [f32]) {
        // The key is the mover's marks in bits 0 to 8, and the other side's above them.
        let marks = position.key() as u32;
        for (bit, input) in out[..2 * CELLS].iter_mut().enumerate() {
            *input = if marks & (1 << bit) != 0 { 1.0 } else { 0.0 };
        }
    }

    fn action_text(&self, _: &Position, action: u16) -> String {
        Cell::new(action as u8).map(|cell| cell.to_string()).unwrap_or_default()
    }

    fn actions_for(&self, position: &Position, mv: Move) -> Option<Vec<u16>> {
        position.check(mv).ok()?;
        Some(vec![mv.cell().index() as u16])
    }

    fn symmetries(&self) -> Vec<Permutation> {
        let empty = Position::default();
        let permutation = |symmetry| {
            let cells = Cell::all().map(|cell| empty.cell_image(cell, symmetry).index());
            let actions = cells.clone().map(|cell| cell as u16).collect();
            let inputs = cells.clone().chain(cells.map(|cell| CELLS + cell)).collect();
            Permutation::new(symmetry, actions, inputs)
        };
        empty.symmetries().filter_map(permutation).collect()
    }
}
