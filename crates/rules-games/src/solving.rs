//! Solving a position of any game.

use std::sync::{MutexGuard, PoisonError};

use rules_core::{AnyGame, Hosted};
use rules_search::{Solution, Solver, Unsolved};

use crate::typed::Typed;
use crate::{AnyPosition, Games, Parts};

pub(crate) trait AnySolver {
    fn solve(&self) -> Result<Solution<String>, Unsolved>;
    fn is_solved_ending(&self) -> bool;
    fn set_memory(&self, bytes: usize);
    fn rule_draw(&self, game: &mut dyn AnyGame) -> bool;
}

impl<P: Hosted> AnySolver for Typed<P> {
    fn solve(&self) -> Result<Solution<String>, Unsolved> {
        let solution = self.parts.solver().solve(&self.position)?;
        Ok(solution.map(|mv| self.position.move_text(mv)))
    }

    fn is_solved_ending(&self) -> bool {
        (self.parts.is_solved_ending)(&self.position)
    }

    fn set_memory(&self, bytes: usize) {
        let mut solver = self.parts.solver();
        *solver = std::mem::take(&mut *solver).with_memory(bytes);
    }

    fn rule_draw(&self, game: &mut dyn AnyGame) -> bool {
        game.downcast_mut().is_some_and(|game| self.parts.solver().rule_draw(game))
    }
}

impl<P: Hosted> Parts<P> {
    pub(crate) fn solver(&self) -> MutexGuard<'_, Solver<P>> {
        self.solver.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// These parts with a bot that plays perfectly wherever `is_small` holds, by solving the position.
    ///
    /// ```
    /// use rules_games::rules_core::{Dice, Start};
    /// use rules_games::{Games, Parts};
    /// # type MyGame = tictactoe_rules::Position;
    ///
    /// let games = Games::new().with(Parts::<MyGame>::new().with_solved_endings(|_| true));
    /// let position = games.position(&Start::new("tictactoe"), &mut Dice::new(1))?;
    /// assert!(position.is_solved_ending());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_solved_endings(mut self, is_small: fn(&P) -> bool) -> Self {
        self.is_solved_ending = is_small;
        self
    }
}

/// Solving.
impl AnyPosition {
    /// Who can force a win, how soon and how. The [`Games`] that the position came from keep one
    /// [`Solver`] for each game, so later questions are quick. Threads take turns at it.
    ///
    /// ```
    /// use rules_games::rules_core::{Dice, Start};
    /// use rules_games::{Games, Value};
    ///
    /// let start = Start::new("checkers").with_position("B:W14:B10");
    /// let solution = Games::all().position(&start, &mut Dice::new(1))?.solve()?;
    /// assert_eq!((solution.value, solution.plies), (Value::Win, Some(1)));
    /// assert_eq!(solution.best_moves, ["10x17"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the position is too large, or the game has dice or does not have two players.
    pub fn solve(&self) -> Result<Solution<String>, Unsolved> {
        self.0.solver().solve()
    }

    /// Whether the position is small enough to [`solve`](Self::solve) on every move, as the bots do:
    /// tic-tac-toe, checkers with up to four pieces, and draughts with up to three.
    /// [`Parts::with_solved_endings`] has an example.
    pub fn is_solved_ending(&self) -> bool {
        self.0.solver().is_solved_ending()
    }
}

/// Solving.
impl Games {
    /// Sets the memory that the solver of each game may use, here and in every clone. It starts at 256 MiB.
    ///
    /// ```
    /// use rules_games::rules_core::{Dice, Start};
    /// use rules_games::{Games, Unsolved};
    ///
    /// let games = Games::all();
    /// games.set_solver_memory(1_000);
    /// let start = games.position(&Start::new("tictactoe"), &mut Dice::new(1))?;
    /// assert_eq!(start.solve(), Err(Unsolved::TooLarge));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_solver_memory(&self, bytes: usize) {
        for start in &self.starts {
            start.0.solver().set_memory(bytes);
        }
    }

    /// Host: ends `game` as a [proved draw](rules_core::Reason::ProvedDraw) if neither player can force
    /// a win, and returns whether it did. A game that is over, won or not solved stays as it is.
    ///
    /// ```
    /// use rules_games::Games;
    /// use rules_games::rules_core::{Dice, Reason, Settings, Start};
    ///
    /// let games = Games::all();
    /// let start = Start::new("checkers").with_position("B:WK32:BK1");
    /// let mut game = games.open(&start, Settings::default(), &mut Dice::new(1))?;
    /// assert!(games.rule_draw(&mut *game));
    /// assert_eq!(*game.outcome().unwrap().reason(), Reason::ProvedDraw);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rule_draw(&self, game: &mut dyn AnyGame) -> bool {
        self.position_of(game).is_some_and(|position| position.0.solver().rule_draw(game))
    }
}
