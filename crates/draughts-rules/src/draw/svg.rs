//! The board as a picture.

use alloc::format;
use alloc::string::{String, ToString};

use rules_core::View;
use rules_core::svg::{Paint, Picture, Svg};

use super::layout::{CELL, MARGIN, grid};
use crate::geometry::Pattern;
use crate::{Position, Side, Square};

const CREAM: Paint<'static> = Paint::fill("#efdcb4");
const DARK: Paint<'static> = Paint::fill("#9a6a43").with_class("dark");
const PLAIN: Paint<'static> =
    Paint::fill("#d9b77f").with_stroke("#6b4a2b", 1.2).with_class("light");
const NUMBER: Paint<'static> = Paint::fill("#ffffff").with_class("number");

impl Svg for Position {
    fn svg(&self, view: &View<Square>) -> String {
        let variant = self.variant;
        let view = self.own_view(view);
        let grid = grid(variant, view.flipped);
        let width = CELL * f32::from(variant.board_size());
        let is_lettered = variant.table().writes_letters;
        let square_paint =
            if variant.geometry().pattern == Pattern::Turkish { PLAIN } else { DARK };

        let mut picture = Picture::new(self, &view, &format!("Draughts, {variant}"));
        let canvas = picture.canvas();
        canvas.rect((0.0, 0.0), grid.size(), 8.0, Paint::fill("#3d2a1a").with_class("frame"));
        canvas.rect((MARGIN, MARGIN), (width, width), 0.0, CREAM.with_class("light"));
        if is_lettered {
            canvas.coordinates(grid, 12.0, CREAM);
        }
        picture.draw_cells(|canvas, _, area| canvas.fill(area, 0.0, square_paint));
        picture.draw_highlights(|canvas, area, paint| canvas.fill(area, 0.0, paint));
        if !is_lettered {
            picture.draw_cells(|canvas, square, area| {
                canvas.text(&square.to_string(), (area.x + 8.0, area.y + 7.0), 10.0, NUMBER);
            });
        }
        picture.draw_pieces(|canvas, piece| {
            let is_white = piece.token.player == variant.player(Side::White);
            let is_king = piece.token.kind.ends_with("king");
            if piece.token.kind.starts_with("jumped") {
                canvas.group("jumped", 0.4, |it| it.draughts_piece(piece.area, is_white, is_king));
            } else {
                canvas.draughts_piece(piece.area, is_white, is_king);
            }
        });
        picture.finish()
    }
}
