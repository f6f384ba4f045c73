//! The board as a picture.

use alloc::format;
use alloc::string::{String, ToString};

use rules_core::View;
use rules_core::svg::{Canvas, Paint, Svg};

use super::layout::shown;
use crate::{Piece, Position, Role, Side, Square};

const CELL: f32 = 64.0;
const MARGIN: f32 = 22.0;
const SIZE: f32 = 8.0 * CELL + 2.0 * MARGIN;
const CROWN: &str = "M-10 8-13-6-6 0 0-10 6 0 13-6 10 8Z";

fn edge(line: u8) -> f32 {
    MARGIN + f32::from(line) * CELL
}

fn draw_piece(canvas: &mut Canvas, (x, y): (f32, f32), piece: Piece) {
    let (face, rim) = match piece.side {
        Side::Black => ("#2e2a28", "#0c0a09"),
        Side::White => ("#faf5e8", "#7d725c"),
    };
    let disc = Paint::fill(face).with_stroke(rim, 1.5);
    canvas.circle((x, y + 2.5), 22.0, Paint::fill(rim));
    canvas.circle((x, y), 22.0, disc);
    canvas.circle((x, y), 17.0, Paint::stroke("#8f8674", 1.2).with_opacity(0.7));
    if piece.role == Role::King {
        canvas.path(CROWN, (x, y), 1.0, Paint::fill("#e8b425").with_stroke("#7a5a08", 1.2));
    }
}

impl Svg for Position {
    fn svg(&self, view: &View<Square>) -> String {
        let mut canvas = Canvas::new((SIZE, SIZE), &format!("Checkers: {self}"));
        let label = Paint::fill("#f1e6c8");
        canvas.rect((0.0, 0.0), (SIZE, SIZE), 8.0, Paint::fill("#3d3128"));
        canvas.rect((MARGIN, MARGIN), (8.0 * CELL, 8.0 * CELL), 0.0, label);
        for line in 0..8 {
            let nth = if view.flipped { 7 - line } else { line };
            let middle = edge(line) + CELL / 2.0;
            let [file, rank] = [b'a' + nth, b'8' - nth].map(|name| char::from(name).to_string());
            canvas.text(&file, (middle, SIZE - MARGIN / 2.0), 12.0, label);
            canvas.text(&rank, (MARGIN / 2.0, middle), 12.0, label);
        }
        for (row, column) in (0..64).map(|at| (at / 8, at % 8)) {
            let Some(square) = shown(view, row, column) else { continue };
            let (x, y) = (edge(column), edge(row));
            canvas.rect((x, y), (CELL, CELL), 0.0, Paint::fill("#4f8159"));
            if let Some(mark) = view.mark(square) {
                canvas.rect((x, y), (CELL, CELL), 0.0, Paint::highlight(mark));
            }
            canvas.text(&square.to_string(), (x + 9.0, y + 8.0), 11.0, Paint::fill("#ffffff"));
            if let Some(piece) = self.piece_at(square) {
                draw_piece(&mut canvas, (x + CELL / 2.0, y + CELL / 2.0), piece);
            }
        }
        canvas.finish()
    }
}
