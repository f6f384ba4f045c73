//! The board as a picture.

use alloc::string::String;

use rules_core::View;
use rules_core::entry::{Area, Token};
use rules_core::svg::{Canvas, Paint, Picture, Svg};

use super::layout::GRID;
use crate::{Position, Role, Side, Square};

pub(crate) const LABEL: Paint<'static> = Paint::fill("#eadcc3");
const DARK: Paint<'static> = Paint::fill("#b48a64").with_class("dark");
const LIGHT: Paint<'static> = Paint::fill("#eedcba").with_class("light");
const CHECK: Paint<'static> = Paint::fill("#e5322d").with_opacity(0.7).with_class("check");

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

pub(crate) fn draw_frame(canvas: &mut Canvas, size: (f32, f32), flipped: bool) {
    canvas.rect((0.0, 0.0), size, 6.0, Paint::fill("#4b3a2c").with_class("frame"));
    canvas.coordinates(GRID.flipped(flipped), 13.0, LABEL);
}

pub(crate) fn draw_square(canvas: &mut Canvas, square: Square, area: Area) {
    canvas.fill(area, 0.0, if square.is_dark() { DARK } else { LIGHT });
}

pub(crate) fn draw_check(canvas: &mut Canvas, area: Area) {
    canvas.circle(area.center(), area.width * 0.48, CHECK);
}

pub(crate) fn draw_piece(canvas: &mut Canvas, token: Token, area: Area) {
    let Some(role) = Role::ALL.into_iter().find(|role| role.name() == token.kind) else { return };
    let is_white = token.player == Side::White.player();
    let (fill, lines) = if is_white { ("#fdfbf5", "#211e1b") } else { ("#35312d", "#e9e4da") };
    let (body, details) = shape(role);
    let corner = (area.x, area.y);
    let scale = area.width / 100.0;
    for outline in [body, BASE] {
        let paint = Paint::fill(fill).with_stroke("#211e1b", 3.0).with_class("body");
        canvas.path(outline, corner, scale, paint);
    }
    if !details.is_empty() {
        canvas.path(details, corner, scale, Paint::stroke(lines, 3.0).with_class("detail"));
    }
}

impl Svg for Position {
    fn svg(&self, view: &View<Square>) -> String {
        let mut picture = Picture::new(self, view, "Chess");
        draw_frame(picture.canvas(), GRID.size(), view.flipped);
        picture.draw_cells(draw_square);
        picture.draw_highlights(|canvas, area, paint| canvas.fill(area, 0.0, paint));
        let checked = picture.draft().checked_king();
        picture.draw_cells(|canvas, square, area| {
            if checked == Some(square) {
                draw_check(canvas, area);
            }
        });
        picture.draw_pieces(|canvas, piece| draw_piece(canvas, piece.token, piece.area));
        picture.finish()
    }
}
