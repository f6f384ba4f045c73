//! Which rule a move breaks.

use rules_core::GameState;

use crate::{Move, Piece, Position, Side, Square, Step};

/// The rule that a move breaks.
///
/// ```
/// use checkers_rules::IllegalMove;
/// use checkers_rules::prelude::*;
///
/// let refused = Position::default().check("15-19".parse()?);
/// assert_eq!(refused, Err(IllegalMove::NoPiece("15".parse()?)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The side to move has no move.
    #[error("the game is over")]
    GameOver,
    /// The start square is empty.
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    /// The piece is the other side's.
    #[error("the piece on {square} is {side}'s, but it is {}'s turn", side.opponent())]
    #[non_exhaustive]
    NotYours {
        /// Where it stands.
        square: Square,
        /// Whose it is.
        side: Side,
    },
    /// A man goes backward.
    #[error("a man cannot go backward from {from} to {to}")]
    #[non_exhaustive]
    Backward {
        /// Where the leg starts.
        from: Square,
        /// Where it would land.
        to: Square,
    },
    /// A landing square is not empty.
    #[error("square {square} is occupied by {piece}")]
    #[non_exhaustive]
    Occupied {
        /// The landing square.
        square: Square,
        /// What stands there.
        piece: Piece,
    },
    /// A hop goes over this empty square.
    #[error("there is no piece on {0} to jump")]
    NothingToJump(Square),
    /// A hop goes over a piece of the mover, on this square.
    #[error("a side cannot jump its own piece on {0}")]
    OwnPiece(Square),
    /// A step is played although there is a jump (WCDF Rules 1.17 to 1.20).
    #[error("a jump is compulsory: {jump}{}", if *.count > 1 { " or another jump" } else { "" })]
    #[non_exhaustive]
    JumpCompulsory {
        /// One of the jumps. [`Position::captures`] lists them all.
        jump: Move,
        /// How many there are.
        count: usize,
    },
    /// A jump stops although it can go on (WCDF Rules 1.17 to 1.20).
    #[error("a jump must be finished: from {at} it goes on to {next}")]
    #[non_exhaustive]
    Unfinished {
        /// Where it stops.
        at: Square,
        /// A square on which it can land next.
        next: Square,
    },
    /// A man goes on after it reached the king row on this square (WCDF Rules 1.17 to 1.20).
    #[error("the man is crowned on {0}, which ends the move")]
    Crowned(Square),
    /// No step or jump joins two squares.
    #[error("no step or jump leads from {from} to {to}")]
    #[non_exhaustive]
    NoRoute {
        /// Where the piece stands.
        from: Square,
        /// Where it should go.
        to: Square,
    },
    /// The move that is being entered began with the piece now on this square.
    #[error("the piece on {0} has begun this move, and no other may move")]
    OtherPiece(Square),
    /// A move that is being entered is finished before its first step.
    #[error("no piece has been moved")]
    NotBegun,
    /// Several hops are given where a move is entered one hop at a time.
    #[error("{from} to {to} takes several hops: enter one at a time")]
    #[non_exhaustive]
    SeveralHops {
        /// Where the piece stands.
        from: Square,
        /// Where it should go.
        to: Square,
    },
}

impl Position {
    /// Tests that the side to move has a piece on `square`.
    #[inline]
    pub(crate) fn check_source(&self, square: Square) -> Result<(), IllegalMove> {
        if self.board.us & square.bit() != 0 {
            return Ok(());
        }
        let fault = match self.piece_at(square) {
            Some(Piece { side, .. }) => IllegalMove::NotYours { square, side },
            None => IllegalMove::NoPiece(square),
        };
        Err(self.refusal(fault))
    }

    /// Tests every rule except that a jump must be finished.
    #[inline]
    pub(crate) fn check_start(&self, mv: Move) -> Result<(), IllegalMove> {
        self.check_source(mv.from())?;
        for step in mv.steps() {
            self.check_step(mv.from(), step).map_err(|fault| self.refusal(fault))?;
        }
        if !mv.is_capture() && !self.rules.is_capture_optional() && self.can_capture() {
            return Err(self.compulsion());
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn check_finished(&self, mv: Move) -> Result<(), IllegalMove> {
        if !mv.is_capture() {
            return Ok(());
        }
        match self.board.next_landing(self.side, mv.from().bit(), mv.to().bit(), mv.taken()) {
            Some(next) => Err(IllegalMove::Unfinished {
                at: mv.to(),
                next: Square(next.trailing_zeros() as u8),
            }),
            None => Ok(()),
        }
    }

    #[inline]
    fn check_step(&self, start: Square, step: Step) -> Result<(), IllegalMove> {
        let Step { from, to, victim } = step;
        let is_man = self.board.kings & start.bit() == 0;
        let is_forward = (to > from) == (self.side == Side::Black);
        if is_man && !is_forward {
            let is_crowned = from != start && matches!(from.row(), 0 | 7);
            if is_crowned {
                return Err(IllegalMove::Crowned(from));
            }
            return Err(IllegalMove::Backward { from, to });
        }
        if let Some(over) = victim {
            if self.board.us & over.bit() != 0 {
                return Err(IllegalMove::OwnPiece(over));
            }
            if self.board.them & over.bit() == 0 {
                return Err(IllegalMove::NothingToJump(over));
            }
        }
        // A king may come back to the square that it has left.
        if let Some(piece) = self.piece_at(to)
            && to != start
        {
            return Err(IllegalMove::Occupied { square: to, piece });
        }
        Ok(())
    }

    #[cold]
    fn compulsion(&self) -> IllegalMove {
        let jumps = self.captures();
        IllegalMove::JumpCompulsory { jump: jumps[0], count: jumps.len() }
    }

    #[cold]
    pub(crate) fn refusal(&self, fault: IllegalMove) -> IllegalMove {
        if self.has_moves() { fault } else { IllegalMove::GameOver }
    }
}
