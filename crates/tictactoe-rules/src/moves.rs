//! Moves and lists of them.

use arrayvec::ArrayVec;

use crate::Cell;

/// Marking a cell. Its text is the cell's name.
///
/// ```
/// use tictactoe_rules::prelude::*;
///
/// let centre = Move::new("b2".parse()?);
/// let next = Position::default().play(centre)?;
/// assert_eq!(next.side_at(centre.cell()), Some(Side::X));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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

/// A list of moves, used as a slice. It never allocates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(pub(crate) ArrayVec<Move, 9>);

rules_core::support::inline_list!(MoveList, [Move; 9], IntoIter);
