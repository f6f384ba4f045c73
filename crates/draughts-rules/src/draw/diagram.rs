//! The board as text.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use rules_core::{Diagram, Ink, View};

use crate::{Move, Piece, Position, Role, Side, Square};

impl Position {
    /// `view` with its squares as this variant names them.
    pub(super) fn own_view(&self, view: &View<Square>) -> View<Square> {
        let mut view = view.clone();
        let arrow_ends = view.arrows.iter_mut().flat_map(|(from, to)| [from, to]);
        let marks = view.last_move.iter_mut().chain(&mut view.chosen).chain(&mut view.selected);
        for square in marks.chain(arrow_ends) {
            *square = self.variant.square(*square).unwrap_or(*square);
        }
        view
    }

    fn cell_text(&self, view: &View<Square>, square: Square) -> String {
        let (ink, letter) = match self.piece_at(square) {
            Some(Piece { side: Side::White, role: Role::Man }) => (Ink::Bold, 'w'),
            Some(Piece { side: Side::White, role: Role::King }) => (Ink::Bold, 'W'),
            Some(Piece { side: Side::Black, role: Role::Man }) => (Ink::Red, 'b'),
            Some(Piece { side: Side::Black, role: Role::King }) => (Ink::Red, 'B'),
            None => (Ink::Faint, '.'),
        };
        view.cell(square, ink, letter)
    }
}

impl Diagram for Position {
    type Cell = Square;

    fn move_cells(&self, mv: Move) -> Vec<Square> {
        let landings = self.steps(mv).into_iter().map(|step| step.to);
        core::iter::once(mv.from()).chain(landings).collect()
    }

    /// Men are `b` and `w`, and kings are capitals. The board has the coordinates of its move text:
    /// letters and ranks round it, or the squares' numbers beside it.
    ///
    /// ```
    /// use draughts_rules::prelude::*;
    ///
    /// let position: Position = "W:W6:BK1 pool".parse()?;
    /// let text = position.diagram(&View::default());
    /// let mut lines = text.lines();
    /// assert_eq!(lines.next(), Some("    B     .     .     . |     1     2     3     4"));
    /// assert_eq!(lines.next(), Some(" .     w     .     .    |  5     6     7     8"));
    /// # Ok::<(), draughts_rules::ParsePositionError>(())
    /// ```
    fn diagram(&self, view: &View<Square>) -> String {
        let view = self.own_view(view);
        let size = self.variant.board_size();
        let is_lettered = self.variant.table().writes_letters;
        let shown = |line: u8| if view.flipped { size - 1 - line } else { line };
        let mut text = String::new();
        for row in (0..size).map(shown) {
            let line = |draw: &dyn Fn(Square) -> String| -> String {
                let squares = (0..size).map(|column| self.variant.square_at(row, shown(column)));
                squares.map(|square| square.map_or_else(|| "   ".into(), draw)).collect()
            };
            let pieces = line(&|square| self.cell_text(&view, square));
            if is_lettered {
                text += &format!("{} {}\n", size - row, pieces.trim_end());
            } else {
                let numbers = line(&|square| format!("{square:>3}"));
                text += &format!("{pieces}|{}\n", view.paint(Ink::Faint, numbers.trim_end()));
            }
        }
        if is_lettered {
            let files = (0..size).map(|column| format!("  {}", char::from(b'a' + shown(column))));
            text += &format!(" {}\n", files.collect::<String>());
        }
        text
    }
}
