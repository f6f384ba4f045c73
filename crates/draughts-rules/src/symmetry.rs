//! The board turned half round, which exchanges the sides, and the mirrors of the Turkish board.

use rules_core::{Player, Symmetric, Symmetry};

use crate::geometry::Pattern;
use crate::{Move, Piece, Position, Square};

const fn exchanges_sides(symmetry: Symmetry) -> bool {
    symmetry.degrees() == 180
}

impl Symmetric for Position {
    fn image(&self, symmetry: Symmetry) -> Option<Self> {
        // On the other boards, a mirror would put the pieces on the light squares.
        let may_mirror = self.variant.geometry().pattern == Pattern::Turkish;
        if !matches!(symmetry.degrees(), 0 | 180) || (symmetry.mirrors() && !may_mirror) {
            return None;
        }
        let mut setup = self.to_setup();
        for (square, _) in &mut setup.pieces {
            *square = self.cell_image(*square, symmetry);
        }
        for (square, _) in setup.king_runs.iter_mut().flatten() {
            *square = self.cell_image(*square, symmetry);
        }
        if exchanges_sides(symmetry) {
            setup.turn = setup.turn.opponent();
            setup.king_runs.reverse();
            for (_, piece) in &mut setup.pieces {
                *piece = Piece::new(piece.side.opponent(), piece.role);
            }
        }
        Self::from_setup(&setup).ok()
    }

    fn move_image(&self, mv: Move, symmetry: Symmetry) -> Move {
        let image = |square| self.cell_image(square, symmetry);
        let victims = mv.victims().map(image);
        Move::new(mv.variant(), image(mv.from()), image(mv.to()), victims).unwrap_or(mv)
    }

    fn cell_image(&self, square: Square, symmetry: Symmetry) -> Square {
        let variant = self.variant;
        let image = variant.row_and_column(square).and_then(|(row, column)| {
            let (column, row) = symmetry.on_square(variant.board_size(), (column, row))?;
            variant.square_at(row, column)
        });
        image.unwrap_or(square)
    }

    fn player_image(&self, player: Player, symmetry: Symmetry) -> Player {
        if exchanges_sides(symmetry) { player.next(2) } else { player }
    }
}
