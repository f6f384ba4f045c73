//! Testing another move generator against a game of this family.
//!
//! Everything crosses as text, so the generator under test needs none of our types. It is asked
//! about built-in positions and then about sampled ones, and its lists are compared by meaning.

mod fault;
mod listing;
mod trial;

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

pub use self::fault::Fault;
pub use self::trial::Trial;
use self::trial::{Reach, trials};
use super::{Sample, catch_panic};
use crate::Notation;

/// How many trials follow the built-in ones, when they are lists and when they are counts.
const LISTS: usize = 3000;
const COUNTS: usize = 1500;

/// A game that other move generators can be tested against, by [`check_moves`], [`check_play`] and
/// [`check_perft`]. Every method is provided, so an empty `impl` will do for a game of your own.
///
/// ```
/// use chess_rules::prelude::*;
/// use rules_core::testing::Reference;
///
/// let start = Position::default();
/// let e4 = start.parse_move("e4")?;
/// assert_eq!(start.meanings("e2-e4"), [e4]);
/// assert_eq!(start.plain_move_text(e4), "e2e4");
/// assert!(start.play(e4)?.plain_text().ends_with(" b KQkq e3 0 1"));
/// assert!(start.is_fair_test() && !start.has_twins(e4) && start.suite().len() > 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Reference: Sample + Notation {
    /// Positions that each try one rule of this start, with legal moves to play from them.
    fn suite(&self) -> Vec<(Self, Vec<Self::Move>)> {
        Vec::new()
    }

    /// Whether every right generator can be expected to handle this composed position.
    fn is_fair_test(&self) -> bool {
        true
    }

    /// The position as other programs read it.
    fn plain_text(&self) -> String {
        self.to_string()
    }

    /// A legal move as other programs write it.
    fn plain_move_text(&self, mv: Self::Move) -> String {
        self.move_text(mv)
    }

    /// The legal moves that a text may stand for.
    fn meanings(&self, text: &str) -> Vec<Self::Move> {
        self.parse_move(text).into_iter().collect()
    }

    /// Whether this legal move can be made in several ways, such as by two routes. A generator may
    /// then list any number of them.
    fn has_twins(&self, _mv: Self::Move) -> bool {
        false
    }
}

/// Tests your generator's lists of moves, on built-in and sampled positions under the rules of
/// `start`.
///
/// `generate` is given a position as text, which is FEN in chess, checkers and draughts. It returns
/// the legal moves in any order, and in any spelling that the game reads. A forced pass may be left
/// out. Every run asks the same questions.
///
/// ```
/// use rules_core::testing::check_moves;
/// use tictactoe_rules::prelude::*;
///
/// // It plays on after a win.
/// let empty_cells = |text: &str| {
///     let cells = "a3 b3 c3 a2 b2 c2 a1 b1 c1".split(' ').zip(text.replace('/', "").into_bytes());
///     cells.filter(|&(_, mark)| mark == b'.').map(|(cell, _)| cell).collect::<Vec<_>>()
/// };
/// let fault = check_moves(&Position::default(), empty_cells).unwrap_err();
/// assert!(fault.position.parse::<Position>()?.outcome().is_some());
/// assert!(fault.missing.is_empty() && !fault.extra.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The first position in which the generator is wrong or, with `std`, panics.
pub fn check_moves<P: Reference, I: IntoIterator<Item: ToString>>(
    start: &P,
    mut generate: impl FnMut(&str) -> I,
) -> Result<(), Box<Fault>> {
    check(start, Reach::Lists, LISTS, &mut |position, _, _| counted_once(generate(position)))
}

/// Tests as [`check_moves`] does, and also how your generator plays a move.
///
/// `generate` is given a position and moves to play from it, and lists the legal moves after them.
/// The moves are spelled as it listed them.
///
/// ```
/// use rules_core::testing::check_play;
/// use tictactoe_rules::prelude::*;
///
/// let generate = |text: &str, moves: &[String]| {
///     let mut position: Position = text.parse().unwrap();
///     for mv in moves {
///         position = position.play(mv.parse().unwrap()).unwrap();
///     }
///     position.legal_moves()
/// };
/// assert_eq!(check_play(&Position::default(), generate), Ok(()));
/// ```
///
/// # Errors
///
/// As `check_moves`, with the fewest moves that show the fault.
pub fn check_play<P: Reference, I: IntoIterator<Item: ToString>>(
    start: &P,
    mut generate: impl FnMut(&str, &[String]) -> I,
) -> Result<(), Box<Fault>> {
    check(start, Reach::Lines, LISTS, &mut |position, moves, _| {
        counted_once(generate(position, moves))
    })
}

/// Tests as [`check_play`] does, and also how your generator undoes a move. This is the call for a
/// chess engine, and what `rules perft chess --engine` runs.
///
/// `divide` is also given a depth of 1 or more. It returns each legal move with the perft count
/// under it, which is 1 at depth 1. It counts as [`GameState::perft`](crate::GameState::perft) does.
///
/// ```
/// use chess_rules::prelude::*;
/// use rules_core::testing::check_perft;
///
/// // It promotes only to a queen.
/// let divide = |fen: &str, moves: &[String], depth: u32| {
///     let mut position: Position = fen.parse().unwrap();
///     for text in moves {
///         position = position.play_unchecked(position.parse_move(text).unwrap());
///     }
///     let mut moves = position.legal_moves();
///     moves.retain(|mv| mv.promotion().is_none_or(|role| role == Role::Queen));
///     moves.into_iter().map(move |mv| (mv, position.play_unchecked(mv).perft(depth - 1)))
/// };
/// let fault = check_perft(&Position::default(), divide).unwrap_err();
/// assert!(fault.missing.iter().any(|mv| mv.ends_with('n')));
/// ```
///
/// # Errors
///
/// As `check_play`.
pub fn check_perft<P: Reference, T: ToString, I: IntoIterator<Item = (T, u64)>>(
    start: &P,
    mut divide: impl FnMut(&str, &[String], u32) -> I,
) -> Result<(), Box<Fault>> {
    check(start, Reach::Counts, COUNTS, &mut |position, moves, depth| {
        let counts = divide(position, moves, depth).into_iter();
        counts.map(|(mv, count)| (mv.to_string(), count)).collect()
    })
}

/// Each move that a generator lists, with the count under it.
type Counts = Vec<(String, u64)>;

fn counted_once(moves: impl IntoIterator<Item: ToString>) -> Counts {
    moves.into_iter().map(|mv| (mv.to_string(), 1)).collect()
}

fn check<P: Reference>(
    start: &P,
    reach: Reach,
    samples: usize,
    divide: &mut dyn FnMut(&str, &[String], u32) -> Counts,
) -> Result<(), Box<Fault>> {
    let mut guarded = |position: &str, moves: &[String], depth| {
        catch_panic(|| divide(position, moves, depth)).map_err(|panic| {
            Box::new(Fault { panic: Some(panic), ..Fault::at(position, moves, depth) })
        })
    };
    for trial in trials(start, reach, samples) {
        if let Some(fault) = trial.run(&mut guarded)? {
            return Err(Box::new(fault));
        }
    }
    Ok(())
}
