//! The board turned half round, which exchanges the sides.

use arrayvec::ArrayVec;
use rules_core::{Player, Symmetric, Symmetry};

use crate::moves::MAX_HOPS;
use crate::{Move, Position, Square};

/// A mirror would put the pieces on the light squares, so there is only the half turn.
impl Symmetric for Position {
    fn image(&self, symmetry: Symmetry) -> Option<Self> {
        match symmetry {
            Symmetry::IDENTITY => Some(*self),
            Symmetry::HALF_TURN => Some(self.rotate()),
            _ => None,
        }
    }

    fn move_image(&self, mv: Move, symmetry: Symmetry) -> Move {
        let path: ArrayVec<Square, { MAX_HOPS + 1 }> =
            mv.path().map(|square| self.cell_image(square, symmetry)).collect();
        Move::from_path(&path).unwrap_or(mv)
    }

    fn cell_image(&self, square: Square, symmetry: Symmetry) -> Square {
        if symmetry == Symmetry::HALF_TURN { square.rotate() } else { square }
    }

    fn player_image(&self, player: Player, symmetry: Symmetry) -> Player {
        if symmetry == Symmetry::HALF_TURN { player.next(2) } else { player }
    }
}
