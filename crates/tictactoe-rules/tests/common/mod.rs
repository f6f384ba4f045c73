//! The positions that the tests run over.

use std::collections::HashSet;

use tictactoe_rules::prelude::*;

/// Every position that a game can reach.
pub(crate) fn all_positions() -> HashSet<Position> {
    let mut seen = HashSet::new();
    let mut waiting = vec![Position::default()];
    while let Some(position) = waiting.pop() {
        if seen.insert(position) {
            waiting.extend(position.legal_moves().iter().map(|&mv| position.play_unchecked(mv)));
        }
    }
    seen
}
