//! Where things stand in a drawing of the board.

use rules_core::entry::{Grid, Layout};

use crate::set::Set;
use crate::{Side, Square, Variant};

pub(super) const CELL: f32 = 56.0;
pub(super) const MARGIN: f32 = 22.0;

pub(super) const fn grid(variant: Variant, flipped: bool) -> Grid {
    Grid::new(variant.board_size(), variant.board_size(), CELL, MARGIN).flipped(flipped)
}

pub(crate) fn layout(variant: Variant, flipped: bool) -> Layout<Square> {
    let grid = grid(variant, flipped);
    let geometry = variant.geometry();
    let cell = |bit| {
        let (row, column) = geometry.place(bit);
        (variant.name_of(bit), grid.area(column, row))
    };
    let near = if flipped { Side::Black } else { Side::White };
    Layout::new(grid.size(), geometry.all.members().map(cell)).with_near(variant.player(near))
}
