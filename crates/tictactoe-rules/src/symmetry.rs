//! The eight symmetries of the square.

use rules_core::{GameState, Player, Symmetric, Symmetry};

use crate::{Cell, Move, Position};

/// Among symmetries that give the same image, [`Position::canonical`] names the first of these.
const SYMMETRIES: [Symmetry; 8] = [
    Symmetry::IDENTITY,
    Symmetry::turn(90),
    Symmetry::HALF_TURN,
    Symmetry::turn(270),
    Symmetry::LEFT_RIGHT,
    Symmetry::TOP_BOTTOM,
    Symmetry::turn(270).after_mirror(),
    Symmetry::turn(90).after_mirror(),
];

impl Position {
    /// The one position that stands for all eight images of this one, and the symmetry that leads
    /// there.
    ///
    /// ```
    /// use std::collections::HashSet;
    /// use tictactoe_rules::prelude::*;
    ///
    /// // The nine first moves are a corner, an edge or the centre.
    /// let start = Position::default();
    /// let replies = start.legal_moves().into_iter().map(|mv| start.play_unchecked(mv));
    /// let distinct: HashSet<Position> = replies.map(|next| next.canonical().0).collect();
    /// assert_eq!(distinct.len(), 3);
    /// ```
    pub fn canonical(&self) -> (Self, Symmetry) {
        let images = SYMMETRIES.map(|symmetry| (self.transform(symmetry), symmetry));
        images.into_iter().min_by_key(|(image, _)| image.key()).unwrap_or(images[0])
    }

    fn transform(&self, symmetry: Symmetry) -> Self {
        let moved = |cells: u16| {
            let members = Cell::all().filter(|cell| cells & cell.bit() != 0);
            members.map(|cell| self.cell_image(cell, symmetry).bit()).sum()
        };
        Self { mover: moved(self.mover), waiter: moved(self.waiter), marks: self.marks }
    }
}

/// Every position has all eight, and each side keeps its marks.
impl Symmetric for Position {
    fn image(&self, symmetry: Symmetry) -> Option<Self> {
        SYMMETRIES.contains(&symmetry).then(|| self.transform(symmetry))
    }

    fn move_image(&self, mv: Move, symmetry: Symmetry) -> Move {
        Move::new(self.cell_image(mv.cell(), symmetry))
    }

    fn cell_image(&self, cell: Cell, symmetry: Symmetry) -> Cell {
        let place = symmetry.on_square(3, (cell.column(), cell.row()));
        place.map_or(cell, |(column, row)| Cell(row * 3 + column))
    }

    fn player_image(&self, player: Player, _symmetry: Symmetry) -> Player {
        player
    }
}
