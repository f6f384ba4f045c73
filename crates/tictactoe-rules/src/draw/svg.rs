//! The board as a picture.

use alloc::format;
use alloc::string::String;

use rules_core::View;
use rules_core::svg::{Canvas, Paint, Svg};

use super::layout::{CELL, MARGIN, SIZE, center, middle};
use crate::{Cell, Position, Side};

impl Svg for Position {
    fn svg(&self, view: &View<Cell>) -> String {
        let mut canvas = Canvas::new((SIZE, SIZE), &format!("Tic-tac-toe: {self}"));
        canvas.rect((0.0, 0.0), (SIZE, SIZE), 10.0, Paint::fill("#faf6ec"));
        for at in [MARGIN + CELL, MARGIN + 2.0 * CELL] {
            canvas.line(&[(at, MARGIN), (at, SIZE - MARGIN)], Paint::stroke("#4a4540", 4.0));
            canvas.line(&[(MARGIN, at), (SIZE - MARGIN, at)], Paint::stroke("#4a4540", 4.0));
        }
        for (line, (file, rank)) in (0..).zip([("a", "3"), ("b", "2"), ("c", "1")]) {
            canvas.text(file, (middle(line), SIZE - MARGIN / 2.0), 15.0, Paint::fill("#7a7268"));
            canvas.text(rank, (MARGIN / 2.0, middle(line)), 15.0, Paint::fill("#7a7268"));
        }
        for cell in Cell::all() {
            let (x, y) = center(cell);
            if let Some(mark) = view.mark(cell) {
                canvas.rect((x - 44.0, y - 44.0), (88.0, 88.0), 8.0, Paint::highlight(mark));
            }
            match self.side_at(cell) {
                Some(Side::X) => {
                    let cross = "M-26-26 26 26M26-26-26 26";
                    canvas.path(cross, (x, y), 1.0, Paint::stroke("#cf3f36", 11.0));
                }
                Some(Side::O) => canvas.circle((x, y), 28.0, Paint::stroke("#2a68b8", 11.0)),
                None => {}
            }
        }
        if let Some(line) = self.winning_line() {
            canvas.line(&line.map(center), Paint::stroke("#2b2824", 7.0).with_opacity(0.75));
        }
        canvas.finish()
    }
}
