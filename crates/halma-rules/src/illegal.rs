//! Why a move is refused.

use crate::generate::{self, Traveller};
use crate::set::Slot;
use crate::{Board, Cell, Position, Seat};

/// The rule that a move breaks.
///
/// ```
/// use halma_rules::IllegalMove;
/// use halma_rules::prelude::*;
///
/// let start = Position::default();
/// assert_eq!(start.check(Move::PASS), Err(IllegalMove::MustMove));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// A player who can move must do so.
    #[error("a player may pass only when no piece can move")]
    MustMove,
    /// The board has no such cell.
    #[error("the {board} board has no cell {cell}")]
    #[non_exhaustive]
    OffBoard {
        /// The cell.
        cell: Cell,
        /// The board.
        board: Board,
    },
    /// The move starts from an empty cell.
    #[error("there is no piece on {cell}: the cell is empty")]
    #[non_exhaustive]
    NoPiece {
        /// The cell.
        cell: Cell,
    },
    /// The piece is another player's.
    #[error("the piece on {cell} belongs to {owner}, and it is the turn of {mover}")]
    #[non_exhaustive]
    NotYours {
        /// The cell.
        cell: Cell,
        /// Whose piece it is.
        owner: Seat,
        /// Whose turn it is.
        mover: Seat,
    },
    /// The move ends where it began.
    #[error("a move cannot end on {cell}, where it began")]
    #[non_exhaustive]
    Unmoved {
        /// The cell.
        cell: Cell,
    },
    /// The piece lands on another.
    #[error("{cell} is occupied by {owner}, and a piece lands only on an empty cell")]
    #[non_exhaustive]
    Occupied {
        /// The cell.
        cell: Cell,
        /// Whose piece stands there.
        owner: Seat,
    },
    /// The move would take both a step and a hop.
    #[error("a step and a hop cannot be combined, as from {from} to {to}")]
    #[non_exhaustive]
    StepAndHop {
        /// Where the move starts.
        from: Cell,
        /// The cell that it would take both to reach.
        to: Cell,
    },
    /// A route goes on with a second step.
    #[error("a turn has only one step, so the piece cannot go on from {from} to {to}")]
    #[non_exhaustive]
    SecondStep {
        /// Where the first step ended.
        from: Cell,
        /// Where the second would end.
        to: Cell,
    },
    /// A leg of a route is neither a step nor a hop.
    #[error("{from} to {to} is neither a step nor a hop over one piece halfway along a clear line")]
    #[non_exhaustive]
    NotAHop {
        /// Where the leg starts.
        from: Cell,
        /// Where it would land.
        to: Cell,
    },
    /// No route joins the two ends.
    #[error("neither one step nor a chain of hops leads from {from} to {to}")]
    #[non_exhaustive]
    Unreachable {
        /// Where the move starts.
        from: Cell,
        /// Where it would end.
        to: Cell,
    },
    /// Under `stay-in-target`, the piece would leave its target.
    #[error("the piece on {from} must stay in its target, and {to} is outside (stay-in-target)")]
    #[non_exhaustive]
    LeavesTarget {
        /// Where the move starts.
        from: Cell,
        /// Where it would end.
        to: Cell,
    },
    /// Under `no-parking`, the move would end in a foreign corner.
    #[error("{cell} is in a corner that is neither the mover's camp nor its target (no-parking)")]
    #[non_exhaustive]
    Parking {
        /// Where the move would end.
        cell: Cell,
    },
    /// The move that is being entered began with another piece.
    #[error("a turn moves one piece, and that piece is now on {cell}")]
    #[non_exhaustive]
    OtherPiece {
        /// Where the moving piece stands.
        cell: Cell,
    },
}

impl Position {
    pub(crate) fn check_pass(&self) -> Result<(), IllegalMove> {
        if self.is_over() {
            Err(IllegalMove::GameOver)
        } else if generate::count(self, self.turn) > 0 {
            Err(IllegalMove::MustMove)
        } else {
            Ok(())
        }
    }

    /// The lifted piece and the slot where it lands, if the move is legal.
    pub(crate) fn check_ends(
        &self,
        from: Cell,
        to: Cell,
    ) -> Result<(Traveller, Slot), IllegalMove> {
        let piece = self.lift(from)?;
        let end = self.landing(from, to)?;
        piece.check(end)?;
        Ok((piece, end))
    }

    pub(crate) fn locate(&self, cell: Cell) -> Result<Slot, IllegalMove> {
        self.geometry().slot(cell).ok_or(IllegalMove::OffBoard { cell, board: self.board() })
    }

    /// Picks up the mover's piece on `cell`.
    pub(crate) fn lift(&self, cell: Cell) -> Result<Traveller, IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        let slot = self.locate(cell)?;
        let mover = self.seat_to_move();
        match self.owner(slot) {
            Some(owner) if owner == mover => Ok(Traveller::new(self, mover, slot)),
            Some(owner) => Err(IllegalMove::NotYours { cell, owner, mover }),
            None => Err(IllegalMove::NoPiece { cell }),
        }
    }

    /// The slot of `cell`, if it is empty once the piece on `lifted` is picked up.
    pub(crate) fn landing(&self, lifted: Cell, cell: Cell) -> Result<Slot, IllegalMove> {
        let slot = self.locate(cell)?;
        match self.owner(slot) {
            Some(owner) if cell != lifted => Err(IllegalMove::Occupied { cell, owner }),
            _ => Ok(slot),
        }
    }
}

impl Traveller {
    /// Whether the piece may stop on `end`, once it is there.
    pub(crate) fn check_stop(&self, end: Slot) -> Result<(), IllegalMove> {
        let from = self.geometry.cell(self.origin);
        let to = self.geometry.cell(end);
        if end == self.origin {
            Err(IllegalMove::Unmoved { cell: from })
        } else if self.allowed().contains(end) {
            Ok(())
        } else if self.is_confined() {
            Err(IllegalMove::LeavesTarget { from, to })
        } else {
            Err(IllegalMove::Parking { cell: to })
        }
    }

    /// Whether the piece may move to `end`, which no other piece stands on.
    fn check(&self, end: Slot) -> Result<(), IllegalMove> {
        if self.is_step(self.origin, end) {
            return self.check_stop(end);
        }
        let reached = self.reach(self.origin);
        if reached.contains(end) {
            return self.check_stop(end);
        }
        // Every hop can be made backwards, so this is also where chains to `end` can start.
        let approaches = self.reach(end);
        let steps_to_approach = |at| self.empty_neighbors(at).any(|slot| approaches.contains(slot));
        let needs_step_and_hop = reached.slots().any(steps_to_approach);
        let from = self.geometry.cell(self.origin);
        let to = self.geometry.cell(end);
        Err(if needs_step_and_hop {
            IllegalMove::StepAndHop { from, to }
        } else {
            IllegalMove::Unreachable { from, to }
        })
    }
}
