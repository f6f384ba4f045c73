//! The board as text.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use rules_core::{Diagram, Ink, View};

use crate::{Cell, Move, Position, Side};

impl Diagram for Position {
    type Cell = Cell;

    fn move_cells(&self, mv: Move) -> Vec<Cell> {
        vec![mv.cell()]
    }

    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let position: Position = "XO./.X./..O".parse()?;
    /// let view = View::default().with_chosen(["a1".parse()?]);
    /// assert_eq!(position.diagram(&view), "\
    /// 3  X | O | .
    ///   ---+---+---
    /// 2  . | X | .
    ///   ---+---+---
    /// 1 [.]| . | O
    ///    a   b   c
    /// ");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn diagram(&self, view: &View<Cell>) -> String {
        let draw = |cell| match self.side_at(cell) {
            Some(Side::X) => view.cell(cell, Ink::Red, 'X'),
            Some(Side::O) => view.cell(cell, Ink::Blue, 'O'),
            None => view.cell(cell, Ink::Faint, '.'),
        };
        let rows = [0, 1, 2].map(|row| {
            let cells: Vec<String> =
                Cell::all().filter(|cell| cell.row() == row).map(draw).collect();
            format!("{} {}\n", 3 - row, cells.join("|").trim_end())
        });
        rows.join("  ---+---+---\n") + "   a   b   c\n"
    }
}
