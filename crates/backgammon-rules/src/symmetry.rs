//! The board mirrored top to bottom, which exchanges the sides.

use rules_core::{Player, Symmetric, Symmetry};

use crate::{Cell, Cube, Move, OpeningRoll, Phase, Position, Side};

const SWAP: Symmetry = Symmetry::TOP_BOTTOM;

impl Position {
    fn with_sides_exchanged(&self) -> Self {
        let mut image = *self;
        image.cube = Cube { owner: self.cube.owner.map(Side::opponent), ..self.cube };
        image.score.reverse();
        // Before the opening roll, the board is always kept as X sees it.
        if self.phase == Phase::Opening {
            image.board = self.board.flip();
        } else {
            image.on_roll = self.on_roll.opponent();
        }
        image
    }
}

/// Under [`Symmetry::TOP_BOTTOM`] the sides exchange checkers, cube, score and turn. A play is in the
/// mover's numbering, so it is its own image.
impl Symmetric for Position {
    fn image(&self, symmetry: Symmetry) -> Option<Self> {
        match symmetry {
            Symmetry::IDENTITY => Some(*self),
            SWAP => Some(self.with_sides_exchanged()),
            _ => None,
        }
    }

    fn move_image(&self, mv: Move, symmetry: Symmetry) -> Move {
        match mv {
            Move::OpeningRoll(dice) if symmetry == SWAP => {
                let exchanged = OpeningRoll::new(dice.die(Side::O), dice.die(Side::X));
                exchanged.map_or(mv, Move::OpeningRoll)
            }
            _ => mv,
        }
    }

    fn cell_image(&self, cell: Cell, symmetry: Symmetry) -> Cell {
        if symmetry == SWAP { cell.for_opponent() } else { cell }
    }

    fn player_image(&self, player: Player, symmetry: Symmetry) -> Player {
        if symmetry == SWAP { player.next(2) } else { player }
    }
}
