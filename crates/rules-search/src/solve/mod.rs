//! Solving small positions exactly.

#[cfg(any(feature = "checkers", feature = "draughts"))]
mod endings;
mod graph;
mod reachable;
mod stored;
mod worth;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use rules_core::{Game, GameState};

use reachable::Reachable;
use stored::Bytes;
pub use stored::LoadTablesError;
use worth::Worth;

const DEFAULT_MEMORY: usize = 256 << 20;

/// Finds who can force a win, how soon and how, in a game of two players without dice.
///
/// It works backward from the ends of the game, needs no files, and keeps what it has solved for the
/// next question. The [guide](crate::guide::endgames)
/// says what fits in its memory.
///
/// ```
/// use checkers_rules::prelude::*;
/// use rules_search::{Solver, Unsolved, Value};
///
/// let mut solver = Solver::new();
/// let position: Position = "B:WK8:B1,10".parse()?;
/// let solution = solver.solve(&position)?;
/// assert_eq!((solution.value, solution.plies), (Value::Win, Some(33)));
///
/// let next = solver.solve(&position.play(solution.best_moves[0])?)?;
/// assert_eq!((next.value, next.plies), (Value::Loss, Some(32)));
///
/// assert_eq!(solver.solve(&Position::default()), Err(Unsolved::TooLarge));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver<P> {
    method: Method<P>,
    memory: u64,
}

enum Method<P> {
    Reachable(Reachable<P>),
    Endings(Box<dyn Endings<P>>),
}

/// Tables by material, for a game whose positions can be numbered.
trait Endings<P>: Send + Sync {
    fn worth(&mut self, position: &P, memory: u64) -> Result<Worth, Unsolved>;
    fn solve_all(&mut self, position: &P, memory: u64) -> Result<(), Unsolved>;
    fn write(&self, out: &mut Vec<u8>);
    fn read(&mut self, bytes: &mut Bytes<'_>) -> Result<(), LoadTablesError>;
}

/// The result of best play for the player to move. [`Solver`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// The opponent can force a win.
    Loss,
    /// Neither player can force a win.
    Draw,
    /// The player to move can force a win.
    Win,
}

/// Prints `win`, `loss` or `draw`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// What a [`Solver`] has proved about a position. It has an example.
///
/// Draws by a count of moves, such as the 40-move rule, are ignored. A draw is a draw with them too.
/// A win stands if its [`plies`](Self::plies) fit in what is left of the count, and otherwise may not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<M> {
    /// The result for the player to move.
    pub value: Value,
    /// The plies until the game ends, if the winner hurries and the loser delays. A draw has none.
    pub plies: Option<u32>,
    /// Every move that keeps the value and the length. A finished game has none.
    pub best_moves: Vec<M>,
}

impl<M> Solution<M> {
    /// The same solution with its moves converted, such as to text.
    ///
    /// ```
    /// use rules_search::Solver;
    /// use tictactoe_rules::prelude::*;
    ///
    /// let position = Position::default().play("a1".parse()?)?;
    /// let solution = Solver::new().solve(&position)?.map(|mv| position.move_text(mv));
    /// assert_eq!(solution.best_moves, ["b2"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn map<N>(self, convert: impl FnMut(M) -> N) -> Solution<N> {
        let best_moves = self.best_moves.into_iter().map(convert).collect();
        Solution { value: self.value, plies: self.plies, best_moves }
    }
}

/// Why the value of a position is unknown. [`Solver`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolved {
    /// It needs more [memory](Solver::with_memory) than the solver may use.
    #[error("the position is too large to solve")]
    TooLarge,
    /// A roll can come up.
    #[error("a game with dice cannot be solved")]
    Dice,
    /// The game has this many players.
    #[error("only a game of two players can be solved, and this one has {0}")]
    Players(u8),
}

impl<P: GameState> Solver<P> {
    /// A solver that may use 256 MiB. It allocates only what a question needs.
    pub fn new() -> Self {
        #[cfg(any(feature = "checkers", feature = "draughts"))]
        let endings = endings::of_game();
        #[cfg(not(any(feature = "checkers", feature = "draughts")))]
        let endings = None;
        let method = match endings {
            Some(endings) => Method::Endings(endings),
            None => Method::Reachable(Reachable::new()),
        };
        Self { method, memory: DEFAULT_MEMORY as u64 }
    }

    /// This solver with another limit on its memory, which also limits its time. To stay within it, the
    /// solver may forget earlier answers. Memory that a position owns on the heap is not counted.
    ///
    /// ```
    /// use rules_search::{Solver, Unsolved};
    ///
    /// let start = tictactoe_rules::Position::default();
    /// assert_eq!(Solver::new().with_memory(10_000).solve(&start), Err(Unsolved::TooLarge));
    /// assert!(Solver::new().with_memory(1_000_000).solve(&start).is_ok());
    /// ```
    #[must_use]
    pub fn with_memory(mut self, bytes: usize) -> Self {
        self.memory = bytes as u64;
        self
    }

    /// The value of `position`, its length and its best moves. [`Solver`] has an example.
    ///
    /// # Errors
    ///
    /// If the position is too large, or the game has dice or does not have two players.
    pub fn solve(&mut self, position: &P) -> Result<Solution<P::Move>, Unsolved> {
        let worth = self.worth(position)?;
        let mover = position.turn().player();
        let mut ranked = Vec::new();
        for mv in position.legal_moves() {
            let after = position.play_unchecked(mv);
            ranked.push((mv, self.worth(&after)?.before(after.turn().player() != mover)));
        }
        let best = ranked.iter().map(|&(_, worth)| worth).max();
        ranked.retain(|&(_, worth)| Some(worth) == best);
        let best_moves = ranked.into_iter().map(|(mv, _)| mv).collect();
        Ok(Solution { value: worth.value(), plies: worth.plies(), best_moves })
    }

    /// Solves ahead of time: in checkers and draughts every position with the rules of `position` and
    /// at most as many pieces, and in other games all that can follow it. [`save`](Self::save) has an
    /// example.
    ///
    /// # Errors
    ///
    /// As [`solve`](Self::solve).
    pub fn solve_all(&mut self, position: &P) -> Result<(), Unsolved> {
        match &mut self.method {
            Method::Endings(endings) => endings.solve_all(position, self.memory),
            Method::Reachable(_) => self.worth(position).map(drop),
        }
    }

    /// Host: ends `game` as a [proved draw](rules_core::Reason::ProvedDraw) if neither player can force
    /// a win, and returns whether it did. A game that is over, won or not solved stays as it is.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    /// use rules_search::Solver;
    ///
    /// let mut solver = Solver::new();
    /// let mut game = Game::new("B:WK32:BK1".parse::<Position>()?);
    /// assert!(solver.rule_draw(&mut game));
    /// assert_eq!(game.outcome(), Some(Outcome::draw(Reason::ProvedDraw)));
    ///
    /// let mut two_against_one = Game::new("B:WK32:BK1,K2".parse()?);
    /// assert!(!solver.rule_draw(&mut two_against_one));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rule_draw(&mut self, game: &mut Game<P>) -> bool {
        !game.is_over()
            && self.worth(game.position()) == Ok(Worth::DRAW)
            && game.record_proved_draw().is_ok()
    }

    fn worth(&mut self, position: &P) -> Result<Worth, Unsolved> {
        if position.player_count() != 2 {
            return Err(Unsolved::Players(position.player_count()));
        }
        if let Some(outcome) = position.outcome() {
            return Ok(Worth::of(&outcome, position.turn().player()));
        }
        match &mut self.method {
            Method::Reachable(reachable) => reachable.worth(position, self.memory),
            Method::Endings(endings) => endings.worth(position, self.memory),
        }
    }
}

impl<P: GameState> Default for Solver<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P> fmt::Debug for Solver<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("memory", &self.memory).finish_non_exhaustive()
    }
}
