//! A position with one piece on its way.

use rules_core::GameState;
use rules_core::entry::{Choice, Draft, EntryError, Token};

use super::token;
use crate::generate::Traveller;
use crate::set::Slot;
use crate::{Cell, IllegalMove, Move, Position};

/// The [`Draft`] of Chinese checkers and Halma. A choice takes a `marble` one step or one hop, or is
/// `stop` or `pass`.
///
/// A step completes the move, and so does a hop from which the only way on is back. Any other
/// chain goes on until `stop`, unless it has only one cell to end on.
/// It may cross its own path, and the route does not count for equality.
///
/// ```
/// use halma_rules::prelude::*;
///
/// let mut position = Position::new(Rules::new(Variant::Star2x10));
/// for text in ["d1-e6", "n1-m5"] {
///     position = position.play(position.parse_move(text)?)?;
/// }
/// let mut draft = position.draft();
/// assert_eq!(draft.choose(Position::parse_choice("b1-d1")?)?, None);
/// assert_eq!(draft.moving(), Some("d1".parse()?));
/// assert_eq!(draft.choose(Choice::STOP)?, Some("b1-d1".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MoveDraft {
    position: Position,
    begun: Option<Begun>,
    is_complete: bool,
}

/// How far the moving piece has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Begun {
    origin: Cell,
    at: Cell,
    by_step: bool,
}

impl Traveller {
    /// Whether a first hop to `end` can be part of a legal move. Hops can be retraced, so a chain
    /// that has any legal end never loses it.
    #[inline]
    fn may_begin_chain(&self, end: Slot) -> bool {
        self.allowed().contains(end) || !self.chain_ends().is_empty()
    }
}

impl Position {
    /// The move that lands on each of `cells` in turn. Without cells it is a pass.
    pub(crate) fn follow(&self, cells: &[Cell]) -> Result<Move, IllegalMove> {
        let mut draft = MoveDraft::new(self);
        for leg in cells.windows(2) {
            draft.advance(leg[0], leg[1])?;
        }
        let mv = draft.stopped();
        self.check(mv)?;
        Ok(mv)
    }
}

impl MoveDraft {
    #[inline]
    pub(super) const fn new(position: &Position) -> Self {
        Self { position: *position, begun: None, is_complete: false }
    }

    /// The move if the piece stopped where it is, which is a pass if none has been moved.
    fn stopped(&self) -> Move {
        self.begun.map_or(Move::PASS, |begun| Move::new(begun.origin, begun.at))
    }

    /// Visits the ends of each step or hop that can be made now.
    #[inline]
    fn each_leg(&self, mut visit: impl FnMut(Cell, Cell)) {
        let position = &self.position;
        let geometry = position.geometry();
        if let Some(begun) = self.begun {
            if !begun.by_step
                && let Ok(piece) = position.lift(begun.origin)
                && let Some(at) = geometry.slot(begun.at)
            {
                piece.hops(at).for_each(|to| visit(begun.at, geometry.cell(to)));
            }
            return;
        }
        if position.is_over() {
            return;
        }
        for origin in position.army(position.turn).slots() {
            let piece = Traveller::new(position, position.turn, origin);
            let hops = piece.hops(origin).filter(|&to| piece.may_begin_chain(to));
            for to in piece.step_ends().chain(hops) {
                visit(geometry.cell(origin), geometry.cell(to));
            }
        }
    }

    /// Makes a step or one hop.
    fn advance(&mut self, from: Cell, to: Cell) -> Result<(), IllegalMove> {
        if let Some(begun) = self.begun
            && begun.at != from
        {
            return Err(IllegalMove::OtherPiece { cell: begun.at });
        }
        let origin = self.begun.map_or(from, |begun| begun.origin);
        let piece = self.position.lift(origin)?;
        let start = self.position.locate(from)?;
        let end = self.position.landing(origin, to)?;
        let is_step = piece.is_step(start, end);
        if !is_step && !piece.hops(start).any(|slot| slot == end) {
            return Err(IllegalMove::NotAHop { from, to });
        }
        if let Some(begun) = self.begun {
            if begun.by_step && is_step {
                return Err(IllegalMove::SecondStep { from, to });
            }
            if begun.by_step || is_step {
                return Err(IllegalMove::StepAndHop { from: origin, to });
            }
        } else if is_step || !piece.may_begin_chain(end) {
            piece.check_stop(end)?;
        }
        self.begun = Some(Begun { origin, at: to, by_step: is_step });
        Ok(())
    }

    /// Whether the piece may stop where it is.
    fn check_stop(&self, begun: Begun) -> Result<(), IllegalMove> {
        self.position.lift(begun.origin)?.check_stop(self.position.locate(begun.at)?)
    }

    /// Whether the piece has come to a dead end, or to the one cell where its move can end.
    fn has_arrived(&self) -> bool {
        let Some(begun) = self.begun else { return false };
        if begun.by_step {
            return true;
        }
        let Ok(piece) = self.position.lift(begun.origin) else { return false };
        // Every hop can be retraced, so a lone hop is the way back.
        let is_dead_end =
            self.position.locate(begun.at).is_ok_and(|at| piece.hops(at).count() == 1);
        self.check_stop(begun).is_ok() && (is_dead_end || piece.chain_ends().len() == 1)
    }

    /// Two cells that are far apart may have been meant as the ends of a whole move, and what is
    /// wrong with that move then says more.
    #[cold]
    fn explain(&self, refusal: IllegalMove) -> IllegalMove {
        match refusal {
            IllegalMove::NotAHop { from, to } if self.begun.is_none() => {
                self.position.check(Move::new(from, to)).err().unwrap_or(refusal)
            }
            _ => refusal,
        }
    }
}

impl Draft<Position> for MoveDraft {
    #[inline]
    fn position(&self) -> &Position {
        &self.position
    }

    #[inline]
    fn each_choice(&self, mut visit: impl FnMut(Choice<Cell>)) {
        if self.is_complete {
            return;
        }
        let mut has_leg = false;
        self.each_leg(|from, to| {
            has_leg = true;
            visit(Choice::Step { from, to });
        });
        if let Some(begun) = self.begun {
            if self.check_stop(begun).is_ok() {
                visit(Choice::STOP);
            }
        } else if !has_leg && !self.position.is_over() {
            visit(Choice::PASS);
        }
    }

    fn choose(&mut self, choice: Choice<Cell>) -> Result<Option<Move>, EntryError<IllegalMove>> {
        if self.is_complete {
            return Err(EntryError::Complete);
        }
        match (choice, self.begun) {
            (Choice::Step { from, to }, _) => {
                self.advance(from, to).map_err(|refusal| self.explain(refusal))?;
                if !self.has_arrived() {
                    return Ok(None);
                }
            }
            (Choice::STOP, Some(begun)) => self.check_stop(begun)?,
            (Choice::PASS, _) => self.position.check_pass()?,
            _ => return Err(EntryError::NotOpen),
        }
        self.is_complete = true;
        Ok(Some(self.stopped()))
    }

    fn pieces(&self) -> impl Iterator<Item = (Cell, Token)> {
        self.position.pieces().map(|(cell, seat)| match self.begun {
            Some(begun) if begun.origin == cell => (begun.at, token(seat)),
            _ => (cell, token(seat)),
        })
    }

    #[inline]
    fn moving(&self) -> Option<Cell> {
        if self.is_complete { None } else { self.begun.map(|begun| begun.at) }
    }
}
