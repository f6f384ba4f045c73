//! Counting move sequences, the standard test of a move generator.
//!
//! [`GameState::perft`] gives the plain count. This module splits it by first move, spreads it over
//! threads, and reads suites of expected counts. A `Counter` adds a hash table and progress.
//! [`compare_moves`] and `Counter::compare` find where another generator goes wrong.

mod case;
mod compare;
#[cfg(feature = "std")]
mod counter;
#[cfg(feature = "std")]
mod prefetch;
#[cfg(feature = "std")]
mod suite;
#[cfg(feature = "std")]
mod table;

use alloc::vec::Vec;

pub use self::case::{Case, ParseCaseError};
#[cfg(feature = "std")]
pub use self::compare::CompareError;
pub use self::compare::{Difference, Miscount, compare_moves};
#[cfg(feature = "std")]
pub use self::counter::{CountError, Counter};
#[cfg(feature = "std")]
pub use self::suite::{Suite, SuiteError};
use crate::GameState;

/// The deepest count that a suite or a `Counter` may ask for. Counting recurses once for each ply.
pub const MAX_DEPTH: u32 = 128;

pub(crate) fn count<P: GameState>(position: &P, depth: u32) -> u64 {
    fn descend<P: GameState>(position: &P, lists: &mut [P::Moves]) -> u64 {
        let Some((moves, deeper)) = lists.split_first_mut() else {
            return position.count_moves() as u64;
        };
        position.generate(moves);
        moves.iter().map(|&mv| descend(&position.play_unchecked(mv), deeper)).sum()
    }
    match depth {
        0 => 1,
        _ => descend(position, &mut alloc::vec![P::Moves::default(); depth as usize - 1]),
    }
}

/// Each legal move, with how many of the sequences of `depth` moves begin with it. At depth 0 the
/// list is empty.
///
/// ```
/// use chess_rules::prelude::*;
/// use rules_core::perft::divide;
///
/// let counts = divide(&Position::default(), 3);
/// assert!(counts.contains(&(Move::new(Square::E2, Square::E4), 600)));
/// assert_eq!(counts.iter().map(|(_, count)| count).sum::<u64>(), 8_902);
/// ```
pub fn divide<P: GameState>(position: &P, depth: u32) -> Vec<(P::Move, u64)> {
    let Some(rest) = depth.checked_sub(1) else { return Vec::new() };
    let moves = position.legal_moves();
    moves.iter().map(|&mv| (mv, position.play_unchecked(mv).perft(rest))).collect()
}
