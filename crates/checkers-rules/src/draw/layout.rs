//! Where things stand in a drawing of the board.

use rules_core::View;
use rules_core::entry::{Grid, Layout};

use crate::{Side, Square};

pub(super) const CELL: f32 = 64.0;
pub(super) const MARGIN: f32 = 22.0;
pub(super) const GRID: Grid = Grid::new(8, 8, CELL, MARGIN);

pub(crate) fn layout(flipped: bool) -> Layout<Square> {
    let grid = GRID.flipped(flipped);
    let cells = Square::all().map(|square| (square, grid.area(square.column(), square.row())));
    let near = if flipped { Side::Black } else { Side::White };
    Layout::new(grid.size(), cells).with_near(near.player())
}

/// The square that `view` shows at a row and column of the picture.
pub(super) fn shown(view: &View<Square>, row: u8, column: u8) -> Option<Square> {
    Square::at(row, column).map(|square| if view.flipped { square.rotate() } else { square })
}
