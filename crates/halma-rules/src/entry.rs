//! Entering a move one hop at a time.

use alloc::vec::Vec;

use rules_core::GameState;

use crate::{Cell, IllegalMove, Move, Position, Step};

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
        let (Ok(piece), Some(slot)) = (self.position.lift(self.origin(from)), geometry.slot(from))
        else {
            return Vec::new();
        };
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
        self.leg(from, to).inspect(|&step| self.steps.push(step))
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
        let ends = self.steps.first().zip(self.steps.last());
        let mv = ends.map_or(Move::PASS, |(first, last)| Move::new(first.from, last.to));
        self.position.check(mv).map(|()| mv)
    }

    fn origin(&self, from: Cell) -> Cell {
        self.steps.first().map_or(from, |first| first.from)
    }

    fn leg(&self, from: Cell, to: Cell) -> Result<Step, IllegalMove> {
        let (origin, last) = (self.origin(from), self.steps.last());
        if let Some(last) = last.filter(|last| last.to != from) {
            return Err(IllegalMove::OtherPiece { cell: last.to });
        }
        let piece = self.position.lift(origin)?;
        let (start, end) = (self.position.locate(from)?, self.position.landing(origin, to)?);
        let is_step = piece.is_step(start, end);
        if !is_step && !piece.hops(start).any(|slot| slot == end) {
            return Err(IllegalMove::NotAHop { from, to });
        }
        match (last.map(|last| last.over.is_none()), is_step) {
            (Some(true), true) => return Err(IllegalMove::SecondStep { from, to }),
            (Some(true), false) | (Some(false), true) => {
                return Err(IllegalMove::StepAndHop { from: origin, to });
            }
            // Hops can be retraced, so a chain that has any legal end never loses it.
            (None, _) if is_step || piece.chain_ends().is_empty() => piece.check_stop(end)?,
            _ => {}
        }
        Ok(piece.leg(start, end))
    }
}
