//! Where the cells lie in the picture.

use crate::Cell;

pub(super) const CELL: f32 = 100.0;
pub(super) const MARGIN: f32 = 30.0;
pub(super) const SIZE: f32 = 3.0 * CELL + 2.0 * MARGIN;

/// The coordinate of the middle of a row or column.
pub(super) fn middle(line: u8) -> f32 {
    MARGIN + (f32::from(line) + 0.5) * CELL
}

pub(super) fn center(cell: Cell) -> (f32, f32) {
    (middle(cell.column()), middle(cell.row()))
}
