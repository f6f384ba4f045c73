//! What a board UI needs: the moves of a piece, the legs of a move, and entering one hop at a time.

use alloc::vec::Vec;

use rules_core::GameState;

use crate::generate::Traveller;
use crate::geometry::slot_at;
use crate::set::Slot;
use crate::{Cell, IllegalMove, Move, MoveList, Position};

/// One leg of a move: its single step, or one hop of its chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// Where the leg starts.
    pub from: Cell,
    /// Where it lands.
    pub to: Cell,
    /// The piece that a hop passes over, which stays on the board. `None` for a plain step.
    pub over: Option<Cell>,
}

/// A move being entered leg by leg, as in a board UI.
///
/// A chain may cross its own path, and may land on cells where it cannot stop. The builder offers
/// and accepts only legs after which the move can still be completed.
///
/// ```
/// use halma_rules::prelude::*;
///
/// let start = Position::default();
/// let (from, to) = ("d1".parse()?, "f4".parse()?);
/// let mut builder = MoveBuilder::new(&start);
/// assert!(builder.sources().contains(&from) && builder.targets(from).contains(&to));
///
/// builder.step(from, to)?;
/// assert!(builder.is_complete());
/// assert_eq!(start.move_text(builder.finish()?), "d1:f4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveBuilder {
    position: Position,
    steps: Vec<Step>,
}

impl MoveBuilder {
    /// Starts a move in `position`.
    pub fn new(position: &Position) -> Self {
        Self { position: *position, steps: Vec::new() }
    }

    /// The cells that the next leg can start from, in reading order: every piece that can move, or
    /// the moving piece while it can hop on.
    pub fn sources(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = match self.steps.last() {
            Some(last) => [last.to].into(),
            None => self.position.pieces_of(self.position.seat_to_move()).collect(),
        };
        cells.retain(|&cell| !self.targets(cell).is_empty());
        cells
    }

    /// Where the next leg from `from` can land, in reading order.
    pub fn targets(&self, from: Cell) -> Vec<Cell> {
        let geometry = self.position.geometry();
        let Ok(piece) = self.position.lift(self.origin(from)) else { return Vec::new() };
        let Some(slot) = geometry.slot(from) else { return Vec::new() };
        let near = geometry.neighbors(slot).chain(piece.hops(slot)).map(|to| geometry.cell(to));
        let mut cells: Vec<Cell> = near.filter(|&to| self.leg(from, to).is_ok()).collect();
        cells.sort_unstable();
        cells
    }

    /// Adds a step or one hop, and returns it.
    ///
    /// # Errors
    ///
    /// The rule that the leg breaks. The builder is then unchanged.
    pub fn step(&mut self, from: Cell, to: Cell) -> Result<Step, IllegalMove> {
        let step = self.leg(from, to)?;
        self.steps.push(step);
        Ok(step)
    }

    /// Takes back the last leg and returns it.
    pub fn undo(&mut self) -> Option<Step> {
        self.steps.pop()
    }

    /// The legs entered so far.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Whether the move may stop here. A chain that may stop can often also go on.
    pub fn is_complete(&self) -> bool {
        self.finish().is_ok()
    }

    /// The move entered, which is a pass if there are no legs.
    ///
    /// # Errors
    ///
    /// Why the move may not stop here.
    pub fn finish(&self) -> Result<Move, IllegalMove> {
        let mv = match (self.steps.first(), self.steps.last()) {
            (Some(first), Some(last)) => Move::new(first.from, last.to),
            _ => Move::PASS,
        };
        self.position.check(mv)?;
        Ok(mv)
    }

    fn origin(&self, from: Cell) -> Cell {
        self.steps.first().map_or(from, |first| first.from)
    }

    fn leg(&self, from: Cell, to: Cell) -> Result<Step, IllegalMove> {
        let origin = self.origin(from);
        let last = self.steps.last();
        if let Some(last) = last
            && last.to != from
        {
            return Err(IllegalMove::OtherPiece { cell: last.to });
        }
        let piece = self.position.lift(origin)?;
        let (start, end) = (self.position.locate(from)?, self.position.landing(origin, to)?);
        let is_step = piece.is_step(start, end);
        if !is_step && !piece.hops(start).any(|slot| slot == end) {
            return Err(IllegalMove::NotAHop { from, to });
        }
        if let Some(last) = last {
            let after_step = last.over.is_none();
            if after_step && is_step {
                return Err(IllegalMove::SecondStep { from, to });
            }
            if after_step || is_step {
                return Err(IllegalMove::StepAndHop { from: origin, to });
            }
        } else if is_step || piece.chain_ends().is_empty() {
            // Hops can be retraced, so a chain that has any legal end never loses it.
            piece.check_stop(end)?;
        }
        Ok(piece.leg(start, end))
    }
}

impl Position {
    /// The legal moves of the piece on `cell`. There are none if it is not the mover's.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// let moves = Position::default().moves_from("e5".parse()?);
    /// let destinations: Vec<Cell> = moves.iter().filter_map(|mv| mv.to()).collect();
    /// assert_eq!(destinations, ["e4".parse()?, "f4".parse()?, "f5".parse()?]);
    /// # Ok::<(), halma_rules::ParseCellError>(())
    /// ```
    pub fn moves_from(&self, cell: Cell) -> MoveList {
        let mut moves = MoveList::default();
        if let Ok(piece) = self.lift(cell) {
            for to in piece.step_ends().chain(piece.chain_ends().slots()) {
                moves.push(Move::new(cell, self.geometry().cell(to)));
            }
            moves.sort_unstable();
        }
        moves
    }

    /// The cells of a shortest route of a legal move, from its start to its end. It is empty for a
    /// pass or an illegal move.
    pub fn route(&self, mv: Move) -> Vec<Cell> {
        let slots = self.trace(mv).map(|(_, route)| route).unwrap_or_default();
        slots.into_iter().map(|slot| self.geometry().cell(slot)).collect()
    }

    /// The legs of the move's [`route`](Self::route), with the pieces that it hops over.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// let steps = start.steps("d1-f4".parse()?);
    /// assert_eq!(steps.len(), 1);
    /// assert_eq!(steps[0].over, Some("e5".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steps(&self, mv: Move) -> Vec<Step> {
        let Some((piece, route)) = self.trace(mv) else { return Vec::new() };
        route.windows(2).map(|leg| piece.leg(leg[0], leg[1])).collect()
    }

    fn trace(&self, mv: Move) -> Option<(Traveller, Vec<Slot>)> {
        let (from, to) = mv.ends()?;
        let (piece, end) = self.check_ends(from, to).ok()?;
        let route = piece.route(end);
        Some((piece, route))
    }
}

impl Traveller {
    fn leg(&self, from: Slot, to: Slot) -> Step {
        let [start, end] = [from, to].map(|slot| self.geometry.axes[usize::from(slot)]);
        let middle = ((start.0 + end.0) / 2, (start.1 + end.1) / 2);
        let cell = |slot| self.geometry.cell(slot);
        let over = if self.is_step(from, to) {
            None
        } else {
            Some(cell(slot_at(self.rules.board(), middle)))
        };
        Step { from: cell(from), to: cell(to), over }
    }
}
