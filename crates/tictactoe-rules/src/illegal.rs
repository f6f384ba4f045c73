//! Why a move is refused.

use crate::{Cell, Side};

/// The rule that a move breaks.
///
/// ```
/// use tictactoe_rules::IllegalMove;
/// use tictactoe_rules::prelude::*;
///
/// let won: Position = "XXX/OO./...".parse()?;
/// assert_eq!(won.check("c1".parse()?), Err(IllegalMove::GameOver));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
