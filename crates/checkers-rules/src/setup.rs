//! Building a position without text.

use alloc::vec::Vec;

use crate::board::Board;
use crate::square::{BOTTOM_ROW, TOP_ROW};
use crate::{Piece, Position, Role, Rules, Side, Square};

/// A position as plain, unchecked data.
///
/// ```
/// use checkers_rules::Setup;
/// use checkers_rules::prelude::*;
///
/// let mut setup = Setup::new(Rules::ENGLISH);
/// setup.pieces.push(("10".parse()?, Piece::new(Side::Black, Role::King)));
/// setup.pieces.push(("14".parse()?, Piece::new(Side::White, Role::Man)));
/// assert_eq!(Position::from_setup(&setup)?.to_string(), "B:W14:BK10");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The rules in force.
    pub rules: Rules,
    /// The pieces, in any order. A composed position may have more than twelve a side.
    pub pieces: Vec<(Square, Piece)>,
    /// The side to move.
    pub turn: Side,
    /// The plies since a man moved or a piece was taken.
    pub quiet_plies: u32,
}

impl Setup {
    /// An empty board with Black to move.
    pub const fn new(rules: Rules) -> Self {
        Self { rules, pieces: Vec::new(), turn: Side::Black, quiet_plies: 0 }
    }
}

/// Why pieces cannot stand that way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidPosition {
    /// Two pieces are put on this square.
    #[error("square {0} is named twice")]
    SquareTwice(Square),
    /// A man stands where it would have been crowned.
    #[error("{side}'s man on {square} stands on its king row, and would be a king")]
    #[non_exhaustive]
    ManOnKingRow {
        /// Where it stands.
        square: Square,
        /// Whose it is.
        side: Side,
    },
}

impl Position {
    /// The position that `setup` describes.
    ///
    /// # Errors
    ///
    /// If a square has two pieces, or a man stands on its king row.
    pub fn from_setup(setup: &Setup) -> Result<Self, InvalidPosition> {
        let mut position = Self::empty(setup.rules, setup.turn);
        position.quiet = setup.quiet_plies;
        for &(square, piece) in &setup.pieces {
            position.put(square, piece)?;
        }
        Ok(position)
    }

    /// This position as data to edit, with the pieces in the order of their squares.
    pub fn to_setup(&self) -> Setup {
        let pieces = Square::all().filter_map(|at| Some((at, self.piece_at(at)?))).collect();
        Setup { rules: self.rules, pieces, turn: self.side, quiet_plies: self.quiet }
    }

    pub(crate) const fn empty(rules: Rules, side: Side) -> Self {
        Self { board: Board { us: 0, them: 0, kings: 0 }, quiet: 0, side, rules }
    }

    pub(crate) fn put(&mut self, square: Square, piece: Piece) -> Result<(), InvalidPosition> {
        let Piece { side, role } = piece;
        let bit = square.bit();
        let king_row = if side == Side::Black { BOTTOM_ROW } else { TOP_ROW };
        if self.board.empty() & bit == 0 {
            return Err(InvalidPosition::SquareTwice(square));
        }
        if role == Role::King {
            self.board.kings |= bit;
        } else if bit & king_row != 0 {
            return Err(InvalidPosition::ManOnKingRow { square, side });
        }
        if side == self.side {
            self.board.us |= bit;
        } else {
            self.board.them |= bit;
        }
        Ok(())
    }
}
