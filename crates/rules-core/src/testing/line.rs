//! A line of play: what samplers give, and what a failure shrinks to.

use alloc::vec::Vec;
use core::fmt;

use super::shrink::Shrinker;
use crate::{Game, GameState, Notation};

/// A start and legal moves from it. `Display` gives the start's text and the moves as players
/// write them.
///
/// ```
/// use rules_core::GameState;
/// use rules_core::testing::Sampler;
///
/// let line = Sampler::<chess_rules::Position>::new().lines(1).next().unwrap();
/// let mut position = *line.start();
/// for &mv in line.moves() {
///     position = position.play(mv)?;
/// }
/// assert_eq!(position, *line.position());
/// # Ok::<(), chess_rules::IllegalMove>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Line<P: GameState> {
    start: P,
    moves: Vec<P::Move>,
    position: P,
}

impl<P: GameState> Line<P> {
    pub(super) fn new(start: P) -> Self {
        Self { position: start.clone(), start, moves: Vec::new() }
    }

    /// Adds a move that is known to be legal.
    pub(super) fn push(&mut self, mv: P::Move) {
        self.position = self.position.play_unchecked(mv);
        self.moves.push(mv);
    }

    /// The first position.
    pub fn start(&self) -> &P {
        &self.start
    }

    /// The moves and rolls, in order.
    pub fn moves(&self) -> &[P::Move] {
        &self.moves
    }

    /// The last position.
    pub fn position(&self) -> &P {
        &self.position
    }

    /// Every position, from the first to the last.
    ///
    /// ```
    /// use rules_core::testing::Sampler;
    ///
    /// let line = Sampler::<tictactoe_rules::Position>::new().lines(1).next().unwrap();
    /// assert_eq!(line.positions().count(), line.moves().len() + 1);
    /// ```
    pub fn positions(&self) -> impl Iterator<Item = P> {
        let mut moves = self.moves.iter();
        let next = move |position: &P| Some(position.play_unchecked(*moves.next()?));
        core::iter::successors(Some(self.start.clone()), next)
    }

    /// The line as a game. It stops early if the referee ends the game, as for repetition.
    ///
    /// ```
    /// use rules_core::testing::Sampler;
    ///
    /// let line = Sampler::<tictactoe_rules::Position>::new().lines(1).next().unwrap();
    /// assert_eq!(line.to_game().position(), line.position());
    /// ```
    pub fn to_game(&self) -> Game<P> {
        let mut game = Game::new(self.start.clone());
        for &mv in &self.moves {
            if game.play(mv).is_err() {
                break;
            }
        }
        game
    }

    /// A short line from the same start that still `fails`, found by leaving out moves. The
    /// `proptest` strategies shrink in the same way.
    ///
    /// ```
    /// use chess_rules::Position;
    /// use rules_core::testing::{Line, Sampler};
    ///
    /// let has_capture = |line: &Line<Position>| line.position().occupied().len() < 32;
    /// let sampler = Sampler::uniform(Position::default(), 100);
    /// let long = sampler.lines(1).find(has_capture).unwrap();
    /// assert!(long.shrink(has_capture).moves().len() <= 7);
    /// ```
    #[must_use]
    pub fn shrink(self, mut fails: impl FnMut(&Self) -> bool) -> Self {
        let mut shrinker = Shrinker::new(self);
        while let Some(candidate) = shrinker.next_candidate() {
            if fails(&candidate) {
                shrinker.accept(candidate);
            }
        }
        shrinker.best().clone()
    }

    /// The last move, or for an empty line the first legal one.
    #[cfg(any(feature = "proptest", feature = "arbitrary"))]
    pub(super) fn legal_move(&self) -> Option<LegalMove<P>> {
        let position = self.positions().take(self.moves.len().max(1)).last()?;
        let mv = self.moves.last().copied().or_else(|| position.legal_moves().first().copied())?;
        Some(LegalMove { position, mv })
    }
}

impl<P: GameState> fmt::Debug for Line<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // On one line even under `{:#?}`, which is how proptest prints a failure.
        write!(f, "{:?} and then {:?}", self.start, self.moves)
    }
}

impl<P: Notation> fmt::Display for Line<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.start)?;
        let mut separator = " and then ";
        for (position, &mv) in self.positions().zip(&self.moves) {
            write!(f, "{separator}{}", position.move_text(mv))?;
            separator = ", ";
        }
        Ok(())
    }
}

/// A position with one of its legal moves, as `proptest` and `arbitrary` generate it.
///
/// ```
/// # #[cfg(feature = "arbitrary")] {
/// use arbitrary::Unstructured;
/// use rules_core::GameState;
/// use rules_core::testing::LegalMove;
///
/// let legal: LegalMove<tictactoe_rules::Position> = Unstructured::new(&[]).arbitrary().unwrap();
/// assert!(legal.position.check(legal.mv).is_ok());
/// # }
/// ```
#[cfg(any(feature = "proptest", feature = "arbitrary"))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LegalMove<P: GameState> {
    /// The position before the move.
    pub position: P,
    /// The move or roll.
    pub mv: P::Move,
}
