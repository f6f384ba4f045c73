//! The board as a picture.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rules_core::View;
use rules_core::entry::Area;
use rules_core::svg::{Canvas, Paint, Picture, PlacedPiece, Svg};

use super::layout::{PITCH, center, size};
use crate::cell::row_letter;
use crate::{Board, Cell, Position, Seat};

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
const LABEL: Paint<'static> = Paint::fill("#6b5d48").with_class("label");
const LIGHT: Paint<'static> = Paint::fill("#f8efd9").with_class("light");
const DARK: Paint<'static> = Paint::fill(WOOD).with_class("dark");

/// The star's wood, and the lines between its holes.
fn draw_star(canvas: &mut Canvas, board: Board) {
    for corners in [[0, 2, 4], [1, 3, 5]] {
        let tip = |corner| center(board, board.cell_at(board.tip(corner))?);
        let tips: Vec<_> = corners.into_iter().filter_map(tip).collect();
        let wood = Paint::fill(WOOD).with_stroke(WOOD, PITCH * 1.25).with_class("field");
        canvas.polygon(&tips, wood);
    }
    for cell in board.cells() {
        for other in board.neighbors(cell).filter(|&other| other > cell) {
            if let (Some(from), Some(to)) = (center(board, cell), center(board, other)) {
                canvas.line(&[from, to], Paint::stroke(LINE, 1.0).with_class("line"));
            }
        }
    }
}

impl Position {
    /// The paint of a cell that is in a seat's target.
    fn tint(&self, cell: Cell) -> Option<Paint<'static>> {
        let rules = self.rules();
        let slot = self.geometry().slot(cell)?;
        let seat = rules.seats().find(|&seat| rules.target_set(seat).contains(slot))?;
        Some(Paint::fill(COLORS[seat.index()].1).with_class("tint"))
    }

    fn draw_cell(&self, canvas: &mut Canvas, cell: Cell, area: Area) {
        let (x, y) = area.center();
        let number = (cell.column() + 1).to_string();
        if self.board().is_star() {
            canvas.circle((x, y), 12.0, self.tint(cell).unwrap_or(LIGHT).with_stroke(LINE, 1.2));
            canvas.text(&number, (x, y), 10.0, LABEL.with_class("number"));
        } else {
            let plain = if (cell.row() + cell.column()).is_multiple_of(2) { LIGHT } else { DARK };
            canvas.fill(area, 0.0, self.tint(cell).unwrap_or(plain).with_stroke(LINE, 1.0));
            if cell.row() == 0 {
                canvas.text(&number, (x, 20.0), 14.0, LABEL);
            }
        }
        if cell.column() == 0 {
            canvas.text(&row_letter(cell.row()).to_string(), (x - 38.0, y), 14.0, LABEL);
        }
    }
}

/// A piece bears its seat's number, so that colour alone need not tell it.
fn draw_piece(canvas: &mut Canvas, piece: PlacedPiece<Cell>) {
    let seat = Seat(piece.token.player.into());
    let at = piece.area.center();
    let body = Paint::fill(COLORS[seat.index()].0).with_stroke("#2b2824", 1.5).with_class("body");
    canvas.circle(at, 15.0, body);
    canvas.text(&seat.number().to_string(), at, 17.0, Paint::fill("#fff").with_class("detail"));
}

impl Svg for Position {
    /// Each target is tinted in the colour of the seat that must fill it.
    fn svg(&self, view: &View<Cell>) -> String {
        let board = self.board();
        let name = if board.is_star() { "Chinese checkers" } else { "Halma" };
        let mut picture = Picture::new(self, view, name);
        let canvas = picture.canvas();
        canvas.rect((0.0, 0.0), size(board), 10.0, Paint::fill("#faf6ec").with_class("frame"));
        if board.is_star() {
            draw_star(canvas, board);
        }
        picture.draw_cells(|canvas, cell, area| self.draw_cell(canvas, cell, area));
        picture.draw_highlights(|canvas, area, paint| canvas.circle(area.center(), 20.0, paint));
        let trail: Vec<_> = view.last_move.iter().filter_map(|&cell| center(board, cell)).collect();
        if trail.len() > 1 {
            let paint = Paint::stroke("#2b2824", 3.0).with_opacity(0.55).with_class("line trail");
            picture.canvas().line(&trail, paint);
        }
        picture.draw_pieces(draw_piece);
        picture.finish()
    }
}
