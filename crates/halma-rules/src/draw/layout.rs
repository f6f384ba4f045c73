//! Where each cell is drawn.

use crate::{Board, Cell};

/// The height of an equilateral triangle with sides of 1.
const STAR_ROW_HEIGHT: f32 = 0.866_025_4;

impl Board {
    /// Where to draw a cell: `(x, y)` from the top left with y growing downwards, and with
    /// neighbours in a row 1 apart. All points lie between `(0, 0)` and [`extent`](Self::extent).
    pub fn point(self, cell: Cell) -> Option<(f32, f32)> {
        let (x, y) = self.coordinates(cell)?;
        let (x, y) = (f32::from(x), f32::from(y));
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
