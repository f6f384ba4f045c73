//! A draft in the game's own terms.

use alloc::vec::Vec;

use arrayvec::ArrayVec;
use rules_core::entry::{Choice, Draft};

use super::MoveDraft;
use crate::generate::lookup;
use crate::{Board, Cell, IllegalMove, Move, Point, Position, Step};

/// A turn that a player enters die by die, as on a real board.
///
/// It offers and accepts only steps that can end in a legal play, so it never leads into a dead
/// end. In a position with no dice to play it offers nothing.
///
/// [`MoveEntry`](rules_core::entry::MoveEntry) does the same for any game, and for the cube too.
///
/// ```
/// use backgammon_rules::prelude::*;
///
/// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10".parse()?;
/// let eight = "8".parse()?;
/// let six = "6".parse()?;
/// let five = "5".parse()?;
///
/// let mut turn = MoveBuilder::new(&position);
/// assert!(turn.targets(eight).contains(&five));
/// turn.step(eight, five)?;
/// assert_eq!(turn.dice_left(), [1]);
/// turn.step(six, five)?;
/// assert_eq!(turn.finish()?.to_string(), "8/5 6/5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MoveBuilder {
    draft: MoveDraft,
    steps: ArrayVec<Step, 4>,
}

/// The places whose bits are set, from the back.
fn points(set: u32) -> Vec<Point> {
    let mut points = Vec::with_capacity(set.count_ones() as usize);
    let mut rest = set;
    while let Some(number) = rest.checked_ilog2() {
        points.push(Point(number as u8));
        rest ^= 1 << number;
    }
    points
}

impl MoveBuilder {
    /// A turn in `position` with no step made yet.
    pub fn new(position: &Position) -> Self {
        Self { draft: MoveDraft::new(position), steps: ArrayVec::new() }
    }

    /// The steps made so far, one for each die.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The board after the steps made so far, seen by the mover.
    pub fn board(&self) -> Board {
        self.draft.board
    }

    /// The numbers not yet used, the higher first, including any that cannot be played.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:42:0:0:0:0:10".parse()?;
    /// let mut builder = MoveBuilder::new(&position);
    /// builder.step("8".parse()?, "4".parse()?)?;
    /// assert_eq!(builder.dice_left(), [2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn dice_left(&self) -> Vec<u8> {
        self.draft.open.dice_left().collect()
    }

    /// The places from which a checker can move now, from the back.
    pub fn sources(&self) -> Vec<Point> {
        points(self.draft.open.steps().fold(0, |set, step| set | (1 << step.from.0)))
    }

    /// Where one die can take a checker from `from` now, the nearest first.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// // The 5 from the back is blocked.
    /// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:65:0:0:0:0:10".parse()?;
    /// assert_eq!(MoveBuilder::new(&position).targets("24".parse()?), ["18".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn targets(&self, from: Point) -> Vec<Point> {
        let steps = self.draft.open.steps().filter(|step| step.from == from);
        points(steps.fold(0, |set, step| set | (1 << step.to.0)))
    }

    /// Moves a checker, and returns the step with the victim that it lands on.
    ///
    /// It may go by several dice at once, if it makes no difference which way it goes.
    /// [`steps`](Self::steps) then has one step for each die, and each is taken back on its own.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:65:0:0:0:0:10".parse()?;
    /// let mut builder = MoveBuilder::new(&position);
    /// builder.step("24".parse()?, "13".parse()?)?;
    /// assert_eq!(builder.steps().len(), 2);
    /// assert_eq!(position.move_text(builder.finish()?), "24/13");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The rule that the step breaks, or that every play starting with it would. Nothing changes.
    pub fn step(&mut self, from: Point, to: Point) -> Result<Step, IllegalMove> {
        let roll = self.draft.position.expect_roll()?;
        if self.advance(from, to).is_none() && self.drag(from, to).is_none() {
            return Err(self.draft.refusal(roll, from, to));
        }
        Ok(Step { from, to, hits: self.steps.last().is_some_and(|last| last.hits) })
    }

    fn advance(&mut self, from: Point, to: Point) -> Option<()> {
        let step = self.draft.advance(from, to)?;
        self.steps.push(step);
        Some(())
    }

    fn drag(&mut self, from: Point, to: Point) -> Option<()> {
        let side = self.draft.position.on_roll;
        for choice in self.draft.route(Cell::new(side, from), Cell::new(side, to)).ok()? {
            if let Choice::Step { from, to } = choice {
                self.advance(from.point(side)?, to.point(side)?)?;
            }
        }
        Some(())
    }

    /// Takes back the last step and returns it.
    pub fn undo(&mut self) -> Option<Step> {
        let last = self.steps.pop()?;
        self.draft = MoveDraft::new(&self.draft.position);
        for step in &self.steps {
            self.draft.advance(step.from, step.to);
        }
        Some(last)
    }

    /// Whether the steps make a whole play. That is so from the start if nothing can be played.
    pub fn is_complete(&self) -> bool {
        self.draft.position.roll().is_some() && self.draft.open.is_empty()
    }

    /// The move that the steps make, which is [`Move::Pass`] if nothing can be played.
    ///
    /// # Errors
    ///
    /// If the play is not complete, or the position has no dice to play.
    pub fn finish(&self) -> Result<Move, IllegalMove> {
        let position = &self.draft.position;
        let roll = position.expect_roll()?;
        if self.is_complete() {
            Ok(self.draft.play.into_move())
        } else if self.steps.is_empty() {
            Err(IllegalMove::MustPlay(roll))
        } else if roll.is_double() {
            let playable = lookup::playable(&position.board, roll);
            Err(IllegalMove::MoreDice { played: self.steps.len() as u8, playable })
        } else {
            Err(IllegalMove::BothDice)
        }
    }
}
