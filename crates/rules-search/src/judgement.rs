//! Where Monte Carlo tree search gets its priors and values.

use rules_core::{Dice, GameState, Outcome, Player};

use crate::Evaluator;

/// What a [`Guide`] fills in about a position.
#[derive(Debug)]
#[non_exhaustive]
pub struct Judgement<'a, M> {
    /// The legal moves, in the order in which the game generates them.
    pub moves: &'a [M],
    /// How promising each move is. They start equal, and the search scales them to add up to 1. One
    /// that is negative or not finite counts as 0.
    pub priors: &'a mut [f32],
    /// The [reward](Self::reward) that each player can expect: 1 for a plain win at the present
    /// stake and -1 for such a loss. The search multiplies them by the cube. They start at 0.
    pub values: &'a mut [f32],
    /// The search's source of randomness.
    pub dice: &'a mut Dice,
    pub(crate) scoring: Scoring,
    /// The points that a plain win is worth here.
    pub(crate) stake: f32,
}

impl<M> Judgement<'_, M> {
    /// The value to give `player` if the game is sure to end in `outcome`. It is the
    /// [reward](Outcome::reward), times 2 for a gammon if the search counts points.
    ///
    /// ```
    /// use rules_search::{History, Judgement, MonteCarlo};
    /// use tictactoe_rules::prelude::*;
    ///
    /// let plays_out = |position: &Position, judgement: Judgement<'_, Move>| {
    ///     let outcome = position.playout(judgement.dice, 9).outcome.unwrap();
    ///     for player in Player::all(2) {
    ///         judgement.values[player.index()] = judgement.reward(&outcome, player);
    ///     }
    /// };
    /// let mut search = MonteCarlo::new(plays_out, 500);
    /// let visits = search.analyze(&Position::default(), &History::new(), &mut Dice::new(1)).unwrap();
    /// assert!(visits.value > 0.0);
    /// ```
    pub fn reward<E: Copy>(&self, outcome: &Outcome<E>, player: Player) -> f32 {
        self.scoring.reward(outcome, player) / self.stake
    }
}

/// Whether gammons and the cube count.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Scoring {
    Points,
    Ranks,
}

impl Scoring {
    pub(crate) fn reward<E: Copy>(self, outcome: &Outcome<E>, player: Player) -> f32 {
        match self {
            Self::Points => outcome.reward(player) * outcome.points().max(1) as f32,
            Self::Ranks => outcome.reward(player),
        }
    }

    /// What a plain win is worth in `position`, which is what a plain resignation gives up.
    pub(crate) fn stake<P: GameState>(self, position: &P) -> f32 {
        match self {
            Self::Points => {
                let points = position.resignation_points(position.turn().player(), 1);
                points.unwrap_or(1).max(1) as f32
            }
            Self::Ranks => 1.0,
        }
    }
}

/// Judges the positions that [`MonteCarlo`](crate::MonteCarlo) adds to its tree. It is asked only
/// about unfinished positions in which a player chooses. A closure can be a guide.
///
/// ```
/// use rules_search::{History, Judgement, MonteCarlo};
/// use tictactoe_rules::prelude::*;
///
/// let likes_the_last_move = |_: &Position, judgement: Judgement<'_, Move>| {
///     judgement.priors[judgement.moves.len() - 1] = 100.0;
/// };
/// let start = Position::default();
/// let mut search = MonteCarlo::new(likes_the_last_move, 10);
/// let visits = search.analyze(&start, &History::new(), &mut Dice::new(1)).unwrap();
/// assert_eq!(visits.best, start.legal_moves()[8]);
/// ```
pub trait Guide<P: GameState> {
    /// Sets the priors, the values, or both.
    fn judge(&mut self, position: &P, judgement: Judgement<'_, P::Move>);
}

impl<P: GameState, F: FnMut(&P, Judgement<'_, P::Move>)> Guide<P> for F {
    fn judge(&mut self, position: &P, judgement: Judgement<'_, P::Move>) {
        self(position, judgement);
    }
}

/// Values a position by one game of random moves. It needs no knowledge of the game.
///
/// Random moves hardly ever finish halma, so [`Evaluated`] is the guide for that game.
/// [`MonteCarlo`](crate::MonteCarlo) has an example.
#[derive(Clone, Copy, Debug)]
pub struct Playouts {
    max_plies: u64,
}

impl Playouts {
    /// A playout that has not ended after `max_plies` counts as a draw. The default is 5,000.
    pub const fn new(max_plies: u64) -> Self {
        Self { max_plies }
    }
}

impl Default for Playouts {
    fn default() -> Self {
        Self::new(5_000)
    }
}

impl<P: GameState> Guide<P> for Playouts {
    fn judge(&mut self, position: &P, judgement: Judgement<'_, P::Move>) {
        let Some(outcome) = position.playout(judgement.dice, self.max_plies).outcome else {
            return;
        };
        for player in Player::all(position.player_count()) {
            judgement.values[player.index()] = judgement.reward(&outcome, player);
        }
    }
}

/// Values a position by an [`Evaluator`].
///
/// ```
/// use chess_rules::prelude::*;
/// use rules_search::{Evaluated, Heuristic, History, MonteCarlo};
///
/// let position: Position = "4k3/7p/8/3q4/4P3/8/8/4K3 w - - 0 1".parse()?;
/// let mut search = MonteCarlo::new(Evaluated::new(Heuristic, 300), 200);
/// let visits = search.analyze(&position, &History::new(), &mut Dice::new(1)).unwrap();
/// assert_eq!(position.move_text(visits.best), "exd5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Evaluated<E> {
    evaluator: E,
    half_win: f32,
}

impl<E> Evaluated<E> {
    /// An evaluation `x` becomes the value `x / (|x| + half_win)`, so `half_win` is the lead that is
    /// halfway between a draw and a win. With a cube, `x` is the evaluation for each point at stake.
    pub fn new(evaluator: E, half_win: u32) -> Self {
        Self { evaluator, half_win: half_win.max(1) as f32 }
    }
}

impl<P: GameState, E: Evaluator<P>> Guide<P> for Evaluated<E> {
    fn judge(&mut self, position: &P, judgement: Judgement<'_, P::Move>) {
        for (player, value) in Player::all(position.player_count()).zip(judgement.values) {
            let lead = self.evaluator.evaluate(position, player) as f32 / judgement.stake;
            *value = lead / (lead.abs() + self.half_win);
        }
    }
}
