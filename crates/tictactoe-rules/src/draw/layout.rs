//! Where the cells lie in the picture.

use rules_core::entry::{Area, Grid, Layout};

use crate::Cell;

pub(super) const CELL: f32 = 100.0;
pub(super) const MARGIN: f32 = 30.0;
pub(super) const GRID: Grid = Grid::new(3, 3, CELL, MARGIN);

pub(super) fn area(cell: Cell) -> Area {
    GRID.area(cell.column(), cell.row())
}

pub(crate) fn layout() -> Layout<Cell> {
    Layout::new(GRID.size(), Cell::all().map(|cell| (cell, area(cell))))
}
