//! The board as text.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use rules_core::{Diagram, Ink, View};

use crate::cell::row_letter;
use crate::{Cell, Move, Position};

const INKS: [Ink; 6] = [Ink::Red, Ink::Blue, Ink::Green, Ink::Yellow, Ink::Magenta, Ink::Cyan];

impl Diagram for Position {
    type Cell = Cell;

    fn move_cells(&self, mv: Move) -> Vec<Cell> {
        self.route(mv)
    }

    /// Pieces show their seat. Each row of the star ends with the name of its last hole.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// let start = Position::new(Variant::Square8.into());
    /// let mv = start.parse_move("b2:d2")?;
    /// assert_eq!(start.play(mv)?.diagram(&View::default().with_last_move(&start, mv)), concat!(
    ///     "   1  2  3  4  5  6  7  8\n",
    ///     "a  1  1  1  1  .  .  .  .\n",
    ///     "b  1 (.) 1  .  .  .  .  .\n",
    ///     "c  1  1  .  .  .  .  .  .\n",
    ///     "d  1 (1) .  .  .  .  .  .\n",
    ///     "e  .  .  .  .  .  .  .  2\n",
    ///     "f  .  .  .  .  .  .  2  2\n",
    ///     "g  .  .  .  .  .  2  2  2\n",
    ///     "h  .  .  .  .  2  2  2  2\n",
    /// ));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn diagram(&self, view: &View<Cell>) -> String {
        let board = self.board();
        let draw = |cell| match self.seat_at(cell) {
            Some(seat) => view.cell(cell, INKS[seat.index()], seat.number()),
            None => view.cell(cell, Ink::Faint, '.'),
        };
        let mut text = String::new();
        if !board.is_star() {
            let numbers: String = (1..=board.rows()).map(|place| format!("{place:>3}")).collect();
            text += &format!(" {numbers}\n");
        }
        for row in 0..board.rows() {
            let letter = row_letter(row);
            let len = board.row_len(row);
            let cells: Vec<String> = board.row(row).map(draw).collect();
            text += &if board.is_star() {
                let indent = "  ".repeat(usize::from(13 - len));
                let last = view.paint(Ink::Faint, format_args!("{letter}{len}"));
                format!("{letter} {indent}{} {last}\n", cells.join(" "))
            } else {
                format!("{letter} {}\n", cells.concat().trim_end())
            };
        }
        text
    }
}
