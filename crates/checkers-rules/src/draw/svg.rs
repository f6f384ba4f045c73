//! The board as a picture.

use alloc::string::{String, ToString};

use rules_core::View;
use rules_core::svg::{Paint, Picture, Svg};

use super::layout::{CELL, GRID, MARGIN};
use crate::{Position, Side, Square};

const CREAM: Paint<'static> = Paint::fill("#f1e6c8");
const NUMBER: Paint<'static> = Paint::fill("#ffffff").with_class("number");

impl Svg for Position {
    fn svg(&self, view: &View<Square>) -> String {
        let mut picture = Picture::new(self, view, "Checkers");
        let canvas = picture.canvas();
        canvas.rect((0.0, 0.0), GRID.size(), 8.0, Paint::fill("#3d3128").with_class("frame"));
        canvas.rect((MARGIN, MARGIN), (8.0 * CELL, 8.0 * CELL), 0.0, CREAM.with_class("light"));
        canvas.coordinates(GRID.flipped(view.flipped), 12.0, CREAM);
        picture.draw_cells(|canvas, _, area| {
            canvas.fill(area, 0.0, Paint::fill("#4f8159").with_class("dark"));
        });
        picture.draw_highlights(|canvas, area, paint| canvas.fill(area, 0.0, paint));
        picture.draw_cells(|canvas, square, area| {
            canvas.text(&square.to_string(), (area.x + 9.0, area.y + 8.0), 11.0, NUMBER);
        });
        picture.draw_pieces(|canvas, piece| {
            let is_white = piece.token.player == Side::White.player();
            canvas.draughts_piece(piece.area, is_white, piece.token.kind == "king");
        });
        picture.finish()
    }
}
