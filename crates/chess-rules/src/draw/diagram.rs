//! The board as text.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use rules_core::{Diagram, Ink, View};

use super::layout::as_seen;
use crate::{Move, Position, Side, Square};

impl Diagram for Position {
    type Cell = Square;

    fn move_cells(&self, mv: Move) -> Vec<Square> {
        self.steps(mv).iter().take(1).flat_map(|step| [step.from, step.to]).collect()
    }

    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// let mv = start.parse_move("e4")?;
    /// let view = View::default().with_last_move(&start, mv);
    /// assert_eq!(start.play(mv)?.diagram(&view), "\
    /// 8  r  n  b  q  k  b  n  r
    /// 7  p  p  p  p  p  p  p  p
    /// 6  .  .  .  .  .  .  .  .
    /// 5  .  .  .  .  .  .  .  .
    /// 4  .  .  .  . (P) .  .  .
    /// 3  .  .  .  .  .  .  .  .
    /// 2  P  P  P  P (.) P  P  P
    /// 1  R  N  B  Q  K  B  N  R
    ///    a  b  c  d  e  f  g  h
    /// ");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn diagram(&self, view: &View<Square>) -> String {
        let draw = |square| match self.piece_at(square) {
            Some(piece) if piece.side == Side::White => {
                view.cell(square, Ink::Bold, piece.to_char())
            }
            Some(piece) => view.cell(square, Ink::Blue, piece.to_char()),
            None => view.cell(square, Ink::Faint, '.'),
        };
        let (files, ranks) = as_seen(view);
        let rows = ranks.map(|rank| {
            let cells = files.map(|file| draw(Square::at(file, rank))).concat();
            format!("{rank} {}\n", cells.trim_end())
        });
        let letters = files.map(|file| format!("  {file}"));
        format!("{} {}\n", rows.concat(), letters.concat())
    }
}
