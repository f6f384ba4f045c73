//! Where things stand in a drawing of the board.

use rules_core::View;

use crate::{File, Rank, Square};

/// The files from the left and the ranks from the top, as `view` sees them.
pub(super) fn as_seen(view: &View<Square>) -> ([File; 8], [Rank; 8]) {
    let (mut files, mut ranks) = (File::ALL, Rank::ALL);
    if view.flipped {
        files.reverse();
    } else {
        ranks.reverse();
    }
    (files, ranks)
}
