//! The legs of a move, in the game's own terms.

use alloc::vec::Vec;

use crate::generate::Traveller;
use crate::geometry::slot_at;
use crate::set::Slot;
use crate::{Cell, Move, Position};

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

impl Position {
    /// The cells of a shortest route of a legal move, from its start to its end. It is empty for a
    /// pass or an illegal move.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// let mut position = Position::new(Rules::new(Variant::Star2x10));
    /// for text in ["d1-e6", "n1-m5"] {
    ///     position = position.play(position.parse_move(text)?)?;
    /// }
    /// let route = position.route(position.parse_move("b1-f6")?);
    /// assert_eq!(route, ["b1".parse()?, "d1".parse()?, "f6".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
