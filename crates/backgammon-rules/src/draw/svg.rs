//! The board as a picture.

use alloc::format;
use alloc::string::{String, ToString};

use rules_core::View;
use rules_core::svg::{Canvas, Paint, Svg};

use super::layout::{Half, STACK};
use crate::{Cell, Phase, Position, Side};

/// The width of a point, of the bar and of a tray.
const UNIT: f32 = 40.0;
const FRAME: f32 = 10.0;
/// The left edge of the playing field, which leaves a column for the cube.
const LEFT: f32 = UNIT + 2.0 * FRAME;
const TRAY: f32 = LEFT + 13.0 * UNIT + FRAME;
const WIDTH: f32 = TRAY + UNIT + FRAME;
const TOP: f32 = 52.0;
const FIELD: f32 = 11.0 * UNIT;
const MIDDLE: f32 = TOP + FIELD / 2.0;
const HEIGHT: f32 = 2.0 * MIDDLE;
const CHECKER: f32 = 38.0;
const POINT: f32 = 4.8 * UNIT;

const WOOD: &str = "#4d3423";
const WELL: &str = "#33221a";
const IVORY: &str = "#f7f1e3";
const INK: &str = "#26211e";

/// The colour of a side's checkers and dice, of their rims, and of marks on them.
const fn colors(side: Side) -> (&'static str, &'static str, &'static str) {
    match side {
        Side::X => (IVORY, "#8c7f68", INK),
        Side::O => ("#2f3238", "#9a9ea6", IVORY),
    }
}

/// A half of the board with its outer edge, and the direction in which its stacks grow.
struct Row {
    half: Half,
    edge: f32,
    inward: f32,
}

impl Row {
    fn at(&self, depth: f32) -> f32 {
        self.edge + self.inward * depth
    }

    /// A rectangle that reaches from `depth` to `depth + height` in from the edge.
    fn rect(
        &self,
        canvas: &mut Canvas,
        (x, depth): (f32, f32),
        size: (f32, f32),
        paint: Paint<'_>,
    ) {
        let y = self.at(depth).min(self.at(depth + size.1));
        canvas.rect((x - size.0 / 2.0, y), size, 3.0, paint);
    }

    fn highlight(&self, canvas: &mut Canvas, view: &View<Cell>, cell: Cell, x: f32) {
        if let Some(mark) = view.mark(cell) {
            self.rect(canvas, (x, 0.0), (UNIT, 5.0 * UNIT), Paint::highlight(mark));
        }
    }
}

/// The middle of a column, where column 6 is the bar.
fn middle(column: u8) -> f32 {
    LEFT + (f32::from(column) + 0.5) * UNIT
}

impl Position {
    fn draw_stack(&self, canvas: &mut Canvas, row: &Row, cell: Cell, x: f32) {
        let Some((side, count)) = self.stack(cell) else { return };
        let (face, rim, ink) = colors(side);
        for height in 0..count.min(STACK) {
            let center = (x, row.at((f32::from(height) + 0.5) * CHECKER));
            canvas.circle(center, CHECKER / 2.0 - 1.0, Paint::fill(face).with_stroke(rim, 1.5));
            if count > STACK && height + 1 == STACK {
                canvas.text(&count.to_string(), center, 18.0, Paint::fill(ink));
            } else {
                canvas.circle(center, CHECKER * 0.3, Paint::stroke(rim, 1.0).with_opacity(0.6));
            }
        }
    }

    fn draw_row(&self, canvas: &mut Canvas, view: &View<Cell>, row: &Row) {
        for (nth, cell) in (0..).zip(row.half.points()) {
            let x = middle(nth + nth / 6);
            let is_dark = (nth % 2 == 0) == (row.inward > 0.0);
            let corners =
                [(x - UNIT / 2.0, row.edge), (x, row.at(POINT)), (x + UNIT / 2.0, row.edge)];
            canvas.polygon(&corners, Paint::fill(if is_dark { "#a8412f" } else { "#d9bf8c" }));
            canvas.text(&self.label(cell), (x, row.at(-11.0)), 13.0, Paint::fill("#d9c7a8"));
            row.highlight(canvas, view, cell, x);
            self.draw_stack(canvas, row, cell, x);
        }
        row.highlight(canvas, view, row.half.bar(), middle(6));
        self.draw_stack(canvas, row, row.half.bar(), middle(6));

        let home = row.half.home;
        let x = TRAY + UNIT / 2.0;
        let (face, rim, _) = colors(home);
        row.rect(canvas, (x, 0.0), (UNIT, 5.0 * UNIT), Paint::fill(WELL));
        row.highlight(canvas, view, row.half.tray(), x);
        for nth in 0..self.stack(row.half.tray()).map_or(0, |(_, count)| count) {
            let depth = 3.0 + 13.0 * f32::from(nth);
            row.rect(
                canvas,
                (x, depth),
                (UNIT - 6.0, 11.0),
                Paint::fill(face).with_stroke(rim, 1.0),
            );
        }
        let y = row.at(-35.0);
        canvas.circle((LEFT + 8.0, y), 7.0, Paint::fill(face).with_stroke(rim, 1.0));
        canvas.text(&self.standing(home), (LEFT + 3.2 * UNIT, y), 15.0, Paint::fill(IVORY));
        if home == self.side_to_move() {
            canvas.text(&self.status(), (LEFT + 10.0 * UNIT, y), 15.0, Paint::fill(IVORY));
        }
    }

    /// The cube on offer in the middle of the board, or else at the side and near its owner.
    fn draw_cube(&self, canvas: &mut Canvas, rows: &[Row; 2]) {
        let cube = self.cube();
        let owner = rows.iter().find(|row| Some(row.half.home) == cube.owner());
        let (value, center) = match self.phase {
            Phase::Offered(_) => (2 * cube.value(), (middle(3) - UNIT / 2.0, MIDDLE)),
            _ => (cube.value(), (LEFT / 2.0, owner.map_or(MIDDLE, |row| row.at(UNIT / 2.0)))),
        };
        if self.crawford_game {
            canvas.text("Crawford", center, 11.0, Paint::fill(IVORY));
        } else if self.rules.has_cube() {
            let corner = (center.0 - 18.0, center.1 - 18.0);
            let text = value.to_string();
            canvas.rect(corner, (36.0, 36.0), 6.0, Paint::fill("#fff").with_stroke(INK, 1.5));
            canvas.text(&text, center, (50.0 / text.len() as f32).min(21.0), Paint::fill(INK));
        }
    }
}

impl Svg for Position {
    fn svg(&self, view: &View<Cell>) -> String {
        let mut canvas = Canvas::new((WIDTH, HEIGHT), &format!("Backgammon: {self}"));
        canvas.rect((0.0, 0.0), (WIDTH, HEIGHT), 10.0, Paint::fill(WOOD));
        for left in [LEFT, LEFT + 7.0 * UNIT] {
            canvas.rect((left, TOP), (6.0 * UNIT, FIELD), 0.0, Paint::fill("#2f6b4f"));
        }
        let [top, bottom] = Half::both(view);
        let rows = [
            Row { half: top, edge: TOP, inward: 1.0 },
            Row { half: bottom, edge: TOP + FIELD, inward: -1.0 },
        ];
        for row in &rows {
            self.draw_row(&mut canvas, view, row);
        }
        self.draw_cube(&mut canvas, &rows);
        if let Some(roll) = self.roll() {
            let (face, rim, pips) = colors(self.on_roll);
            let face = Paint::fill(face).with_stroke(rim, 1.5);
            for (die, column) in [(roll.high(), 9), (roll.low(), 10)] {
                canvas.die(die, (middle(column), MIDDLE), 33.0, face, Paint::fill(pips));
            }
        }
        canvas.finish()
    }
}
