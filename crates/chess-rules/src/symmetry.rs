//! The board mirrored top to bottom, which exchanges the sides, and left to right.

use rules_core::{Player, Symmetric, Symmetry};

use crate::board::{Board, Men};
use crate::{Move, Position, Square};

pub(crate) const fn reverses_ranks(symmetry: Symmetry) -> bool {
    matches!(symmetry, Symmetry::TOP_BOTTOM | Symmetry::HALF_TURN)
}

pub(crate) const fn reverses_files(symmetry: Symmetry) -> bool {
    matches!(symmetry, Symmetry::LEFT_RIGHT | Symmetry::HALF_TURN)
}

impl Position {
    fn with_files_reversed(&self) -> Self {
        let reverse = |squares: u64| squares.reverse_bits().swap_bytes();
        let Board { men, us, castling, passed, side } = self.board;
        let board = Board {
            men: Men(men.0.map(reverse)),
            us: reverse(us),
            castling: reverse(castling),
            passed: if Square::new(passed).is_some() { passed ^ 7 } else { passed },
            side,
        };
        Self::from_board(board, self.halfmove_clock, self.fullmove_number)
    }
}

/// Every position has [`Symmetry::TOP_BOTTOM`]. Castling differs between the wings, so
/// [`Symmetry::LEFT_RIGHT`] and the half turn come only once neither side has a right to castle.
impl Symmetric for Position {
    fn image(&self, symmetry: Symmetry) -> Option<Self> {
        let may_castle = !self.castling_rooks().is_empty();
        match symmetry {
            Symmetry::IDENTITY => Some(*self),
            Symmetry::TOP_BOTTOM => Some(self.mirror()),
            Symmetry::LEFT_RIGHT if !may_castle => Some(self.with_files_reversed()),
            Symmetry::HALF_TURN if !may_castle => Some(self.with_files_reversed().mirror()),
            _ => None,
        }
    }

    fn move_image(&self, mv: Move, symmetry: Symmetry) -> Move {
        let [from, to] = [mv.from(), mv.to()].map(|square| self.cell_image(square, symmetry));
        let plain = Move::new(from, to);
        mv.promotion().map_or(plain, |role| plain.with_promotion(role))
    }

    fn cell_image(&self, square: Square, symmetry: Symmetry) -> Square {
        let square = if reverses_ranks(symmetry) { square.mirror() } else { square };
        if reverses_files(symmetry) { Square::wrapping(square.index() ^ 7) } else { square }
    }

    fn player_image(&self, player: Player, symmetry: Symmetry) -> Player {
        if reverses_ranks(symmetry) { player.next(2) } else { player }
    }
}
