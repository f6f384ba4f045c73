//! The board as a picture.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rules_core::View;
use rules_core::entry::{Area, Cube, Die, Draft};
use rules_core::svg::{Canvas, Paint, Picture, PlacedPiece, Svg};

use super::areas::{FIELD, LEFT, SIZE, TOP, UNIT};
use super::layout::{Half, STACK};
use crate::{Cell, Point, Position, Side};

const MIDDLE: f32 = TOP + FIELD / 2.0;
const CHECKER: f32 = 38.0;
const POINT: f32 = 4.8 * UNIT;

const IVORY: &str = "#f7f1e3";
const INK: &str = "#26211e";
const CAPTION: Paint<'static> = Paint::fill(IVORY).with_class("label");

/// The colour of a side's checkers and dice, of their rims, and of marks on them.
const fn colors(side: Side) -> (&'static str, &'static str, &'static str) {
    match side {
        Side::X => (IVORY, "#8c7f68", INK),
        Side::O => ("#2f3238", "#9a9ea6", IVORY),
    }
}

/// The height that is `depth` in from the top or the bottom edge of the playing field.
fn inward(is_top: bool, depth: f32) -> f32 {
    if is_top { TOP + depth } else { TOP + FIELD - depth }
}

/// The point on the middle line of a cell that is `depth` in from its outer edge.
fn along(area: Area, depth: f32) -> (f32, f32) {
    let (x, y) = area.center();
    (x, inward(y < MIDDLE, depth))
}

fn is_tray(cell: Cell) -> bool {
    Side::ALL.into_iter().any(|side| cell.point(side) == Some(Point::OFF))
}

/// A stack shows five checkers at most. Any more lie on the fifth, and the last bears their number.
fn draw_checker(canvas: &mut Canvas, piece: PlacedPiece<Cell>) {
    let (face, rim, ink) = colors(Side::from_player(piece.token.player).unwrap_or(Side::X));
    let body = |width| Paint::fill(face).with_stroke(rim, width).with_class("body");
    if is_tray(piece.cell) {
        let center = along(piece.area, 8.5 + 13.0 * f32::from(piece.index));
        canvas.fill(Area::around(center, (UNIT - 6.0, 11.0)), 3.0, body(1.0));
        return;
    }
    let height = piece.index.min(STACK - 1);
    let center = along(piece.area, (f32::from(height) + 0.5) * CHECKER);
    canvas.circle(center, CHECKER / 2.0 - 1.0, body(1.5));
    if piece.index >= STACK {
        let number = (piece.index + 1).to_string();
        canvas.text(&number, center, 18.0, Paint::fill(ink).with_class("number"));
    } else {
        let groove = Paint::stroke(rim, 1.0).with_opacity(0.6).with_class("detail");
        canvas.circle(center, CHECKER * 0.3, groove);
    }
}

/// The cube on offer in the middle of the board, or else at the side and near its owner.
fn draw_cube(canvas: &mut Canvas, cube: Cube, top: Side) {
    let center = match (cube.offered, cube.owner) {
        (Some(_), _) => (LEFT + 3.0 * UNIT, MIDDLE),
        (None, Some(owner)) => (LEFT / 2.0, inward(owner == top.player(), UNIT / 2.0)),
        (None, None) => (LEFT / 2.0, MIDDLE),
    };
    let text = cube.offered.unwrap_or(cube.value).to_string();
    let face = Paint::fill("#fff").with_stroke(INK, 1.5).with_class("cube");
    canvas.fill(Area::around(center, (36.0, 36.0)), 6.0, face);
    let size = (50.0 / text.len() as f32).min(21.0);
    canvas.text(&text, center, size, Paint::fill(INK).with_class("number"));
}

fn draw_dice(canvas: &mut Canvas, dice: &[Die], side: Side) {
    let (face, rim, pips) = colors(side);
    let face = Paint::fill(face).with_stroke(rim, 1.5).with_class("die");
    let pip = Paint::fill(pips).with_class("pip");
    let mut x = LEFT + 10.0 * UNIT - (dice.len() as f32 - 1.0) * UNIT / 2.0;
    for die in dice {
        let (state, opacity) = if die.used { ("used", 0.35) } else { ("unused", 1.0) };
        let class = format!("{state} player-{}", side.player().index());
        canvas.group(&class, opacity, |canvas| canvas.die(die.pips, (x, MIDDLE), 33.0, face, pip));
        x += UNIT;
    }
}

/// The points are numbered for the `near` side, whoever is on roll.
fn draw_cell(canvas: &mut Canvas, cell: Cell, area: Area, near: Side) {
    if is_tray(cell) {
        canvas.fill(area, 3.0, Paint::fill("#33221a").with_class("tray"));
    }
    if Side::ALL.into_iter().any(|side| cell.point(side).is_none()) {
        return;
    }
    // The colours alternate from the top left, whichever way the board is seen.
    let (x, edge) = along(area, 0.0);
    let column = ((x - LEFT) / UNIT) as u8;
    let nth = if column > 6 { column - 1 } else { column };
    let paint = if nth.is_multiple_of(2) == (edge < MIDDLE) {
        Paint::fill("#a8412f").with_class("dark")
    } else {
        Paint::fill("#d9bf8c").with_class("light")
    };
    canvas.polygon(&[(x - UNIT / 2.0, edge), along(area, POINT), (x + UNIT / 2.0, edge)], paint);
    let number = Paint::fill("#d9c7a8").with_class("label");
    let label = cell.point(near).map(|point| point.to_string()).unwrap_or_default();
    canvas.text(&label, along(area, -11.0), 13.0, number);
}

impl Position {
    fn draw_captions(&self, canvas: &mut Canvas, top: Side) {
        for side in Side::ALL {
            let (face, rim, _) = colors(side);
            let y = inward(side == top, -35.0);
            canvas.circle((LEFT + 8.0, y), 7.0, Paint::fill(face).with_stroke(rim, 1.0));
            canvas.text(&self.pips_text(side), (LEFT + 1.6 * UNIT, y), 15.0, CAPTION);
            let score = CAPTION.with_class("label score");
            canvas.text(&self.score_text(side), (LEFT + 4.6 * UNIT, y), 15.0, score);
            if side == self.side_to_move() {
                canvas.text(
                    &self.status(),
                    (LEFT + 10.0 * UNIT, y),
                    15.0,
                    CAPTION.with_class("label status"),
                );
            }
        }
        if self.crawford_game {
            canvas.text("Crawford", (LEFT / 2.0, MIDDLE), 11.0, CAPTION);
        }
    }
}

impl Svg for Position {
    /// A double shows four dice, and a die fades when the draft has used it.
    fn svg(&self, view: &View<Cell>) -> String {
        let mut picture = Picture::new(self, view, "Backgammon");
        let draft = picture.draft().clone();
        let canvas = picture.canvas();
        canvas.rect((0.0, 0.0), SIZE, 10.0, Paint::fill("#4d3423").with_class("frame"));
        for left in [LEFT, LEFT + 7.0 * UNIT] {
            let felt = Paint::fill("#2f6b4f").with_class("field");
            canvas.rect((left, TOP), (6.0 * UNIT, FIELD), 0.0, felt);
        }
        let [top, bottom] = Half::both(view.flipped);
        picture.draw_cells(|canvas, cell, area| draw_cell(canvas, cell, area, bottom.home));
        picture.draw_highlights(|canvas, area, paint| canvas.fill(area, 3.0, paint));
        picture.draw_pieces(draw_checker);

        let canvas = picture.canvas();
        Self { board: draft.board(), ..*self }.draw_captions(canvas, top.home);
        if let Some(cube) = draft.cube() {
            draw_cube(canvas, cube, top.home);
        }
        draw_dice(canvas, &draft.dice().collect::<Vec<_>>(), self.on_roll);
        picture.finish()
    }
}
