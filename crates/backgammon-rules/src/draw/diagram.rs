//! The board as text.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use rules_core::{Diagram, Ink, View};

use super::layout::{Half, STACK};
use crate::{Cell, Move, Position, Side};

const EDGE: &str = "+------------------+---+------------------+---+";

impl Position {
    fn cube_line(&self) -> String {
        if self.crawford_game {
            return "Crawford game".into();
        }
        if !self.rules.has_cube() {
            return "no cube".into();
        }
        let value = self.cube().value();
        match self.cube().owner() {
            Some(owner) => format!("cube {value}, owned by {owner}"),
            None => format!("cube {value}, centred"),
        }
    }

    /// Three characters: the checker at `height` in a stack, with any highlight on its top.
    fn draw(&self, view: &View<Cell>, cell: Cell, height: u8) -> String {
        let (side, count) = self.stack(cell).unwrap_or((Side::X, 0));
        let ink = if side == Side::X { Ink::Red } else { Ink::Blue };
        if count == 0 && height == 0 {
            let is_point = Side::ALL.iter().all(|&side| cell.point(side).is_some());
            return view.cell(cell, Ink::Faint, if is_point { '.' } else { ' ' });
        }
        if height >= count {
            return "   ".into();
        }
        let is_tall = count > STACK;
        if is_tall && height + 1 == STACK {
            return view.paint(ink, format_args!("{count:>2} "));
        }
        // A tall stack's number has no room for brackets, so they go on the checker next to it.
        let top_checker = if is_tall { STACK - 2 } else { count - 1 };
        if height == top_checker {
            view.cell(cell, ink, side)
        } else {
            view.paint(ink, format_args!(" {side} "))
        }
    }

    fn row(&self, view: &View<Cell>, half: &Half, height: u8) -> String {
        let points = half.points().map(|cell| self.draw(view, cell, height));
        let [bar, tray] = [half.bar(), half.tray()].map(|cell| self.draw(view, cell, height));
        format!("|{}|{bar}|{}|{tray}|", points[..6].concat(), points[6..].concat())
    }

    fn numbers(&self, half: &Half) -> String {
        let labels = half.points().map(|cell| format!("{:>2} ", self.label(cell)));
        format!(" {}     {}", labels[..6].concat(), labels[6..].concat())
    }
}

impl Diagram for Position {
    type Cell = Cell;

    fn move_cells(&self, mv: Move) -> Vec<Cell> {
        let mut cells = Vec::new();
        for point in self.steps(mv).into_iter().flat_map(|step| [step.from, step.to]) {
            let cell = Cell::new(self.on_roll, point);
            if !cells.contains(&cell) {
                cells.push(cell);
            }
        }
        cells
    }

    /// The points are numbered for the side on roll.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10".parse()?;
    /// assert_eq!(position.diagram(&View::default()), " \
    /// 13 14 15 16 17 18      19 20 21 22 23 24
    /// +------------------+---+------------------+---+
    /// | X  .  .  .  O  . |   | O  .  .  .  .  X |   |  O: 167 pips, score 0
    /// | X           O    |   | O              X |   |
    /// | X           O    |   | O                |   |
    /// | X                |   | O                |   |
    /// | X                |   | O                |   |  cube 1, centred
    /// |                  |bar|                  |off|
    /// | O                |   | X                |   |  X to play 31
    /// | O                |   | X                |   |
    /// | O           X    |   | X                |   |
    /// | O           X    |   | X              O |   |
    /// | O  .  .  .  X  . |   | X  .  .  .  .  O |   |  X: 167 pips, score 0
    /// +------------------+---+------------------+---+
    ///  12 11 10  9  8  7       6  5  4  3  2  1
    /// ");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn diagram(&self, view: &View<Cell>) -> String {
        let [top, bottom] = Half::both(view.flipped);
        let rows = |half: &Half, inner_note: String| {
            let mut rows: Vec<String> =
                (0..STACK).map(|height| self.row(view, half, height)).collect();
            rows[0] += &format!("  {}", self.standing(half.home));
            rows[usize::from(STACK) - 1] += &format!("  {inner_note}");
            rows
        };
        let mut lines = alloc::vec![self.numbers(&top), EDGE.into()];
        lines.extend(rows(&top, self.cube_line()));
        lines.push(format!("|{0:18}|bar|{0:18}|off|", ""));
        lines.extend(rows(&bottom, self.status()).into_iter().rev());
        lines.extend([EDGE.into(), self.numbers(&bottom)]);
        lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}
