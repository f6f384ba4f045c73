//! The board as a picture.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rules_core::View;
use rules_core::entry::Draft;
use rules_core::svg::{Canvas, Paint, Picture, PlacedPiece, Svg};

use super::layout::{CELL, grid};
use crate::board::{TAKE_OFF, TOUCH_DOWN};
use crate::{Board, Cell, Position, Seat, Spot, Square, SquareKind};

/// Each seat's pieces, and the tint of its squares.
const COLORS: [(&str, &str); 4] = [
    ("#d23c32", "#f3b3aa"),
    ("#2b8a43", "#aedbad"),
    ("#d98a00", "#f8dc84"),
    ("#2563b8", "#aec9ef"),
];
const INK: &str = "#4a4540";
const LABEL: Paint<'static> = Paint::fill("#7a7268").with_class("label");

const STAR: &str = "M0-12 3.5-4.2 12-3.7 5.6 2 7.4 10.4 0 6-7.4 10.4-5.6 2-12-3.7-3.5-4.2Z";
const FLAG: &str = "M-6 10V-10L9-5-6 0";

type Point = (f32, f32);

/// The boards differ only in how many cells they have, so the largest serves for all.
fn center(cell: Cell) -> Point {
    grid(Board::Cross).area(cell.x(), cell.y()).center()
}

fn square_at(canvas: &mut Canvas, (x, y): Point, side: f32, radius: f32, paint: Paint<'_>) {
    canvas.rect((x - side / 2.0, y - side / 2.0), (side, side), radius, paint);
}

/// An arrowhead on `at` that points towards `goal`, which is in the same row or column.
fn arrow(canvas: &mut Canvas, at: Cell, goal: Cell, color: &str) {
    let sign = |from: u8, to: u8| f32::from(to.cmp(&from) as i8);
    let (x, y) = center(at);
    let dx = sign(at.x(), goal.x());
    let dy = sign(at.y(), goal.y());
    let point = |ahead: f32, aside: f32| (x + dx * ahead - dy * aside, y + dy * ahead + dx * aside);
    canvas.polygon(&[point(10.0, 0.0), point(-7.0, 8.0), point(-7.0, -8.0)], Paint::fill(color));
}

/// The yard's mat, and the lines that join a seat's squares.
fn draw_ground(canvas: &mut Canvas, board: Board, seat: Seat) {
    let (color, tint) = COLORS[seat.index()];
    let [(left, top), _, _, (right, bottom)] = board.yard(seat).map(center);
    let yard = ((left + right) / 2.0, (top + bottom) / 2.0);
    let mat = Paint::fill("#fff").with_class("field");
    if board == Board::Cross {
        square_at(
            canvas,
            yard,
            6.0 * CELL,
            0.0,
            Paint::fill(color).with_stroke(INK, 1.2).with_class("tint"),
        );
        square_at(canvas, yard, 3.6 * CELL, 18.0, mat);
    } else {
        square_at(canvas, yard, 2.2 * CELL, 18.0, mat.with_stroke(color, 3.0));
    }
    let way = (Spot::ENTRY.0..=board.last_spot().0).filter_map(|spot| board.cell(seat, Spot(spot)));
    canvas.line(&way.map(center).collect::<Vec<_>>(), Paint::stroke(INK, 2.0).with_class("line"));
    if board == Board::Aeroplane {
        let flight = [TAKE_OFF, TOUCH_DOWN].into_iter().filter_map(|spot| board.cell(seat, spot));
        canvas.line(
            &flight.map(center).collect::<Vec<_>>(),
            Paint::stroke(tint, 9.0).with_class("tint"),
        );
    }
}

fn draw_square(canvas: &mut Canvas, board: Board, square: Square) {
    let (color, tint) = square.color.map_or((INK, "#fff"), |seat| COLORS[seat.index()]);
    let at = center(square.cell);
    let class = if square.color.is_some() { "tint" } else { "light" };
    let paint = Paint::fill(tint).with_stroke(INK, 1.2).with_class(class);
    if board == Board::Cross && square.kind != SquareKind::Yard {
        square_at(canvas, at, CELL, 0.0, paint);
    } else {
        canvas.circle(at, 17.0, paint);
    }
    let point_to = |canvas: &mut Canvas, spot| {
        if let Some(goal) = square.color.and_then(|seat| board.cell(seat, spot)) {
            arrow(canvas, square.cell, goal, color);
        }
    };
    if square.safe {
        canvas.path(STAR, at, 1.1, Paint::stroke(color, 1.6));
        return;
    }
    match square.kind {
        SquareKind::Entry => point_to(canvas, Spot::at(1)),
        SquareKind::Flight => point_to(canvas, TOUCH_DOWN),
        SquareKind::Home => canvas.group("flag", 1.0, |canvas| {
            canvas.path(FLAG, at, 1.0, Paint::fill(color).with_stroke(color, 2.0));
        }),
        _ => {}
    }
}

/// The pieces on one cell are smaller the more there are. Each bears its colour's initial, so
/// that colour alone need not tell it.
fn draw_piece(canvas: &mut Canvas, seat: Seat, piece: PlacedPiece<Cell>) {
    let across = (1..4).find(|&n| n * n >= piece.count).unwrap_or(4);
    let down = piece.count.div_ceil(across);
    let pitch = if across == 1 { 30.0 } else { 38.0 / f32::from(across) };
    let offset = |line: u8, lines: u8| (f32::from(line) - f32::from(lines - 1) / 2.0) * pitch;
    let (x, y) = piece.area.center();
    let at = (x + offset(piece.index % across, across), y + offset(piece.index / across, down));
    let body = Paint::fill(COLORS[seat.index()].0).with_stroke("#2b2824", 1.5).with_class("body");
    canvas.circle(at, pitch / 2.0, body);
    let ink = Paint::fill("#fff").with_class("detail");
    canvas.text(&seat.color_name()[..1], at, pitch * 0.55, ink);
}

impl Position {
    fn draw_board(&self, canvas: &mut Canvas) {
        let board = self.board();
        let grid = grid(board);
        canvas.rect((0.0, 0.0), grid.size(), 10.0, Paint::fill("#faf6ec").with_class("frame"));
        for line in 0..board.grid_size() {
            let (x, y) = grid.area(line, line).center();
            canvas.text(&char::from(b'a' + line).to_string(), (x, 13.0), 13.0, LABEL);
            canvas.text(&(line + 1).to_string(), (13.0, y), 13.0, LABEL);
        }
        for seat in Seat::ALL {
            draw_ground(canvas, board, seat);
        }
        for square in self.rules().squares() {
            draw_square(canvas, board, square);
        }
    }

    fn draw_die(&self, canvas: &mut Canvas, is_used: bool) {
        let color = COLORS[self.seat_to_move().index()].0;
        let face = Paint::fill("#fff").with_stroke(color, 3.0).with_class("die");
        let pip = Paint::fill(color).with_class("pip");
        let (side, _) = grid(self.board()).size();
        let (class, opacity) = if is_used { ("used", 0.35) } else { ("unused", 1.0) };
        canvas.group(class, opacity, |canvas| {
            canvas.die(self.die().unwrap_or(0), (side / 2.0, side / 2.0), 38.0, face, pip);
        });
    }
}

impl Svg for Position {
    /// The die lies in the middle in the mover's colour, and is blank before the roll.
    fn svg(&self, view: &View<Cell>) -> String {
        let mut picture = Picture::new(self, view, "Ludo");
        self.draw_board(picture.canvas());
        picture.draw_highlights(|canvas, area, paint| {
            square_at(canvas, area.center(), CELL + 4.0, 10.0, paint);
        });
        picture.draw_pieces(|canvas, piece| {
            if let Some(seat) = self.rules().seat(piece.token.player) {
                draw_piece(canvas, seat, piece);
            }
        });
        if !self.is_over() {
            let is_used = picture.draft().dice().any(|die| die.used);
            self.draw_die(picture.canvas(), is_used);
        }
        picture.finish()
    }
}
