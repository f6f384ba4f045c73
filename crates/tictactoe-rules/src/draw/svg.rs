//! The board as a picture.

use alloc::string::String;

use rules_core::View;
use rules_core::entry::Area;
use rules_core::svg::{Canvas, Paint, Picture, PlacedPiece, Svg};

use super::layout::{CELL, GRID, MARGIN, area};
use crate::{Cell, Position, Side};

const CROSS: &str = "M-26-26 26 26M26-26-26 26";

fn draw_board(canvas: &mut Canvas) {
    let line = Paint::stroke("#4a4540", 4.0).with_class("line");
    let far = MARGIN + 3.0 * CELL;
    canvas.rect((0.0, 0.0), GRID.size(), 10.0, Paint::fill("#faf6ec").with_class("frame"));
    for at in [MARGIN + CELL, MARGIN + 2.0 * CELL] {
        canvas.line(&[(at, MARGIN), (at, far)], line);
        canvas.line(&[(MARGIN, at), (far, at)], line);
    }
    canvas.coordinates(GRID, 15.0, Paint::fill("#7a7268"));
}

fn draw_mark(canvas: &mut Canvas, piece: PlacedPiece<Cell>) {
    let pen = |color| Paint::stroke(color, 11.0).with_class("body");
    if piece.token.player == Side::X.player() {
        canvas.path(CROSS, piece.area.center(), 1.0, pen("#cf3f36"));
    } else {
        canvas.circle(piece.area.center(), 28.0, pen("#2a68b8"));
    }
}

impl Svg for Position {
    fn svg(&self, view: &View<Cell>) -> String {
        let mut picture = Picture::new(self, view, "Tic-tac-toe");
        draw_board(picture.canvas());
        picture.draw_highlights(|canvas, area, paint| {
            canvas.fill(Area::around(area.center(), (88.0, 88.0)), 8.0, paint);
        });
        picture.draw_pieces(draw_mark);
        if let Some(line) = picture.draft().shown().winning_line() {
            let paint = Paint::stroke("#2b2824", 7.0).with_opacity(0.75).with_class("line win");
            picture.canvas().line(&line.map(|cell| area(cell).center()), paint);
        }
        picture.finish()
    }
}
