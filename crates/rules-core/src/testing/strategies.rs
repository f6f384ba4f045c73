//! Strategies for `proptest`, which shrink a failure to a short line of play.
//!
//! Each takes a [`Sampler`]. For a game's whole range, `any::<Position>()`, `any::<Line<Position>>()`,
//! `any::<LegalMove<Position>>()` and `any::<Game<Position>>()` are shorter.
//!
//! ```
//! use chess_rules::prelude::*;
//! use proptest::prelude::*;
//! use rules_core::testing::{Sampler, strategies};
//!
//! let orthodox = Sampler::new().with_start(Position::default());
//! proptest!(|(position in strategies::positions(orthodox))| {
//!     prop_assert_eq!(position.to_string().parse(), Ok(position));
//! });
//! ```

use proptest::arbitrary::{Arbitrary, any};
use proptest::strategy::{BoxedStrategy, NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::shrink::Shrinker;
use super::{LegalMove, Line, Sample, Sampler};
use crate::{Dice, Game, GameState};

/// Positions with the play that led to them, so that a failure shows how to reach it.
///
/// ```
/// use proptest::prelude::*;
/// use rules_core::testing::{Sampler, strategies};
///
/// let sampler = Sampler::<tictactoe_rules::Position>::new();
/// proptest!(|(line in strategies::lines(sampler))| prop_assert!(line.moves().len() <= 9));
/// ```
pub fn lines<P: GameState>(sampler: Sampler<P>) -> impl Strategy<Value = Line<P>> + Clone {
    Lines { sampler, draw: Sampler::line }
}

/// Positions, finished ones included. The [module](self) has an example.
pub fn positions<P: GameState>(sampler: Sampler<P>) -> impl Strategy<Value = P> + Clone {
    lines(sampler).prop_map(|line| line.position().clone())
}

/// Positions, each with one of its legal moves.
///
/// ```
/// use chess_rules::prelude::*;
/// use proptest::prelude::*;
/// use rules_core::testing::{LegalMove, Sampler, strategies};
///
/// let moves = strategies::moves(Sampler::<Position>::new());
/// proptest!(|(LegalMove { position, mv, .. } in moves)| {
///     prop_assert_eq!(position.parse_move(&position.move_text(mv)), Ok(mv));
/// });
/// ```
pub fn moves<P: GameState>(sampler: Sampler<P>) -> impl Strategy<Value = LegalMove<P>> + Clone {
    Lines { sampler, draw: Sampler::line_to_move }
        .prop_filter_map("the game is over at its start", |line| line.legal_move())
}

/// [Whole games](Sampler::games). A shrunk one may be unfinished.
///
/// ```
/// use proptest::prelude::*;
/// use rules_core::Game;
/// use rules_core::testing::{Sampler, strategies};
///
/// let games = strategies::games(Sampler::<tictactoe_rules::Position>::new());
/// proptest!(|(game in games)| prop_assert_eq!(Game::load(&game.save())?, game));
/// ```
pub fn games<P: GameState>(sampler: Sampler<P>) -> impl Strategy<Value = Game<P>> + Clone {
    Lines { sampler, draw: Sampler::whole_line }.prop_map(|line| line.to_game())
}

#[derive(Clone, Debug)]
struct Lines<P: GameState> {
    sampler: Sampler<P>,
    draw: fn(&Sampler<P>, &mut Dice) -> Line<P>,
}

impl<P: GameState> Strategy for Lines<P> {
    type Tree = Tree<P>;
    type Value = Line<P>;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let seed = any::<u64>().new_tree(runner)?.current();
        let line = (self.draw)(&self.sampler, &mut Dice::new(seed));
        Ok(Tree { shrinker: Shrinker::new(line), on_trial: None })
    }
}

/// The runner calls `simplify` when the current line fails its test, and `complicate` when it passes.
struct Tree<P: GameState> {
    shrinker: Shrinker<P>,
    on_trial: Option<Line<P>>,
}

impl<P: GameState> ValueTree for Tree<P> {
    type Value = Line<P>;

    fn current(&self) -> Line<P> {
        self.on_trial.as_ref().unwrap_or(self.shrinker.best()).clone()
    }

    fn simplify(&mut self) -> bool {
        if let Some(failing) = self.on_trial.take() {
            self.shrinker.accept(failing);
        }
        self.on_trial = self.shrinker.next_candidate();
        self.on_trial.is_some()
    }

    fn complicate(&mut self) -> bool {
        if self.on_trial.is_none() {
            return false;
        }
        // With no candidate left, this goes back to the best line.
        self.on_trial = self.shrinker.next_candidate();
        true
    }
}

macro_rules! by_strategy {
    ($value:ident, $strategy:ident) => {
        impl<P: Sample> Arbitrary for $value<P> {
            type Parameters = ();
            type Strategy = BoxedStrategy<Self>;

            fn arbitrary_with((): ()) -> Self::Strategy {
                $strategy(Sampler::new()).boxed()
            }
        }
    };
}

by_strategy!(Line, lines);
by_strategy!(LegalMove, moves);
by_strategy!(Game, games);
