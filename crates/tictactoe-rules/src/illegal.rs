//! Why a move is refused.

use crate::{Cell, Side};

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
