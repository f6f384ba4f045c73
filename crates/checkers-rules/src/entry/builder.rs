//! A draft in the game's own terms.

use alloc::vec::Vec;

use rules_core::GameState;
use rules_core::entry::Draft;

use super::MoveDraft;
use crate::{IllegalMove, Move, Position, Square, Squares, Step};

/// A move being entered on a board. It offers only steps that end in a legal move.
///
/// [`MoveEntry`](rules_core::entry::MoveEntry) does the same for any game, and also takes a drag over
/// several hops.
///
/// ```
/// use checkers_rules::MoveBuilder;
/// use checkers_rules::prelude::*;
///
/// let position: Position = "W:W20,32:B8,16".parse()?;
/// let mut builder = MoveBuilder::new(&position);
/// while let Some(&from) = builder.sources().first() {
///     builder.step(from, builder.targets(from)[0])?;
/// }
/// assert_eq!(builder.finish()?.to_string(), "20x11x4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MoveBuilder {
    draft: MoveDraft,
    steps: Vec<Step>,
}

impl MoveBuilder {
    /// A builder with no step entered.
    pub fn new(position: &Position) -> Self {
        Self { draft: MoveDraft::new(position), steps: Vec::new() }
    }

    /// The squares from which a piece can go now, in numerical order.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// // Only the piece that can jump may be picked up.
    /// let position: Position = "W:W20,32:B8,16".parse()?;
    /// assert_eq!(MoveBuilder::new(&position).sources(), ["20".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sources(&self) -> Vec<Square> {
        let mut sources = Squares(0);
        self.draft.each_leg(|from, _| sources.0 |= from.bit());
        sources.collect()
    }

    /// The squares on which the piece on `from` can land next, in numerical order.
    pub fn targets(&self, from: Square) -> Vec<Square> {
        let mut targets = Squares(0);
        self.draft.each_leg(|source, to| {
            if source == from {
                targets.0 |= to.bit();
            }
        });
        targets.collect()
    }

    /// Enters one step or hop, and returns it.
    ///
    /// # Errors
    ///
    /// The rule that it breaks. The builder is then as it was.
    pub fn step(&mut self, from: Square, to: Square) -> Result<Step, IllegalMove> {
        let step = Step { from, to, victim: self.draft.advance(from, to)?.victims().last() };
        self.steps.push(step);
        Ok(step)
    }

    /// Takes back the last step and returns it.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// let position: Position = "W:W20,32:B8,16".parse()?;
    /// let mut builder = MoveBuilder::new(&position);
    /// let hop = builder.step("20".parse()?, "11".parse()?)?;
    /// assert!(!builder.is_complete());
    /// assert_eq!(builder.undo(), Some(hop));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> Option<Step> {
        let last = self.steps.pop()?;
        let path: Vec<Square> =
            self.steps.iter().map(|step| step.from).chain([last.from]).collect();
        self.draft.begun = Move::from_path(&path).ok();
        self.draft.is_complete = false;
        Some(last)
    }

    /// The steps entered so far.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Whether the steps make a legal move. No more can then be entered.
    pub fn is_complete(&self) -> bool {
        self.draft.is_complete
    }

    /// The move that was entered.
    ///
    /// # Errors
    ///
    /// If no step was entered, or the jump must go on.
    pub fn finish(&self) -> Result<Move, IllegalMove> {
        let position = self.draft.position();
        let mv = self.draft.begun.ok_or_else(|| position.refusal(IllegalMove::NotBegun))?;
        position.check(mv)?;
        Ok(mv)
    }
}
