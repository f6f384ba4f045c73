//! Where each cell is drawn.

use rules_core::entry::{Area, Layout};

use crate::{Board, Cell};

/// The height of an equilateral triangle with sides of 1.
const STAR_ROW_HEIGHT: f32 = 0.866_025_4;

/// The distance in the picture between neighbours in a row.
pub(super) const PITCH: f32 = 40.0;
const MARGIN: f32 = 56.0;

/// The centre of a cell in the picture.
pub(super) fn center(board: Board, cell: Cell) -> Option<(f32, f32)> {
    board.point(cell).map(|(x, y)| (MARGIN + x * PITCH, MARGIN + y * PITCH))
}

pub(super) fn size(board: Board) -> (f32, f32) {
    let (width, height) = board.extent();
    (width * PITCH + 2.0 * MARGIN, height * PITCH + 2.0 * MARGIN)
}

/// The star's areas lie like bricks, so that every click between its holes counts for one.
pub(crate) fn layout(board: Board) -> Layout<Cell> {
    let height = if board.is_star() { STAR_ROW_HEIGHT * PITCH } else { PITCH };
    let place = |cell| Some((cell, Area::around(center(board, cell)?, (PITCH, height))));
    Layout::new(size(board), board.cells().filter_map(place))
}

impl Board {
    /// Where to draw a cell: `(x, y)` from the top left with y growing downwards, and with
    /// neighbours in a row 1 apart. All points lie between `(0, 0)` and [`extent`](Self::extent).
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// // The tip of the star is at the top, in the middle.
    /// let (width, _) = Board::Star.extent();
    /// assert_eq!(Board::Star.point("a1".parse()?), Some((width / 2.0, 0.0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn point(self, cell: Cell) -> Option<(f32, f32)> {
        let (x, y) = self.coordinates(cell)?;
        let x = f32::from(x);
        let y = f32::from(y);
        if !self.is_star() {
            return Some((x, y));
        }
        // The centre is 6 holes from the left and 8 rows down, and each row shifts by half a hole.
        Some((6.0 + x + y / 2.0, (y + 8.0) * STAR_ROW_HEIGHT))
    }

    /// The greatest x and the greatest y of any [`point`](Self::point).
    pub fn extent(self) -> (f32, f32) {
        let last = f32::from(self.rows() - 1);
        if self.is_star() { (12.0, last * STAR_ROW_HEIGHT) } else { (last, last) }
    }
}
