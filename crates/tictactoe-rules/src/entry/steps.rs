//! The moves of a cell, and what happens in a move, in the game's own terms.

use arrayvec::ArrayVec;
use rules_core::GameState;

use crate::{Cell, Move, MoveList, Position, Side};

/// One thing that happens in a move.
///
/// ```
/// use tictactoe_rules::Step;
/// use tictactoe_rules::prelude::*;
///
/// let cell = "b2".parse()?;
/// let steps = Position::default().steps(Move::new(cell));
/// assert_eq!(steps[..], [Step::Mark { cell, side: Side::X }]);
/// # Ok::<(), tictactoe_rules::ParseCellError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// A side marks a cell.
    Mark {
        /// The cell.
        cell: Cell,
        /// Who marks it.
        side: Side,
    },
    /// The mark completes the [winning line](Position::winning_line).
    Line([Cell; 3]),
}

/// The [`Step`]s of one move in order, used as a slice. It never allocates.
///
/// ```
/// use tictactoe_rules::prelude::*;
///
/// let steps = Position::default().steps("b2".parse()?);
/// assert_eq!(steps.into_iter().count(), 1);
/// # Ok::<(), tictactoe_rules::ParseCellError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Steps(ArrayVec<Step, 2>);

rules_core::support::inline_list!(Steps, [Step; 2], IntoSteps);

impl Position {
    /// The legal move, if there is one, that marks `cell`.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let position: Position = ".../.X./...".parse()?;
    /// assert_eq!(position.moves_from("a1".parse()?)[..], ["a1".parse()?]);
    /// assert!(position.moves_from("b2".parse()?).is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves_from(&self, cell: Cell) -> MoveList {
        let mut moves = self.legal_moves();
        moves.0.retain(|mv| mv.cell() == cell);
        moves
    }

    /// What happens in a legal move, in order. An illegal move has no steps.
    ///
    /// ```
    /// use tictactoe_rules::Step;
    /// use tictactoe_rules::prelude::*;
    ///
    /// let position: Position = "XX./OO./...".parse()?;
    /// let top_row = ["a3".parse()?, "b3".parse()?, "c3".parse()?];
    /// assert_eq!(position.steps("c3".parse()?).last(), Some(&Step::Line(top_row)));
    /// assert!(position.steps("a3".parse()?).is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steps(&self, mv: Move) -> Steps {
        let mut steps = Steps::default();
        if let Ok(next) = self.play(mv) {
            steps.0.push(Step::Mark { cell: mv.cell(), side: self.side_to_move() });
            steps.0.extend(next.winning_line().map(Step::Line));
        }
        steps
    }
}
