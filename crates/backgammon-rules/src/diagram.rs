//! The board as text.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rules_core::{Diagram, GameState, Ink, View};

use crate::{Cell, Move, Phase, Point, Position, Side};

/// How many checkers of a stack are drawn. A taller one shows its size in place of the last.
pub(crate) const STACK: u8 = 5;

const EDGE: &str = "+------------------+---+------------------+---+";

/// One row of twelve points, with the bar in its middle and a tray at its end.
pub(crate) struct Half {
    /// The side whose home board is in this row.
    pub(crate) home: Side,
}

impl Half {
    /// The top and the bottom half. X is at the bottom unless the view is flipped.
    pub(crate) fn both(view: &View<Cell>) -> [Self; 2] {
        let bottom = if view.flipped { Side::O } else { Side::X };
        [Self { home: bottom.opponent() }, Self { home: bottom }]
    }

    /// The points from left to right.
    pub(crate) fn points(&self) -> [Cell; 12] {
        core::array::from_fn(|column| Cell::new(self.home, Point(12 - column as u8)))
    }

    /// The bar of the side that enters in this half.
    pub(crate) fn bar(&self) -> Cell {
        Cell::new(self.home.opponent(), Point::BAR)
    }

    pub(crate) fn tray(&self) -> Cell {
        Cell::new(self.home, Point::OFF)
    }
}

impl Position {
    /// Whose checkers are in `cell`, and how many.
    pub(crate) fn stack(&self, cell: Cell) -> Option<(Side, u8)> {
        Side::ALL.into_iter().find_map(|side| {
            let count = self.board_of(side).checkers(cell.point(side)?);
            (count > 0).then_some((side, count))
        })
    }

    /// A point's number for the side on roll, which is how that side writes its play.
    pub(crate) fn label(&self, cell: Cell) -> String {
        cell.point(self.on_roll).map(|point| point.to_string()).unwrap_or_default()
    }

    /// A side's pip count and score.
    pub(crate) fn standing(&self, side: Side) -> String {
        let (pips, score) = (self.pip_count(side), self.score(side));
        match self.rules.match_length() {
            Some(length) => format!("{side}: {pips} pips, score {score} of {length}"),
            None => format!("{side}: {pips} pips, score {score}"),
        }
    }

    /// What the position is waiting for, or how it ended.
    pub(crate) fn status(&self) -> String {
        let side = self.side_to_move();
        match (self.phase, self.outcome()) {
            (_, Some(outcome)) => {
                let winner = outcome.winner().and_then(Side::from_player).unwrap_or(side);
                format!("{winner} wins {} ({})", outcome.points(), outcome.reason())
            }
            (Phase::Opening, _) => "opening roll".into(),
            (Phase::MayReroll(roll), _) => format!("{side} to play {roll} or reroll"),
            (Phase::Playing(roll), _) => format!("{side} to play {roll}"),
            (Phase::MayDouble, _) => format!("{side} to roll or double"),
            (Phase::Offered(offer), _) => {
                format!("{side} to answer a {offer} to {}", 2 * self.cube().value())
            }
            _ => format!("{side} to roll"),
        }
    }

    fn cube_line(&self) -> String {
        match (self.cube().value(), self.cube().owner()) {
            _ if self.crawford_game => "Crawford game".into(),
            _ if !self.rules.has_cube() => "no cube".into(),
            (value, Some(owner)) => format!("cube {value}, owned by {owner}"),
            (value, None) => format!("cube {value}, centred"),
        }
    }

    /// Three characters: the checker at `height` in a stack, with any highlight on its top.
    fn draw(&self, view: &View<Cell>, cell: Cell, height: u8) -> String {
        let (side, count) = self.stack(cell).unwrap_or((Side::X, 0));
        let ink = if side == Side::X { Ink::Red } else { Ink::Blue };
        let is_top = height + 1 == count.clamp(1, STACK);
        let is_point = Side::ALL.iter().all(|&side| cell.point(side).is_some());
        match count {
            0 if is_top => view.cell(cell, Ink::Faint, if is_point { '.' } else { ' ' }),
            _ if height >= count => "   ".into(),
            ..=STACK if is_top => view.cell(cell, ink, side),
            _ if height + 1 == STACK => view.paint(ink, format_args!("{count:>2} ")),
            // The number has no room for brackets, so they go on the checker next to it.
            _ if count > STACK && height + 2 == STACK => view.cell(cell, ink, side),
            _ => view.paint(ink, format_args!(" {side} ")),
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
        let [top, bottom] = Half::both(view);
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
