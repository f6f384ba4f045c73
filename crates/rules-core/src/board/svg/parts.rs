//! Parts that the pictures of several games share.

use alloc::string::ToString;

use super::{Canvas, Paint};
use crate::entry::{Area, Grid};

/// A crown for a disc with a radius of 22, around the origin.
const CROWN: &str = "M-10 8-13-6-6 0 0-10 6 0 13-6 10 8Z";

/// The length of a vector. `core` has no square root, so this is Heron's method.
fn length(x: f32, y: f32) -> f32 {
    let square = x * x + y * y;
    // The first guess is at most √2 times too large, so four rounds reach the precision of `f32`.
    let mut root = x.abs() + y.abs();
    for _ in 0..4 {
        root = (root + square / root) / 2.0;
    }
    root
}

/// Parts of boards.
///
/// ```
/// use rules_core::entry::Grid;
/// use rules_core::svg::{Canvas, Paint};
///
/// let grid = Grid::new(10, 10, 50.0, 20.0);
/// let mut canvas = Canvas::new(grid.size(), "Draughts");
/// canvas.coordinates(grid, 12.0, Paint::fill("black"));
/// canvas.fill(grid.area(1, 0), 0.0, Paint::fill("green").with_class("dark"));
/// canvas.draughts_piece(grid.area(1, 0), true, false);
/// canvas.arrow(grid.area(1, 0).center(), grid.area(2, 1).center(), 8.0, Paint::fill("red"));
///
/// let svg = canvas.finish();
/// assert!(svg.contains(">j</text>") && svg.contains(">10</text>") && svg.contains("<polygon"));
/// ```
impl Canvas {
    /// A rectangle that covers `area`, with corners rounded by `radius`.
    pub fn fill(&mut self, area: Area, radius: f32, paint: Paint<'_>) {
        self.rect((area.x, area.y), (area.width, area.height), radius, paint);
    }

    /// Letters under the first 26 columns of a grid and numbers beside its rows, as on a chessboard.
    pub fn coordinates(&mut self, grid: Grid, size: f32, paint: Paint<'_>) {
        let paint = paint.with_class("label");
        let (_, height) = grid.size();
        for (column, letter) in (0..grid.columns).zip('a'..='z') {
            let (x, _) = grid.area(column, 0).center();
            self.text(&letter.to_string(), (x, height - grid.margin / 2.0), size, paint);
        }
        for row in 0..grid.rows {
            let (_, y) = grid.area(0, row).center();
            self.text(&(grid.rows - row).to_string(), (grid.margin / 2.0, y), size, paint);
        }
    }

    /// A man or a king of checkers or draughts, sized for `area`.
    pub fn draughts_piece(&mut self, area: Area, is_white: bool, is_king: bool) {
        let (face, rim) = if is_white { ("#faf5e8", "#7d725c") } else { ("#2e2a28", "#0c0a09") };
        let scale = area.width / 64.0;
        let (x, y) = area.center();
        let body = Paint::fill(face).with_stroke(rim, 1.5).with_class("body");
        let groove = Paint::stroke("#8f8674", 1.2).with_opacity(0.7).with_class("detail");
        self.circle((x, y + 2.5 * scale), 22.0 * scale, Paint::fill(rim).with_class("shadow"));
        self.circle((x, y), 22.0 * scale, body);
        self.circle((x, y), 17.0 * scale, groove);
        if is_king {
            let gold = Paint::fill("#e8b425").with_stroke("#7a5a08", 1.2).with_class("crown");
            self.path(CROWN, (x, y), scale, gold);
        }
    }

    /// An arrow whose shaft is `width` wide. Nothing is drawn if its ends are the same.
    pub fn arrow(&mut self, from: (f32, f32), to: (f32, f32), width: f32, paint: Paint<'_>) {
        if from == to {
            return;
        }
        let across = to.0 - from.0;
        let down = to.1 - from.1;
        let span = length(across, down);
        let point = |ahead: f32, aside: f32| {
            let x = from.0 + (across * ahead - down * aside) / span;
            let y = from.1 + (down * ahead + across * aside) / span;
            (x, y)
        };
        let neck = (span - 2.2 * width).max(0.0);
        let shaft = width / 2.0;
        let barb = 1.4 * width;
        let outline = [
            point(0.0, shaft),
            point(neck, shaft),
            point(neck, barb),
            to,
            point(neck, -barb),
            point(neck, -shaft),
            point(0.0, -shaft),
        ];
        self.polygon(&outline, paint);
    }
}
