//! A simple evaluation for each game.

#[cfg(feature = "backgammon")]
mod backgammon;
#[cfg(feature = "checkers")]
mod checkers;
#[cfg(feature = "chess")]
mod chess;
#[cfg(feature = "chess-variants")]
mod chess_variants;
#[cfg(feature = "draughts")]
mod draughts;
#[cfg(feature = "halma")]
mod halma;
#[cfg(feature = "ludo")]
mod ludo;
#[cfg(any(feature = "halma", feature = "ludo"))]
mod race;
#[cfg(feature = "tictactoe")]
mod tictactoe;

/// A simple [`Evaluator`](crate::Evaluator) for each game whose feature is on, in all its variants.
///
/// Its values, and so the moves of a bot that uses it, may improve from one release to the next.
///
/// ```
/// use chess_rules::prelude::*;
/// use rules_search::{Evaluator, Heuristic};
///
/// let rook_up: Position = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1".parse()?;
/// assert!(Heuristic.evaluate(&rook_up, Player::FIRST) > 400);
/// assert!(Heuristic.evaluate(&rook_up, Player::SECOND) < -400);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Heuristic;
