//! The checks of move entry and symmetries.

mod choices;
mod pieces;
mod symmetry;

use super::Violation;
use crate::Symmetric;
use crate::entry::Entry;

/// Runs the checks of move entry on each of `positions`.
///
/// - Following the choices reaches exactly the legal moves, and never a dead end. A choice that is
///   not open is refused and changes nothing, and the text of each choice reads back.
/// - The effects of each move, and each complete draft, give the pieces of the next position.
/// - No two cells overlap in the layout, and every piece, choice and effect is on a cell.
///
/// It visits every draft of each position.
///
/// ```
/// use rules_core::testing::{check_entry, random_positions};
///
/// let start = tictactoe_rules::Position::default();
/// assert_eq!(check_entry(random_positions(&start, 1).take(100)), Ok(()));
/// ```
///
/// # Errors
///
/// The first promise that is broken.
pub fn check_entry<P: Entry>(positions: impl IntoIterator<Item = P>) -> Result<(), Violation> {
    let mut explorer = choices::Explorer::new();
    let mut checked_layouts = None;
    for position in positions {
        let layouts = [position.layout(false), position.layout(true)];
        if checked_layouts.as_ref() != Some(&layouts) {
            pieces::check_layouts(&position, &layouts)?;
        }
        pieces::check_effects(&position, &layouts[0])?;
        explorer.explore(&position, &layouts[0])?;
        checked_layouts = Some(layouts);
    }
    Ok(())
}

/// Checks every symmetry of each of `positions`.
///
/// It must map the legal moves to those of the image, commute with playing them, and take the
/// pieces, the turn and the outcome along. Its inverse must lead back.
///
/// ```
/// use rules_core::testing::{check_symmetries, random_positions};
///
/// let start = tictactoe_rules::Position::default();
/// assert_eq!(check_symmetries(random_positions(&start, 1).take(100)), Ok(()));
/// ```
///
/// # Errors
///
/// The first promise that is broken.
pub fn check_symmetries<P: Symmetric + Entry>(
    positions: impl IntoIterator<Item = P>,
) -> Result<(), Violation> {
    positions.into_iter().try_for_each(|position| symmetry::check(&position))
}
