//! Alpha-beta search: its settings and its results.

mod rank;
mod searcher;
mod table;
mod window;

use alloc::vec::Vec;
use core::ops::ControlFlow;

use rules_core::{Dice, Game, GameState};

use self::searcher::Searcher;
use self::table::Transpositions;
use crate::bot::{awaits_choice, shuffle};
use crate::{Bot, Evaluator, History};

const MAX_DEPTH: u8 = 64;
const DEFAULT_TABLE_BYTES: usize = 16 << 20;

/// When an [`AlphaBeta`] search ends: at whichever limit comes first.
///
/// ```
/// use chess_rules::Position;
/// use rules_search::{AlphaBeta, Budget, Heuristic, History};
///
/// let mut search = AlphaBeta::new(Heuristic, Budget::nodes(100_000).with_depth(2));
/// assert_eq!(search.analyze(&Position::default(), &History::new()).unwrap().depth, 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Budget {
    nodes: u64,
    depth: u8,
}

impl Budget {
    /// Until the game is solved, the callback stops the search, or it is 64 plies deep.
    pub const UNLIMITED: Self = Self { nodes: u64::MAX, depth: MAX_DEPTH };

    /// At most this many positions, those of the quiescence search included.
    ///
    /// ```
    /// use chess_rules::Position;
    /// use rules_search::{AlphaBeta, Budget, Heuristic, History};
    ///
    /// let mut search = AlphaBeta::new(Heuristic, Budget::nodes(1_000));
    /// let analysis = search.analyze(&Position::default(), &History::new()).unwrap();
    /// assert!(analysis.nodes <= 1_000);
    /// ```
    pub const fn nodes(nodes: u64) -> Self {
        Self { nodes, depth: MAX_DEPTH }
    }

    /// This many plies ahead. Rolls do not count. A number outside 1 to 64 is taken as the nearer of
    /// the two.
    ///
    /// ```
    /// use checkers_rules::Position;
    /// use rules_search::{AlphaBeta, Budget, Heuristic, History};
    ///
    /// let mut search = AlphaBeta::new(Heuristic, Budget::depth(3));
    /// assert_eq!(search.analyze(&Position::default(), &History::new()).unwrap().depth, 3);
    /// ```
    pub fn depth(plies: u32) -> Self {
        Self::UNLIMITED.with_depth(plies)
    }

    /// The same number of nodes, with a limit on the [depth](Self::depth).
    #[must_use]
    pub fn with_depth(self, plies: u32) -> Self {
        Self { depth: plies.clamp(1, MAX_DEPTH.into()) as u8, ..self }
    }
}

/// What an [`AlphaBeta`] search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis<M> {
    /// The move to play.
    pub best: M,
    /// Its value to the mover, in the evaluator's unit. See [`POINT`](crate::POINT) for decided games.
    pub value: i64,
    /// The expected moves, from `best` up to the first roll (the principal variation).
    pub line: Vec<M>,
    /// The depth to which every move was searched. It is 0 if the search ended sooner.
    pub depth: u32,
    /// How many positions were visited.
    pub nodes: u64,
}

/// What the callback of [`AlphaBeta::analyze_with`] is told.
#[derive(Debug)]
#[non_exhaustive]
pub struct Progress<'a, M> {
    /// How many positions have been visited.
    pub nodes: u64,
    /// The result of the depth that has just been completed, if one has.
    pub completed: Option<&'a Analysis<M>>,
}

/// Alpha-beta search with iterative deepening, a transposition table and killer moves.
///
/// It averages over rolls by their weights (expectiminimax), and with more than two players assumes
/// that all play against the mover (paranoid search). It prunes nothing that could change the value.
///
/// No search depends on an earlier one. Keeping an `AlphaBeta` only saves allocating its table.
///
/// ```
/// use chess_rules::prelude::*;
/// use rules_search::{AlphaBeta, Budget, Heuristic, History, POINT};
///
/// let position: Position = "7k/8/8/8/8/8/R7/1R2K3 w - - 0 1".parse()?;
/// let mut search = AlphaBeta::new(Heuristic, Budget::depth(4)).with_table_bytes(1 << 20);
/// let mate_in_two = search.analyze(&position, &History::new()).unwrap();
/// assert_eq!(mate_in_two.value, POINT - 3);
/// assert_eq!(mate_in_two.line.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct AlphaBeta<E> {
    evaluator: E,
    budget: Budget,
    table_bytes: usize,
    table: Transpositions,
}

impl<E> AlphaBeta<E> {
    /// A search that spends `budget` on each move.
    pub const fn new(evaluator: E, budget: Budget) -> Self {
        Self { evaluator, budget, table_bytes: DEFAULT_TABLE_BYTES, table: Transpositions::new() }
    }

    /// This search with a transposition table of at most `bytes`. The default is 16 MiB. A small
    /// budget takes only as much as it can fill.
    #[must_use]
    pub const fn with_table_bytes(mut self, bytes: usize) -> Self {
        self.table_bytes = bytes;
        self
    }

    /// Changes the budget of later searches.
    ///
    /// ```
    /// use chess_rules::Position;
    /// use rules_search::{AlphaBeta, Budget, Heuristic, History};
    ///
    /// let mut search = AlphaBeta::new(Heuristic, Budget::depth(6));
    /// search.set_budget(Budget::depth(1));
    /// assert_eq!(search.analyze(&Position::default(), &History::new()).unwrap().depth, 1);
    /// ```
    pub const fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// Searches `position`, which followed `history`. Returns `None` if a roll is due or there is no
    /// move.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    /// use rules_search::{AlphaBeta, Budget, Heuristic, History};
    ///
    /// let position: Position = "q3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1".parse()?;
    /// let mut search = AlphaBeta::new(Heuristic, Budget::depth(3));
    /// let fork = search.analyze(&position, &History::new()).unwrap();
    /// assert_eq!(position.move_text(fork.best), "Nc7+");
    /// assert!(fork.value > 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyze<P>(&mut self, position: &P, history: &History) -> Option<Analysis<P::Move>>
    where
        P: GameState,
        E: Evaluator<P>,
    {
        self.analyze_with(position, history, |_| ControlFlow::Continue(()))
    }

    /// As [`analyze`](Self::analyze), but calls `watch` after each depth and every 1,024 nodes. When
    /// that returns `Break`, the result is that of the last complete depth. Use it for a time limit.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use chess_rules::Position;
    /// use rules_search::{AlphaBeta, Budget, Heuristic, History};
    ///
    /// let mut search = AlphaBeta::new(Heuristic, Budget::UNLIMITED);
    /// let analysis = search.analyze_with(&Position::default(), &History::new(), |progress| {
    ///     if progress.nodes < 2_048 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    /// });
    /// assert_eq!(analysis.unwrap().nodes, 2_048);
    /// ```
    pub fn analyze_with<P>(
        &mut self,
        position: &P,
        history: &History,
        mut watch: impl FnMut(Progress<'_, P::Move>) -> ControlFlow<()>,
    ) -> Option<Analysis<P::Move>>
    where
        P: GameState,
        E: Evaluator<P>,
    {
        if position.turn().is_roll() {
            return None;
        }
        if let Some(mv) = self.evaluator.known_move(position) {
            return self.search(position, &mut [mv], history, &mut watch);
        }
        self.search(position, &mut position.legal_moves(), history, &mut watch)
    }

    /// Like [`analyze_with`](Self::analyze_with), but chooses only among those of `moves` that are
    /// legal, as UCI's `searchmoves` asks. `None` if there is no such move.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use chess_rules::prelude::*;
    /// use rules_search::{AlphaBeta, Budget, Heuristic, History};
    ///
    /// let start = Position::default();
    /// let h4 = start.parse_move("h4")?;
    /// let mut search = AlphaBeta::new(Heuristic, Budget::depth(2));
    /// let go_on = |_: rules_search::Progress<'_, Move>| ControlFlow::Continue(());
    /// let analysis = search.analyze_among(&start, &[h4], &History::new(), go_on);
    /// assert_eq!(analysis.unwrap().best, h4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyze_among<P>(
        &mut self,
        position: &P,
        moves: &[P::Move],
        history: &History,
        mut watch: impl FnMut(Progress<'_, P::Move>) -> ControlFlow<()>,
    ) -> Option<Analysis<P::Move>>
    where
        P: GameState,
        E: Evaluator<P>,
    {
        if position.turn().is_roll() {
            return None;
        }
        let mut legal = position.legal_moves().to_vec();
        legal.retain(|mv| moves.contains(mv));
        self.search(position, &mut legal, history, &mut watch)
    }

    fn search<P>(
        &mut self,
        position: &P,
        moves: &mut [P::Move],
        history: &History,
        watch: &mut searcher::Watch<'_, P::Move>,
    ) -> Option<Analysis<P::Move>>
    where
        P: GameState,
        E: Evaluator<P>,
    {
        self.table.prepare(self.table_bytes, self.budget.nodes);
        Searcher::new(position, &self.evaluator, &mut self.table, history, self.budget, watch)
            .deepen(position, moves)
    }
}

/// The dice choose among equally good moves, and a lone move is played without a search.
impl<P: GameState, E: Evaluator<P>> Bot<P> for AlphaBeta<E> {
    fn choose(&mut self, game: &Game<P>, dice: &mut Dice) -> Option<P::Move> {
        if !awaits_choice(game) {
            return None;
        }
        if let Some(mv) = self.evaluator.known_move(game.position()) {
            return Some(mv);
        }
        let mut moves = game.legal_moves();
        if let [only] = *moves {
            return Some(only);
        }
        shuffle(&mut moves, dice);
        let history = History::of(game);
        let analysis =
            self.search(game.position(), &mut moves, &history, &mut |_| ControlFlow::Continue(()))?;
        Some(analysis.best)
    }
}
