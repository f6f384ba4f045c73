//! Random games.

use crate::{GameState, Outcome, Random};

/// Where a random game stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Playout<P: GameState> {
    /// The last position.
    pub position: P,
    /// How many moves and rolls were played.
    pub plies: u64,
    /// The result, or `None` if the game was cut short. That is not a draw.
    pub outcome: Option<Outcome<P::Ending>>,
}

impl<P: GameState> Playout<P> {
    /// For an override of [`GameState::playout`]: the game that stopped at `position`.
    #[inline]
    pub fn new(position: P, plies: u64) -> Self {
        Self { outcome: position.outcome(), position, plies }
    }
}

#[inline]
pub(crate) fn run<P: GameState, R: Random + ?Sized>(
    start: &P,
    random: &mut R,
    max_plies: u64,
) -> Playout<P> {
    let mut position = start.clone();
    let mut scratch = P::Moves::default();
    let mut plies = 0;
    loop {
        let outcome = position.outcome();
        if outcome.is_some() || plies == max_plies {
            return Playout { position, plies, outcome };
        }
        let Some(mv) = position.random_move(random, &mut scratch) else {
            return Playout { position, plies, outcome };
        };
        position = position.play_unchecked(mv);
        plies += 1;
    }
}

/// Picks among the legal `moves` of `position` in the one way that seeds rely on.
#[inline]
pub(crate) fn choose<P: GameState, R: Random + ?Sized>(
    position: &P,
    moves: &[P::Move],
    random: &mut R,
) -> Option<P::Move> {
    position.playout_move().or_else(|| choose_any(position, moves, random))
}

/// As [`choose`], but it may pick any move.
#[inline]
pub(crate) fn choose_any<P: GameState, R: Random + ?Sized>(
    position: &P,
    moves: &[P::Move],
    random: &mut R,
) -> Option<P::Move> {
    if moves.len() <= 1 {
        return moves.first().copied();
    }
    if !position.turn().is_roll() {
        return moves.get(random.below(moves.len() as u32) as usize).copied();
    }
    let total = moves.iter().fold(0, |sum: u32, &roll| sum.saturating_add(position.weight(roll)));
    let mut ticket = random.below(total);
    for &roll in moves {
        match ticket.checked_sub(position.weight(roll)) {
            Some(rest) => ticket = rest,
            None => return Some(roll),
        }
    }
    None
}
