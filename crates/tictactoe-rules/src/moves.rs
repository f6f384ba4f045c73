//! Moves, lists of them, and why one is refused.

use core::fmt;
use core::str::FromStr;

use arrayvec::ArrayVec;

use crate::{Cell, ParseCellError, Side};

/// Marking a cell. Its text is the cell's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(Cell);

impl Move {
    /// The move that marks `cell`.
    #[inline]
    pub const fn new(cell: Cell) -> Self {
        Self(cell)
    }

    /// The cell that is marked.
    #[inline]
    pub const fn cell(self) -> Cell {
        self.0
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Move {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The cell is not empty.
    #[error("{cell} is taken: {side} stands there")]
    #[non_exhaustive]
    Taken {
        /// The cell.
        cell: Cell,
        /// Who has marked it.
        side: Side,
    },
}

/// A list of moves, used as a slice. It never allocates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(pub(crate) ArrayVec<Move, 9>);

rules_core::__inline_list!(MoveList, [Move; 9], IntoIter);
