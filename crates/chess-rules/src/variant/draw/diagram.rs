//! The board as text.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use rules_core::{Diagram, Ink, View};

use crate::variant::pocket::POCKET_ROLES;
use crate::variant::{Cell, Move, Position, Variant};
use crate::{Piece, Side, Square};

fn squares(cells: &[Cell]) -> Vec<Square> {
    cells.iter().filter_map(|cell| cell.square()).collect()
}

impl Position {
    fn pocket_line(&self, side: Side, view: &View<Cell>) -> String {
        let cells = POCKET_ROLES.map(|role| {
            let piece = Piece::new(side, role);
            let count = self.pocket(side).count(role);
            let ink = match (count, side) {
                (0, _) => Ink::Faint,
                (_, Side::White) => Ink::Bold,
                (_, Side::Black) => Ink::Blue,
            };
            view.cell(Cell::Pocket(piece), ink, format_args!("{}:{count}", piece.to_char()))
        });
        format!("  {}\n", cells.concat().trim_end())
    }
}

impl Diagram for Position {
    type Cell = Cell;

    fn move_cells(&self, mv: Move) -> Vec<Cell> {
        match mv.to_standard() {
            Some(mv) => self.base.move_cells(mv).into_iter().map(Cell::Square).collect(),
            None => vec![self.origin(mv), mv.to().into()],
        }
    }

    /// Crazyhouse has each pocket on a line at its owner's end of the board, and three-check has a
    /// last line for the checks.
    ///
    /// ```
    /// use chess_rules::variant::prelude::*;
    ///
    /// let position: Position = "4k3/8/8/8/8/8/8/4K3/PPNq w - - 0 1 crazyhouse".parse()?;
    /// let diagram = position.diagram(&View::default());
    /// assert!(diagram.starts_with("   p:0  n:0  b:0  r:0  q:1\n8 "));
    /// assert!(diagram.ends_with("h\n   P:2  N:1  B:0  R:0  Q:0\n"));
    /// # Ok::<(), chess_rules::ParsePositionError>(())
    /// ```
    fn diagram(&self, view: &View<Cell>) -> String {
        let mut board_view = View::default().with_chosen(squares(&view.chosen));
        board_view.last_move = squares(&view.last_move);
        board_view.color = view.color;
        board_view.flipped = view.flipped;
        let board = self.base.diagram(&board_view);
        match self.rules() {
            Variant::Crazyhouse => {
                let top = if view.flipped { Side::White } else { Side::Black };
                self.pocket_line(top, view) + &board + &self.pocket_line(top.opponent(), view)
            }
            Variant::ThreeCheck => format!("{board}{}\n", super::checks_caption(self)),
            _ => board,
        }
    }
}
