//! The board as a picture.

use alloc::format;
use alloc::string::{String, ToString};

use rules_core::View;
use rules_core::svg::{Canvas, Paint, Svg};

use super::layout::as_seen;
use crate::{Piece, Position, Role, Side, Square};

const SQUARE: f32 = 50.0;
const MARGIN: f32 = 22.0;
const SIZE: f32 = 8.0 * SQUARE + 2.0 * MARGIN;

/// The plinth that every piece stands on. Pieces are drawn in a box of 100 by 100.
const BASE: &str = "M24 88v-5q0-6 7-6h38q7 0 7 6v5z";

/// A role's body, and the lines drawn on it in the contrasting colour.
const fn shape(role: Role) -> (&'static str, &'static str) {
    match role {
        Role::Pawn => {
            ("M33 77q11-10 11-24h-7q0-7 7-9a12.5 12.5 0 1 1 12 0q7 2 7 9h-7q0 14 11 24z", "")
        }
        Role::Knight => (
            "M32 77q0-13 15-23q4-4 3-8q-6 5-14 6l-7 7q-9 1-12-8l13-22q3-5 8-7l1-11l9 8q29 3 27 58z",
            "M37 33l1-1M24 51l1-1M55 28q13 11 12 40",
        ),
        Role::Bishop => (
            "M35 77l5-13q-10-6-9-17q2-13 16-25a6 6 0 1 1 6 0q14 12 16 25q1 11-9 17l5 13z",
            "M50 36v16M43 44h14M42 64h16",
        ),
        Role::Rook => {
            ("M31 77l5-9v-26l-8-7v-17h10v8h7v-8h10v8h7v-8h10v17l-8 7v26l5 9z", "M38 42h24M38 68h24")
        }
        Role::Queen => (
            "M30 77l-2-11l-11-33a4.5 4.5 0 1 1 3-1l14 20l-1-28a4.5 4.5 0 1 1 4-1l8 26l3-29\
             a4.5 4.5 0 1 1 4 0l3 29l8-26a4.5 4.5 0 1 1 4 1l-1 28l14-20\
             a4.5 4.5 0 1 1 3 1l-11 33l-2 11z",
            "M32 66q18-6 36 0",
        ),
        Role::King => (
            "M31 77l-1-11q-15-12-12-23q6-15 24-4q0-7 5-10v-6h-7v-6h7v-7h6v7h7v6h-7v6q5 3 5 10\
             q18-11 24 4q3 11-12 23l-1 11z",
            "M33 66q17-6 34 0M43 41l7 15l7-15",
        ),
    }
}

fn draw_piece(canvas: &mut Canvas, piece: Piece, corner: (f32, f32)) {
    let (fill, lines) = match piece.side {
        Side::White => ("#fdfbf5", "#211e1b"),
        Side::Black => ("#35312d", "#e9e4da"),
    };
    let (body, details) = shape(piece.role);
    let scale = SQUARE / 100.0;
    for outline in [body, BASE] {
        canvas.path(outline, corner, scale, Paint::fill(fill).with_stroke("#211e1b", 3.0));
    }
    if !details.is_empty() {
        canvas.path(details, corner, scale, Paint::stroke(lines, 3.0));
    }
}

impl Svg for Position {
    fn svg(&self, view: &View<Square>) -> String {
        let mut canvas = Canvas::new((SIZE, SIZE), &format!("Chess: {self}"));
        canvas.rect((0.0, 0.0), (SIZE, SIZE), 6.0, Paint::fill("#4b3a2c"));
        let (files, ranks) = as_seen(view);
        let edge = |line: u8| MARGIN + f32::from(line) * SQUARE;
        let checked = self.is_check().then(|| self.king(self.side_to_move()));
        for (line, (file, rank)) in (0..).zip(files.into_iter().zip(ranks)) {
            let middle = edge(line) + SQUARE / 2.0;
            let ink = Paint::fill("#eadcc3");
            canvas.text(&file.to_string(), (middle, SIZE - MARGIN / 2.0), 13.0, ink);
            canvas.text(&rank.to_string(), (MARGIN / 2.0, middle), 13.0, ink);
            for (column, file) in (0..).zip(files) {
                let square = Square::at(file, rank);
                let corner = (edge(column), edge(line));
                let wood = Paint::fill(if square.is_dark() { "#b48a64" } else { "#eedcba" });
                canvas.rect(corner, (SQUARE, SQUARE), 0.0, wood);
                if let Some(mark) = view.mark(square) {
                    canvas.rect(corner, (SQUARE, SQUARE), 0.0, Paint::highlight(mark));
                }
                if checked == Some(square) {
                    let center = (corner.0 + SQUARE / 2.0, middle);
                    canvas.circle(center, SQUARE * 0.48, Paint::fill("#e5322d").with_opacity(0.7));
                }
                if let Some(piece) = self.piece_at(square) {
                    draw_piece(&mut canvas, piece, corner);
                }
            }
        }
        canvas.finish()
    }
}
