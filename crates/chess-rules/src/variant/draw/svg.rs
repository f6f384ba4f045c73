//! The board as a picture.

use alloc::string::{String, ToString};

use rules_core::View;
use rules_core::entry::{Area, Draft, Entry};
use rules_core::svg::{Canvas, Paint, Picture, PlacedPiece, Svg};

use crate::draw::GRID;
use crate::draw::svg::{LABEL, draw_check, draw_frame, draw_piece, draw_square};
use crate::variant::ending::HILL;
use crate::variant::{Cell, Position, Variant};
use crate::{ChessPosition, Piece, Rank, Role, Square};

const POCKET: Paint<'static> =
    Paint::fill("#9c8872").with_stroke("#4b3a2c", 1.0).with_class("pocket");
const GOAL: Paint<'static> = Paint::fill("#3f8f4a").with_opacity(0.3).with_class("goal");
const BADGE: Paint<'static> = Paint::fill("#c2410c").with_class("badge");
const COUNT: Paint<'static> = Paint::fill("#fff").with_class("count");
const PROMOTED: Paint<'static> =
    Paint::fill("#f2c230").with_stroke("#211e1b", 1.0).with_class("promoted");

fn is_goal(variant: Variant, square: Square) -> bool {
    match variant {
        Variant::KingOfTheHill => HILL & square.bit() != 0,
        Variant::RacingKings => square.rank() == Rank::Eighth,
        _ => false,
    }
}

fn top_right(area: Area, inset: f32) -> (f32, f32) {
    (area.x + area.width - inset, area.y + inset)
}

/// A stack in a pocket is drawn as its top piece, with the number of pieces.
fn draw_stack(canvas: &mut Canvas, piece: PlacedPiece<Cell>) {
    if piece.index + 1 < piece.count {
        return;
    }
    draw_piece(canvas, piece.token, piece.area);
    if piece.count > 1 {
        let center = top_right(piece.area, 8.0);
        canvas.circle(center, 8.0, BADGE);
        canvas.text(&piece.count.to_string(), center, 11.0, COUNT);
    }
}

impl Svg for Position {
    fn svg(&self, view: &View<Cell>) -> String {
        let variant = self.rules();
        let name = if variant == Variant::Standard { "Chess" } else { variant.title() };
        let mut picture = Picture::new(self, view, name);
        let shown = picture.draft().shown();
        draw_frame(picture.canvas(), self.layout(view.flipped).size, view.flipped);
        if variant == Variant::ThreeCheck {
            let center = (GRID.size().0 / 2.0, GRID.area(0, 0).y / 2.0);
            picture.canvas().text(&super::checks_caption(&shown), center, 13.0, LABEL);
        }
        picture.draw_cells(|canvas, cell, area| {
            let Cell::Square(square) = cell else { return canvas.fill(area, 0.0, POCKET) };
            draw_square(canvas, square, area);
            if is_goal(variant, square) {
                canvas.fill(area, 0.0, GOAL);
            }
        });
        picture.draw_highlights(|canvas, area, paint| canvas.fill(area, 0.0, paint));
        if shown.is_check() && picture.draft().moving().is_none() {
            let king = shown.by_piece(Piece::new(shown.side_to_move(), Role::King));
            picture.draw_cells(|canvas, cell, area| {
                if cell.square() == king.first() {
                    draw_check(canvas, area);
                }
            });
        }
        picture.draw_pieces(|canvas, piece| {
            draw_stack(canvas, piece);
            if piece.cell.square().is_some_and(|square| shown.promoted().contains(square)) {
                canvas.circle(top_right(piece.area, 7.0), 3.5, PROMOTED);
            }
        });
        picture.finish()
    }
}
