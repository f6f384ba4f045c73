//! A draft in the game's own terms.

use alloc::vec::Vec;

use rules_core::GameState;
use rules_core::entry::Draft;

use super::draft::Begun;
use super::{MoveDraft, Step};
use crate::{Cell, IllegalMove, Move, Position};

/// A move being entered leg by leg, as in a board UI.
///
/// A chain may cross its own path, and may land on cells where it cannot stop. The builder offers
/// and accepts only legs after which the move can still be completed.
///
/// [`MoveEntry`](rules_core::entry::MoveEntry) does the same for any game, and also takes a drag over
/// several hops.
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
    draft: MoveDraft,
    steps: Vec<Step>,
}

fn in_reading_order(mut cells: Vec<Cell>) -> Vec<Cell> {
    cells.sort_unstable();
    cells.dedup();
    cells
}

impl MoveBuilder {
    /// Starts a move in `position`.
    pub fn new(position: &Position) -> Self {
        Self { draft: MoveDraft::new(position), steps: Vec::new() }
    }

    /// The cells that the next leg can start from, in reading order: every piece that can move, or
    /// the moving piece while it can hop on.
    pub fn sources(&self) -> Vec<Cell> {
        let mut sources = Vec::new();
        self.draft.each_leg(|from, _| sources.push(from));
        in_reading_order(sources)
    }

    /// Where the next leg from `from` can land, in reading order.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// let start = Position::new(Rules::new(Variant::Star3));
    /// let targets = MoveBuilder::new(&start).targets("d1".parse()?);
    /// assert_eq!(targets, ["e5".parse()?, "e6".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn targets(&self, from: Cell) -> Vec<Cell> {
        let mut targets = Vec::new();
        self.draft.each_leg(|source, to| {
            if source == from {
                targets.push(to);
            }
        });
        in_reading_order(targets)
    }

    /// Adds a step or one hop, and returns it.
    ///
    /// # Errors
    ///
    /// The rule that the leg breaks. The builder is then unchanged.
    pub fn step(&mut self, from: Cell, to: Cell) -> Result<Step, IllegalMove> {
        let step = self.draft.advance(from, to)?;
        self.steps.push(step);
        Ok(step)
    }

    /// Takes back the last leg and returns it.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// let mut builder = MoveBuilder::new(&Position::new(Rules::new(Variant::Star3)));
    /// let hop = builder.step("c1".parse()?, "e5".parse()?)?;
    /// assert_eq!(builder.undo(), Some(hop));
    /// assert!(builder.steps().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> Option<Step> {
        let last = self.steps.pop()?;
        // A leg that had another after it was a hop.
        let begun = |first: &Step| Begun { origin: first.from, at: last.from, by_step: false };
        self.draft.begun = self.steps.first().map(begun);
        Some(last)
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
        let mv = self.draft.stopped();
        self.draft.position().check(mv)?;
        Ok(mv)
    }
}
