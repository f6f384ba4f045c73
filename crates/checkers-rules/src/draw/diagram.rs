//! The board as text.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use rules_core::{Diagram, Ink, View};

use super::layout::shown;
use crate::{Move, Piece, Position, Role, Side, Square};

const fn letter(piece: Piece) -> char {
    match (piece.side, piece.role) {
        (Side::Black, Role::Man) => 'b',
        (Side::Black, Role::King) => 'B',
        (Side::White, Role::Man) => 'w',
        (Side::White, Role::King) => 'W',
    }
}

impl Diagram for Position {
    type Cell = Square;

    fn move_cells(&self, mv: Move) -> Vec<Square> {
        mv.path().collect()
    }

    /// Men are `b` and `w`, and kings are capitals. The squares' numbers stand beside the board.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// let position: Position = "B:W6:BK1".parse()?;
    /// let text = position.diagram(&View::default().with_chosen(["1".parse()?]));
    /// assert!(text.starts_with("\
    /// 8    [B]    .     .     .  |     1     2     3     4
    /// 7  .     w     .     .     |  5     6     7     8
    /// "));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn diagram(&self, view: &View<Square>) -> String {
        let piece = |square| match self.piece_at(square) {
            Some(piece) if piece.side == Side::Black => view.cell(square, Ink::Red, letter(piece)),
            Some(piece) => view.cell(square, Ink::Bold, letter(piece)),
            None => view.cell(square, Ink::Faint, '.'),
        };
        let mut text = String::new();
        for row in 0..8 {
            let line = |draw: &dyn Fn(Square) -> String| -> String {
                (0..8).map(|at| shown(view, row, at).map_or_else(|| "   ".into(), draw)).collect()
            };
            let numbers = view.paint(Ink::Faint, line(&|square| format!("{square:>3}")).trim_end());
            let rank = if view.flipped { row + 1 } else { 8 - row };
            text += &format!("{rank} {} |{numbers}\n", line(&piece));
        }
        let files = if view.flipped { "h  g  f  e  d  c  b  a" } else { "a  b  c  d  e  f  g  h" };
        format!("{text}   {files}\n")
    }
}
