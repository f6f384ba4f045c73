//! The measures of the picture, and where each cell is in it.

use alloc::vec::Vec;

use rules_core::entry::{Area, Layout};

use super::layout::Half;
use crate::Cell;

/// The width of a point, of the bar and of a tray.
pub(super) const UNIT: f32 = 40.0;
const FRAME: f32 = 10.0;
/// The left edge of the playing field, which leaves a column for the cube.
pub(super) const LEFT: f32 = UNIT + 2.0 * FRAME;
const TRAY: f32 = LEFT + 13.0 * UNIT + FRAME;
pub(super) const TOP: f32 = 52.0;
pub(super) const FIELD: f32 = 11.0 * UNIT;
pub(super) const SIZE: (f32, f32) = (TRAY + UNIT + FRAME, FIELD + 2.0 * TOP);
/// How far a cell reaches in from the edge.
const DEPTH: f32 = 5.0 * UNIT;
const BAR_COLUMN: u8 = 6;

/// The left edge of one of the 13 columns of the playing field.
fn left_of(column: u8) -> f32 {
    LEFT + f32::from(column) * UNIT
}

pub(crate) fn layout(flipped: bool) -> Layout<Cell> {
    let mut cells = Vec::new();
    for (half, y) in Half::both(flipped).into_iter().zip([TOP, TOP + FIELD - DEPTH]) {
        let area = |x| Area::new((x, y), (UNIT, DEPTH));
        let columns = (0..13).filter(|&column| column != BAR_COLUMN);
        cells.extend(half.points().into_iter().zip(columns.map(|column| area(left_of(column)))));
        cells.push((half.bar(), area(left_of(BAR_COLUMN))));
        cells.push((half.tray(), area(TRAY)));
    }
    let [_, bottom] = Half::both(flipped);
    Layout::new(SIZE, cells).with_near(bottom.home.player())
}
