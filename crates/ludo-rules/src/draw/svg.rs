//! The board as a picture.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rules_core::View;
use rules_core::svg::{Canvas, Paint, Svg};

use crate::board::{TAKE_OFF, TOUCH_DOWN};
use crate::{Board, Cell, Position, Seat, Spot, Square, SquareKind};

const CELL: f32 = 40.0;
const MARGIN: f32 = 30.0;

/// Each seat's pieces, and the tint of its squares.
const COLORS: [(&str, &str); 4] = [
    ("#d23c32", "#f3b3aa"),
    ("#2b8a43", "#aedbad"),
    ("#d98a00", "#f8dc84"),
    ("#2563b8", "#aec9ef"),
];
const INK: &str = "#4a4540";
const LABEL: Paint<'static> = Paint::fill("#7a7268");

const STAR: &str = "M0-12 3.5-4.2 12-3.7 5.6 2 7.4 10.4 0 6-7.4 10.4-5.6 2-12-3.7-3.5-4.2Z";
const FLAG: &str = "M-6 10V-10L9-5-6 0";

type Point = (f32, f32);

fn middle(line: u8) -> f32 {
    MARGIN + (f32::from(line) + 0.5) * CELL
}

fn center(cell: Cell) -> Point {
    (middle(cell.x()), middle(cell.y()))
}

fn square_at(canvas: &mut Canvas, (x, y): Point, side: f32, radius: f32, paint: Paint<'_>) {
    canvas.rect((x - side / 2.0, y - side / 2.0), (side, side), radius, paint);
}

/// An arrowhead on `at` that points towards `goal`, which is in the same row or column.
fn arrow(canvas: &mut Canvas, at: Cell, goal: Cell, color: &str) {
    let sign = |from: u8, to: u8| f32::from(to.cmp(&from) as i8);
    let (x, y) = center(at);
    let (dx, dy) = (sign(at.x(), goal.x()), sign(at.y(), goal.y()));
    let point = |ahead: f32, aside: f32| (x + dx * ahead - dy * aside, y + dy * ahead + dx * aside);
    canvas.polygon(&[point(10.0, 0.0), point(-7.0, 8.0), point(-7.0, -8.0)], Paint::fill(color));
}

/// The yard's mat, and the lines that join a seat's squares.
fn draw_ground(canvas: &mut Canvas, board: Board, seat: Seat) {
    let (color, tint) = COLORS[seat.index()];
    let [(left, top), _, _, (right, bottom)] = board.yard(seat).map(center);
    let yard = ((left + right) / 2.0, (top + bottom) / 2.0);
    if board == Board::Cross {
        square_at(canvas, yard, 6.0 * CELL, 0.0, Paint::fill(color).with_stroke(INK, 1.2));
        square_at(canvas, yard, 3.6 * CELL, 18.0, Paint::fill("#fff"));
    } else {
        square_at(canvas, yard, 2.2 * CELL, 18.0, Paint::fill("#fff").with_stroke(color, 3.0));
    }
    let way = (Spot::ENTRY.0..=board.last_spot().0).filter_map(|spot| board.cell(seat, Spot(spot)));
    canvas.line(&way.map(center).collect::<Vec<_>>(), Paint::stroke(INK, 2.0));
    if board == Board::Aeroplane {
        let flight = [TAKE_OFF, TOUCH_DOWN].into_iter().filter_map(|spot| board.cell(seat, spot));
        canvas.line(&flight.map(center).collect::<Vec<_>>(), Paint::stroke(tint, 9.0));
    }
}

fn draw_square(canvas: &mut Canvas, board: Board, square: Square) {
    let (color, tint) = square.color.map_or((INK, "#fff"), |seat| COLORS[seat.index()]);
    let at = center(square.cell);
    let paint = Paint::fill(tint).with_stroke(INK, 1.2);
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
        SquareKind::Home => canvas.path(FLAG, at, 1.0, Paint::fill(color).with_stroke(color, 2.0)),
        _ => {}
    }
}

/// The pieces on one cell, smaller the more there are. Each bears its seat's number as pips, so
/// that colour alone need not tell it.
fn draw_pieces(canvas: &mut Canvas, (x, y): Point, seats: &[Seat]) {
    let across = (1..=4_u8).find(|&n| usize::from(n * n) >= seats.len()).unwrap_or(4);
    let down = (seats.len() as u8).div_ceil(across);
    let pitch = if across == 1 { 30.0 } else { 38.0 / f32::from(across) };
    let offset = |line: u8, lines: u8| (f32::from(line) - f32::from(lines - 1) / 2.0) * pitch;
    for (index, seat) in (0..).zip(seats) {
        let at = (x + offset(index % across, across), y + offset(index / across, down));
        let paint = Paint::fill(COLORS[seat.index()].0).with_stroke("#2b2824", 1.5);
        canvas.circle(at, pitch / 2.0, paint);
        canvas.die(seat.number(), at, pitch * 0.75, Paint::fill("none"), Paint::fill("#fff"));
    }
}

impl Svg for Position {
    /// The die lies in the middle in the mover's colour, and is blank before the roll.
    fn svg(&self, view: &View<Cell>) -> String {
        let board = self.board();
        let lines = self.board().grid_size();
        let side = f32::from(lines) * CELL + 2.0 * MARGIN;
        let mut canvas = Canvas::new((side, side), &format!("Ludo: {self}"));
        canvas.rect((0.0, 0.0), (side, side), 10.0, Paint::fill("#faf6ec"));
        for line in 0..lines {
            canvas.text(&char::from(b'a' + line).to_string(), (middle(line), 13.0), 13.0, LABEL);
            canvas.text(&(line + 1).to_string(), (13.0, middle(line)), 13.0, LABEL);
        }
        for seat in Seat::ALL {
            draw_ground(&mut canvas, board, seat);
        }
        for square in self.rules().squares() {
            draw_square(&mut canvas, board, square);
        }
        for Square { cell, .. } in self.rules().squares() {
            if let Some(mark) = view.mark(cell) {
                square_at(&mut canvas, center(cell), CELL + 4.0, 10.0, Paint::highlight(mark));
            }
            let here = self.pieces().filter(|piece| piece.cell == cell);
            let seats: Vec<Seat> = here.map(|piece| piece.seat).collect();
            draw_pieces(&mut canvas, center(cell), &seats);
        }
        if !self.is_over() {
            let color = COLORS[self.seat_to_move().index()].0;
            let face = Paint::fill("#fff").with_stroke(color, 3.0);
            let pips = self.die().unwrap_or(0);
            canvas.die(pips, (side / 2.0, side / 2.0), 30.0, face, Paint::fill(color));
        }
        canvas.finish()
    }
}
