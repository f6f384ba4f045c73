//! The board mirrored top to bottom, which exchanges the sides, and left to right.

use rules_core::{Player, Symmetric, Symmetry};

use super::board::VariantBoard;
use super::{Cell, Move, Position, Variant};
use crate::board::{Board, Men};
use crate::symmetry::{reverses_files, reverses_ranks};
use crate::{ChessPosition, Piece, Square};

fn squares_image(mut squares: u64, symmetry: Symmetry) -> u64 {
    if reverses_files(symmetry) {
        squares = squares.reverse_bits().swap_bytes();
    }
    if reverses_ranks(symmetry) { squares.swap_bytes() } else { squares }
}

impl Position {
    fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        let sides_are_alike = !matches!(self.rules(), Variant::Horde | Variant::RacingKings);
        let wings_are_alike = self.castling_rooks().is_empty();
        match symmetry {
            Symmetry::IDENTITY => true,
            Symmetry::TOP_BOTTOM => sides_are_alike,
            Symmetry::LEFT_RIGHT => wings_are_alike,
            Symmetry::HALF_TURN => sides_are_alike && wings_are_alike,
            _ => false,
        }
    }
}

/// The sides can be exchanged by [`Symmetry::TOP_BOTTOM`], except in Horde and Racing Kings.
/// [`Symmetry::LEFT_RIGHT`] comes once neither side has a right to castle.
impl Symmetric for Position {
    fn image(&self, symmetry: Symmetry) -> Option<Self> {
        if !self.has_symmetry(symmetry) {
            return None;
        }
        let image = |squares| squares_image(squares, symmetry);
        let Board { men, us, castling, passed, mut side } = self.base.board;
        let mut extras = self.extras;
        extras.promoted = image(extras.promoted);
        if reverses_ranks(symmetry) {
            side = side.opponent();
            extras.pockets.reverse();
            extras.checks.reverse();
        }
        let passed = match Square::new(passed) {
            Some(square) => self.base.cell_image(square, symmetry).index() as u8,
            None => passed,
        };
        let men = Men(men.0.map(image));
        let board = Board { men, us: image(us), castling: image(castling), passed, side };
        let board = VariantBoard { board, extras };
        Some(Self::from_board(&board, self.halfmove_clock(), self.fullmove_number()))
    }

    fn move_image(&self, mv: Move, symmetry: Symmetry) -> Move {
        Move(self.base.move_image(mv.0, symmetry))
    }

    fn cell_image(&self, cell: Cell, symmetry: Symmetry) -> Cell {
        match cell {
            Cell::Square(square) => Cell::Square(self.base.cell_image(square, symmetry)),
            Cell::Pocket(Piece { side, role }) if reverses_ranks(symmetry) => {
                Cell::Pocket(Piece::new(side.opponent(), role))
            }
            Cell::Pocket(_) => cell,
        }
    }

    fn player_image(&self, player: Player, symmetry: Symmetry) -> Player {
        self.base.player_image(player, symmetry)
    }
}
