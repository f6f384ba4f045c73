//! Where things stand in a drawing of the board.

use rules_core::View;

use crate::Square;

/// The square that `view` shows at a row and column of the picture.
pub(super) fn shown(view: &View<Square>, row: u8, column: u8) -> Option<Square> {
    Square::at(row, column).map(|square| if view.flipped { square.rotate() } else { square })
}
