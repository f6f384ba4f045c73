//! Tools for property tests: samplers, and the checks that every game of the family passes.
//!
//! [`check_moves`], [`check_play`] and [`check_perft`] each test a move generator of your own in one
//! call.
//!
//! A [`Sampler`] gives positions, [lines](Line) of play and whole games. The `proptest` and
//! `arbitrary` features hand them to those crates.
//!
//! For a game of your own, feed positions to the conformance kit: [`check_rules`], or
//! [`check_notation`] if the game has text, and [`check_diagram`] if it can be drawn.
//!
//! The manual has a [page on testing](crate::guide::testing).

mod diagram;
mod entry;
#[cfg(feature = "arbitrary")]
mod fuzzing;
mod generator;
mod keys;
mod line;
mod macros;
mod panics;
mod places;
mod rules;
mod sample;
mod shrink;
#[cfg(feature = "proptest")]
pub mod strategies;
mod text;
mod violation;

#[cfg(feature = "arbitrary")]
#[doc(hidden)]
pub use arbitrary as __arbitrary;
pub use diagram::check_diagram;
pub use entry::{check_entry, check_symmetries};
pub use generator::{Fault, Reference, Trial, check_moves, check_perft, check_play};
#[cfg(any(feature = "proptest", feature = "arbitrary"))]
pub use line::LegalMove;
pub use line::Line;
#[doc(hidden)]
pub use panics::catch_panic;
#[cfg(feature = "proptest")]
#[doc(hidden)]
pub use proptest as __proptest;
use rules::Kit;
pub use sample::{Sample, Sampler, one_in, pick};
use violation::ensure;
pub use violation::{Check, Violation};

#[doc(inline)]
pub use crate::__arbitrary_position as arbitrary_position;
use crate::{Dice, GameState, Notation};

/// Random games start again after this many plies, so that endless ones do not crowd out openings.
const MAX_GAME: u32 = 1000;

/// A game is saved from one position in this many, since that costs more than all other checks.
const SAVE_EVERY: usize = 8;

/// An endless, seeded stream of the positions of random games from `start`, final ones included.
///
/// The stream changes only if the order of the game's legal moves does. Its moves are uniformly
/// random, so it seldom reaches the later phases of some games. A [`Sampler`] reaches them.
///
/// ```
/// use chess_rules::prelude::*;
/// use rules_core::testing::random_positions;
///
/// for position in random_positions(&Position::default(), 1).take(100) {
///     assert_eq!(position.to_string().parse(), Ok(position));
/// }
/// ```
pub fn random_positions<P: GameState>(start: &P, seed: u64) -> impl Iterator<Item = P> + use<P> {
    let start = start.clone();
    let mut dice = Dice::new(seed);
    let mut plies = 0;
    core::iter::successors(Some(start.clone()), move |position| {
        if plies < MAX_GAME
            && position.outcome().is_none()
            && let Some(mv) =
                crate::rules::playout::choose_any(position, &position.legal_moves(), &mut dice)
        {
            plies += 1;
            return Some(position.play_unchecked(mv));
        }
        plies = 0;
        Some(start.clone())
    })
}

/// Runs every check that needs only [`GameState`] on each of `positions`.
///
/// The moves of each position are also tried on later ones, where most are illegal, and each
/// position is compared with equal ones that were reached another way.
///
/// ```
/// use rules_core::testing::{check_rules, random_positions};
///
/// let start = ludo_rules::Position::default();
/// assert_eq!(check_rules(random_positions(&start, 1).take(100)), Ok(()));
/// ```
///
/// # Errors
///
/// The first promise that is broken.
pub fn check_rules<P: GameState>(positions: impl IntoIterator<Item = P>) -> Result<(), Violation> {
    let mut kit = Kit::new();
    positions.into_iter().try_for_each(|position| kit.examine(&position))
}

/// Runs [`check_rules`] and the checks of position and move text on each of `positions`. From the
/// first and every eighth, it also saves and loads a short game.
///
/// ```
/// use rules_core::testing::{Sampler, check_notation};
///
/// let sampler = Sampler::<tictactoe_rules::Position>::new();
/// assert_eq!(check_notation(sampler.positions(1).take(100)), Ok(()));
/// ```
///
/// # Errors
///
/// The first promise that is broken.
pub fn check_notation<P: Notation>(
    positions: impl IntoIterator<Item = P>,
) -> Result<(), Violation> {
    let mut kit = Kit::new();
    let mut texts = text::Texts::default();
    let mut dice = Dice::new(0);
    for (index, position) in positions.into_iter().enumerate() {
        kit.examine(&position)?;
        if index == 0 {
            text::check_names(&position)?;
        }
        text::check_text(&position)?;
        texts.examine(&position, kit.strangers(), &mut dice)?;
        if index % SAVE_EVERY == 0 {
            text::check_save(&position, &mut dice)?;
        }
    }
    Ok(())
}
