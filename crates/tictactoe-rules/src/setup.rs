//! Building a position from plain data, and the one validation that every position passes.

use crate::position::has_line;
use crate::{Cell, Position, Side};

/// Why no game can reach a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidPosition {
    /// The sides cannot have taken turns.
    #[error("X has {x} marks and O has {o}, but X moves first and the sides alternate")]
    #[non_exhaustive]
    Counts {
        /// How many marks X has.
        x: u8,
        /// How many marks O has.
        o: u8,
    },
    /// The other side moved after this one had won.
    #[error("{loser} moved after {0} had won", loser = .0.opponent())]
    MoveAfterWin(Side),
}

impl Position {
    /// The position with these marks, in reading order.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut cells = [None; 9];
    /// cells[4] = Some(Side::X);
    /// assert_eq!(Position::from_cells(cells)?.to_string(), ".../.X./...");
    ///
    /// // X cannot have moved twice in a row.
    /// cells[0] = Some(Side::X);
    /// assert!(Position::from_cells(cells).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no game can reach it.
    pub fn from_cells(cells: [Option<Side>; 9]) -> Result<Self, InvalidPosition> {
        let marked_by = |side| -> u16 {
            Cell::all().filter(|cell| cells[cell.index()] == Some(side)).map(Cell::bit).sum()
        };
        let crosses = marked_by(Side::X);
        let noughts = marked_by(Side::O);
        let x = crosses.count_ones() as u8;
        let o = noughts.count_ones() as u8;
        let position = match x.checked_sub(o) {
            Some(0) => Self { mover: crosses, waiter: noughts, marks: x + o },
            Some(1) => Self { mover: noughts, waiter: crosses, marks: x + o },
            _ => return Err(InvalidPosition::Counts { x, o }),
        };
        if has_line(position.mover) {
            return Err(InvalidPosition::MoveAfterWin(position.side_to_move()));
        }
        Ok(position)
    }
}
