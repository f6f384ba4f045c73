//! The board as a picture.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rules_core::View;
use rules_core::svg::{Canvas, Paint, Svg};

use crate::cell::row_letter;
use crate::{Board, Cell, Position, Seat};

/// The distance between neighbours in a row.
const PITCH: f32 = 40.0;
const MARGIN: f32 = 56.0;

/// Each seat's pieces, and the tint of the target that they make for.
const COLORS: [(&str, &str); 6] = [
    ("#d23c32", "#f0b5ab"),
    ("#2563b8", "#b0c9ec"),
    ("#2b8a43", "#b3dcb2"),
    ("#d98a00", "#f5d88a"),
    ("#8e44ad", "#d9bce4"),
    ("#0f8f9b", "#a9dfe0"),
];
const WOOD: &str = "#ecdab4";
const LINE: &str = "#a88d5f";
const LABEL: Paint<'static> = Paint::fill("#6b5d48");

fn center(board: Board, cell: Cell) -> Option<(f32, f32)> {
    board.point(cell).map(|(x, y)| (MARGIN + x * PITCH, MARGIN + y * PITCH))
}

fn centers(board: Board) -> impl Iterator<Item = (Cell, (f32, f32))> {
    board.cells().filter_map(move |cell| Some((cell, center(board, cell)?)))
}

impl Position {
    fn tint(&self, cell: Cell) -> Option<&'static str> {
        let rules = self.rules();
        let slot = self.geometry().slot(cell)?;
        let seat = rules.seats().find(|&seat| rules.target_set(seat).contains(slot))?;
        Some(COLORS[seat.index()].1)
    }

    fn draw_star(&self, canvas: &mut Canvas) {
        let board = self.board();
        for corners in [[0, 2, 4], [1, 3, 5]] {
            let tip = |corner| center(board, board.cell_at(board.tip(corner))?);
            let tips: Vec<_> = corners.into_iter().filter_map(tip).collect();
            canvas.polygon(&tips, Paint::fill(WOOD).with_stroke(WOOD, PITCH * 1.25));
        }
        for (cell, from) in centers(board) {
            let later = board.neighbors(cell).filter(|&other| other > cell);
            for to in later.filter_map(|other| center(board, other)) {
                canvas.line(&[from, to], Paint::stroke(LINE, 1.0));
            }
        }
        for (cell, at) in centers(board) {
            let hole = Paint::fill(self.tint(cell).unwrap_or("#f8efd9"));
            canvas.circle(at, 12.0, hole.with_stroke(LINE, 1.2));
            canvas.text(&(cell.column() + 1).to_string(), at, 10.0, LABEL);
        }
    }

    fn draw_square(&self, canvas: &mut Canvas) {
        for (cell, (x, y)) in centers(self.board()) {
            let plain = if (cell.row() + cell.column()) % 2 == 0 { "#f8efd9" } else { WOOD };
            let paint = Paint::fill(self.tint(cell).unwrap_or(plain)).with_stroke(LINE, 1.0);
            canvas.rect((x - PITCH / 2.0, y - PITCH / 2.0), (PITCH, PITCH), 0.0, paint);
            if cell.row() == 0 {
                canvas.text(&(cell.column() + 1).to_string(), (x, 20.0), 14.0, LABEL);
            }
        }
    }
}

/// A piece bears its seat's number as pips, so that colour alone need not tell it.
fn draw_piece(canvas: &mut Canvas, seat: Seat, at: (f32, f32)) {
    canvas.circle(at, 15.0, Paint::fill(COLORS[seat.index()].0).with_stroke("#2b2824", 1.5));
    canvas.die(seat.number(), at, 21.0, Paint::fill("none"), Paint::fill("#fff"));
}

impl Svg for Position {
    /// Each target is tinted in the colour of the seat that must fill it.
    fn svg(&self, view: &View<Cell>) -> String {
        let board = self.board();
        let (width, height) = board.extent();
        let size = (width * PITCH + 2.0 * MARGIN, height * PITCH + 2.0 * MARGIN);
        let name = if board.is_star() { "Chinese checkers" } else { "Halma" };
        let mut canvas = Canvas::new(size, &format!("{name}: {self}"));
        canvas.rect((0.0, 0.0), size, 10.0, Paint::fill("#faf6ec"));
        if board.is_star() {
            self.draw_star(&mut canvas);
        } else {
            self.draw_square(&mut canvas);
        }
        for (cell, (x, y)) in centers(board) {
            if cell.column() == 0 {
                canvas.text(&row_letter(cell.row()).to_string(), (x - 38.0, y), 14.0, LABEL);
            }
            if let Some(mark) = view.mark(cell) {
                canvas.circle((x, y), 20.0, Paint::highlight(mark));
            }
        }
        let route: Vec<_> = view.last_move.iter().filter_map(|&cell| center(board, cell)).collect();
        if route.len() > 1 {
            canvas.line(&route, Paint::stroke("#2b2824", 3.0).with_opacity(0.55));
        }
        for (cell, at) in centers(board) {
            if let Some(seat) = self.seat_at(cell) {
                draw_piece(&mut canvas, seat, at);
            }
        }
        canvas.finish()
    }
}
