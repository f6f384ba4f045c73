//! Counting move sequences, the standard test of a move generator.
//!
//! [`GameState::perft`] gives the plain count. This module splits it by first move, spreads it over
//! threads, and reads suites of expected counts.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::str::FromStr;

use crate::GameState;

/// The deepest count that a suite may ask for. Counting recurses once for each ply.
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

/// The count under each legal move, in the order of the moves. At depth 0 there are none.
pub fn divide<P: GameState>(position: &P, depth: u32) -> Vec<(P::Move, u64)> {
    let Some(rest) = depth.checked_sub(1) else { return Vec::new() };
    let moves = position.legal_moves();
    moves.iter().map(|&mv| (mv, position.play_unchecked(mv).perft(rest))).collect()
}

/// The same count as [`GameState::perft`], on the current rayon thread pool.
#[cfg(feature = "rayon")]
pub fn parallel<P: GameState>(position: &P, depth: u32) -> u64 {
    use rayon::prelude::*;

    /// Enough pieces of work that uneven ones average out.
    const TASKS_A_THREAD: usize = 64;

    fn split<P: GameState>(position: &P, depth: u32, tasks: usize) -> u64 {
        if depth <= 2 || tasks <= 1 {
            return position.perft(depth);
        }
        let moves = position.legal_moves();
        let tasks = tasks.div_ceil(moves.len().max(1));
        moves.par_iter().map(|&mv| split(&position.play_unchecked(mv), depth - 1, tasks)).sum()
    }
    split(position, depth, rayon::current_num_threads() * TASKS_A_THREAD)
}

/// One line of a perft suite, `POSITION ;D1 20 ;D2 400 ;id name`, read with `str::parse`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case<P> {
    /// Where to count from.
    pub position: P,
    /// Each depth with its expected count. There is at least one.
    pub counts: Vec<(u32, u64)>,
    /// The name given after `id`.
    pub id: Option<String>,
}

/// Why a line is not a [`Case`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseCaseError<E> {
    /// The text before the first `;` is not a position.
    #[error(transparent)]
    Position(E),
    /// A field is neither a count nor an id.
    #[error("`{0}` is neither a count such as `D2 400` nor an `id`")]
    Field(String),
    /// A depth is beyond [`MAX_DEPTH`].
    #[error("depth {0} is beyond the limit of {MAX_DEPTH}")]
    TooDeep(u32),
    /// There is nothing to check.
    #[error("the line has no count such as `;D1 20`")]
    NoCounts,
}

impl<P: FromStr> FromStr for Case<P> {
    type Err = ParseCaseError<P::Err>;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let mut fields = line.split(';').map(str::trim);
        let position = fields.next().unwrap_or("").parse().map_err(ParseCaseError::Position)?;
        let mut case = Self { position, counts: Vec::new(), id: None };
        for field in fields.filter(|field| !field.is_empty()) {
            let (name, value) = field.split_once(char::is_whitespace).unwrap_or((field, ""));
            let value = value.trim();
            if name == "id" {
                case.id = Some(value.trim_matches('"').to_string());
                continue;
            }
            let depth = name.strip_prefix(['D', 'd']).and_then(|depth| depth.parse().ok());
            match depth.zip(value.parse().ok()) {
                Some((depth, _)) if depth > MAX_DEPTH => {
                    return Err(ParseCaseError::TooDeep(depth));
                }
                Some(count) => case.counts.push(count),
                None => return Err(ParseCaseError::Field(field.chars().take(40).collect())),
            }
        }
        if case.counts.is_empty() { Err(ParseCaseError::NoCounts) } else { Ok(case) }
    }
}
