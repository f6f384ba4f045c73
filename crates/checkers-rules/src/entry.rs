//! Entering a move one hop at a time.

use alloc::vec::Vec;

use rules_core::GameState;

use crate::{IllegalMove, Move, MoveList, Position, Square, Squares, Step};

/// A move being entered on a board. It offers only steps that end in a legal move.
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
    position: Position,
    moves: MoveList,
    steps: Vec<Step>,
}

impl MoveBuilder {
    /// A builder with no step entered.
    pub fn new(position: &Position) -> Self {
        Self { position: *position, moves: position.legal_moves(), steps: Vec::new() }
    }

    fn candidates(&self) -> impl Iterator<Item = Move> {
        let continues_steps =
            |mv: &Move| mv.steps().take(self.steps.len()).eq(self.steps.iter().copied());
        self.moves.iter().copied().filter(continues_steps)
    }

    fn next_steps(&self) -> impl Iterator<Item = Step> {
        self.candidates().filter_map(|mv| mv.steps().nth(self.steps.len()))
    }

    /// The squares from which a piece can go now, in numerical order.
    pub fn sources(&self) -> Vec<Square> {
        self.next_steps().map(|step| step.from).collect::<Squares>().collect()
    }

    /// The squares on which the piece on `from` can land next, in numerical order.
    pub fn targets(&self, from: Square) -> Vec<Square> {
        let own = self.next_steps().filter(|step| step.from == from);
        own.map(|step| step.to).collect::<Squares>().collect()
    }

    /// Enters one step or hop, and returns it.
    ///
    /// # Errors
    ///
    /// The rule that it breaks. The builder is then as it was.
    pub fn step(&mut self, from: Square, to: Square) -> Result<Step, IllegalMove> {
        let step = self.next_steps().find(|step| (step.from, step.to) == (from, to));
        let step = step.ok_or_else(|| self.refusal(from, to))?;
        self.steps.push(step);
        Ok(step)
    }

    fn refusal(&self, from: Square, to: Square) -> IllegalMove {
        if let Some(last) = self.steps.last() {
            if self.is_complete() {
                return IllegalMove::Complete(last.to);
            }
            if last.to != from {
                return IllegalMove::OtherPiece(last.to);
            }
        }
        let path: Vec<Square> = self.steps.iter().map(|step| step.from).chain([from, to]).collect();
        let checked = match Move::from_path(&path) {
            Ok(mv) => self.position.check_start(mv),
            Err(_) => self.position.check_source(path[0]),
        };
        checked.err().unwrap_or(IllegalMove::NoRoute { from, to })
    }

    /// Takes back the last step and returns it.
    pub fn undo(&mut self) -> Option<Step> {
        self.steps.pop()
    }

    /// The steps entered so far.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Whether the steps make a legal move. No more can then be entered.
    pub fn is_complete(&self) -> bool {
        self.finish().is_ok()
    }

    /// The move that was entered.
    ///
    /// # Errors
    ///
    /// If no step was entered, or the jump must go on.
    pub fn finish(&self) -> Result<Move, IllegalMove> {
        if self.steps.is_empty() {
            return Err(self.position.refusal(IllegalMove::NotBegun));
        }
        match self.next_steps().next() {
            Some(step) => Err(IllegalMove::Unfinished { at: step.from, next: step.to }),
            None => self.candidates().next().ok_or(IllegalMove::NotBegun),
        }
    }
}

/// Entering a move.
impl Position {
    /// The legal moves of the piece on `square`.
    pub fn moves_from(&self, square: Square) -> MoveList {
        self.legal_moves().iter().copied().filter(|mv| mv.from() == square).collect()
    }

    /// The legs of a move, in order, with their victims.
    pub fn steps(&self, mv: Move) -> Vec<Step> {
        mv.steps().collect()
    }
}
