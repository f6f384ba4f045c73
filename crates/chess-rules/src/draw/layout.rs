//! Where things stand in a drawing of the board.

use rules_core::View;
use rules_core::entry::{Grid, Layout};

use crate::{File, Rank, Side, Square};

pub(crate) const GRID: Grid = Grid::new(8, 8, 50.0, 22.0);

pub(crate) fn layout(flipped: bool) -> Layout<Square> {
    let grid = GRID.flipped(flipped);
    let area =
        |square: Square| grid.area(square.file().index() as u8, 7 - square.rank().index() as u8);
    let near = if flipped { Side::Black } else { Side::White };
    Layout::new(grid.size(), Square::all().map(|square| (square, area(square))))
        .with_near(near.player())
}

/// The files from the left and the ranks from the top, as `view` sees them.
pub(super) fn as_seen(view: &View<Square>) -> ([File; 8], [Rank; 8]) {
    let mut files = File::ALL;
    let mut ranks = Rank::ALL;
    if view.flipped {
        files.reverse();
    } else {
        ranks.reverse();
    }
    (files, ranks)
}
