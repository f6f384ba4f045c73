//! What the kit reports.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

/// One of the promises that a game makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Check {
    /// There are one to eight players, and the turn and the outcome fit them.
    Players,
    /// `generate` clears its list, and gives what `legal_moves` gives.
    Generate,
    /// No move is listed twice.
    NoDuplicates,
    /// `count_moves`, `has_moves` and `perft` agree with the list.
    Count,
    /// `check` and `play` accept the listed moves and no others.
    Legality,
    /// A position without moves has an outcome.
    Outcome,
    /// Every roll has a positive weight, and the weights add up within a `u32`.
    Weights,
    /// `random_move` and `playout` choose as the provided methods do.
    RandomMove,
    /// Equal positions have equal hashes and repeat each other, and those that repeat have equal keys.
    Key,
    /// A position's text reads back as that position.
    PositionText,
    /// A move's text is one line, and reads back as that move.
    MoveText,
    /// A player who leaves takes the worst free place, and places agree with the outcome.
    Leaving,
    /// The diagram can be drawn from every view, and a move's cells are on it.
    Diagram,
    /// A saved game loads as the same game.
    Save,
    /// Following the choices of move entry reaches exactly the legal moves, and never a dead end.
    Choices,
    /// A move's effects turn the pieces into those of the next position.
    Effects,
    /// No two cells overlap in the layout, and every piece and choice is on one of them.
    Layout,
    /// A symmetry maps the legal moves to those of the mapped position.
    Symmetry,
}

/// A broken promise, and where it was seen.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {check:?} check failed: {detail}, in {position}")]
#[non_exhaustive]
pub struct Violation {
    /// Which promise.
    pub check: Check,
    /// What went wrong.
    pub detail: String,
    /// The position, as `Debug` shows it.
    pub position: String,
}

pub(super) fn ensure(
    holds: bool,
    check: Check,
    position: &impl fmt::Debug,
    detail: fmt::Arguments<'_>,
) -> Result<(), Violation> {
    if holds {
        return Ok(());
    }
    Err(Violation { check, detail: detail.to_string(), position: format!("{position:?}") })
}
