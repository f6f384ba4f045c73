//! A bot for any game.

use std::ops::ControlFlow;

use rules_core::{Action, AnyGame, Dice, Game, Hosted, Outcome, Player, Random};
use rules_search::{
    AlphaBeta, Bot, Budget, Evaluator, History, MonteCarlo, POINT, Playouts, Solution, Value,
};

use crate::{Games, Parts};

/// The search that judges an offer or a claim.
const JUDGEMENT: Budget = Budget::nodes(5_000);

/// A random game costs about as much as searching this many positions.
const NODES_PER_PLAYOUT: u64 = 32;

/// The random games that judge an offer where there is no evaluator, and their greatest length.
const JUDGING_PLAYOUTS: i64 = 100;
const PLAYOUT_PLIES: u64 = 1_000;

/// A way to play the game `P`.
pub(crate) trait Thinker<P: Hosted>: Send + Sync {
    fn choose(&self, game: &Game<P>, nodes: u64, dice: &mut Dice) -> Option<P::Move>;
    /// One of `moves`, which are equally good against best play.
    fn choose_among(&self, _game: &Game<P>, moves: &[P::Move], _nodes: u64) -> Option<P::Move> {
        moves.first().copied()
    }
    /// What `player` can expect: 0 is level, and a win of one point is [`POINT`].
    fn standing(&self, game: &Game<P>, player: Player) -> i64;
}

struct ByEvaluator<E>(E);

impl<P: Hosted, E: Evaluator<P> + Clone + Send + Sync> Thinker<P> for ByEvaluator<E> {
    fn choose(&self, game: &Game<P>, nodes: u64, dice: &mut Dice) -> Option<P::Move> {
        AlphaBeta::new(self.0.clone(), Budget::nodes(nodes)).choose(game, dice)
    }

    /// The search keeps the pieces that give the opponent a chance to go wrong.
    fn choose_among(&self, game: &Game<P>, moves: &[P::Move], nodes: u64) -> Option<P::Move> {
        let mut search = AlphaBeta::new(self.0.clone(), Budget::nodes(nodes));
        let go_on = |_: rules_search::Progress<'_, P::Move>| ControlFlow::Continue(());
        Some(search.analyze_among(game.position(), moves, &History::of(game), go_on)?.best)
    }

    /// Judges the end of the line that a short search expects.
    fn standing(&self, game: &Game<P>, player: Player) -> i64 {
        let mut position = game.position().clone();
        let mut search = AlphaBeta::new(self.0.clone(), JUDGEMENT);
        let analysis = search.analyze(&position, &History::of(game));
        for mv in analysis.map(|analysis| analysis.line).unwrap_or_default() {
            position = position.play_unchecked(mv);
        }
        match position.outcome() {
            Some(outcome) => worth(&outcome, player),
            None => self.0.evaluate(&position, player),
        }
    }
}

pub(crate) struct ByPlayouts;

impl<P: Hosted> Thinker<P> for ByPlayouts {
    fn choose(&self, game: &Game<P>, nodes: u64, dice: &mut Dice) -> Option<P::Move> {
        let simulations = u32::try_from(nodes.div_ceil(NODES_PER_PLAYOUT)).unwrap_or(u32::MAX);
        MonteCarlo::new(Playouts::default(), simulations).choose(game, dice)
    }

    fn standing(&self, game: &Game<P>, player: Player) -> i64 {
        let mut dice = Dice::new(0);
        let outcomes = (0..JUDGING_PLAYOUTS)
            .filter_map(|_| game.position().playout(&mut dice, PLAYOUT_PLIES).outcome);
        outcomes.map(|outcome| worth(&outcome, player)).sum::<i64>() / JUDGING_PLAYOUTS
    }
}

fn worth<E: Copy>(outcome: &Outcome<E>, player: Player) -> i64 {
    if outcome.is_draw() {
        return 0;
    }
    let stake = i64::from(outcome.points()) * POINT;
    if outcome.winner() == Some(player) { stake } else { -stake }
}

/// A [`Thinker`] for a game of any type. Each call gives `None` for a game of another type.
pub(crate) trait AnyThinker {
    fn choose(&self, game: &dyn AnyGame, nodes: u64, dice: &mut Dice) -> Option<String>;
    fn standing(&self, game: &dyn AnyGame, player: Player) -> Option<i64>;
}

impl<P: Hosted> AnyThinker for Parts<P> {
    fn choose(&self, game: &dyn AnyGame, nodes: u64, dice: &mut Dice) -> Option<String> {
        let game = game.downcast_ref::<P>()?;
        let bot = self.bot.as_ref()?;
        let mv = match self.solved_ending(game) {
            Some(Solution { value: Value::Draw, best_moves: mut moves, .. }) if moves.len() > 1 => {
                let first = dice.below(moves.len() as u32);
                moves.rotate_left(first as usize);
                bot.choose_among(game, &moves, nodes)?
            }
            Some(solution) => *solution.best_moves.first()?,
            None => bot.choose(game, nodes, dice)?,
        };
        Some(game.position().move_text(mv))
    }

    fn standing(&self, game: &dyn AnyGame, player: Player) -> Option<i64> {
        let game = game.downcast_ref()?;
        let Some(solution) = self.solved_ending(game) else {
            return Some(self.bot.as_ref()?.standing(game, player));
        };
        let for_mover = match solution.value {
            Value::Loss => -POINT,
            Value::Draw => 0,
            Value::Win => POINT,
        };
        Some(if game.turn().player() == player { for_mover } else { -for_mover })
    }
}

impl<P: Hosted> Parts<P> {
    fn solved_ending(&self, game: &Game<P>) -> Option<Solution<P::Move>> {
        let position = game.position();
        if (self.is_solved_ending)(position) { self.solver().solve(position).ok() } else { None }
    }

    /// These parts with a bot that searches by alpha-beta and judges positions by `evaluator`.
    ///
    /// ```
    /// use rules_games::Parts;
    /// use rules_games::rules_core::Player;
    /// # type MyGame = tictactoe_rules::Position;
    ///
    /// let all_level = |_: &MyGame, _: Player| 0;
    /// let parts = Parts::<MyGame>::new().with_evaluator(all_level);
    /// ```
    #[must_use]
    pub fn with_evaluator(
        mut self,
        evaluator: impl Evaluator<P> + Clone + Send + Sync + 'static,
    ) -> Self {
        self.bot = Some(Box::new(ByEvaluator(evaluator)));
        self
    }
}

/// Bots.
impl Games {
    /// The best move that a search of about `nodes` positions finds for the player to move. It is
    /// `None` if the game is over, a roll is due, or the game is not one of these. In a
    /// [solved ending](crate::AnyPosition::is_solved_ending) the move is perfect, whatever `nodes` is.
    ///
    /// ```
    /// use rules_games::Games;
    /// use rules_games::rules_core::{Dice, Settings, Start};
    ///
    /// let games = Games::all();
    /// let mut dice = Dice::new(1);
    /// let start = Start::new("chess").with_position("7k/8/6K1/8/8/8/8/R7 w - - 0 1");
    /// let game = games.open(&start, Settings::default(), &mut dice)?;
    /// assert_eq!(games.bot_move(&*game, 1_000, &mut dice).unwrap(), "Ra8#");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bot_move(&self, game: &dyn AnyGame, nodes: u64, dice: &mut Dice) -> Option<String> {
        if game.is_over() || game.turn().is_roll() {
            return None;
        }
        self.position_of(game)?.0.bot().choose(game, nodes, dice)
    }

    /// What a bot in the seat of `player` does now, or `None` if it has nothing to do.
    ///
    /// It accepts a resignation that gives what it expects anyway. Unless it is ahead, it accepts a
    /// draw, or claims one. Otherwise it makes the [`bot_move`](Self::bot_move) on its turn.
    ///
    /// ```
    /// use rules_games::Games;
    /// use rules_games::rules_core::{Action, Dice, Player, Settings, Start};
    ///
    /// let games = Games::all();
    /// let mut dice = Dice::new(1);
    /// let start = Start::new("chess").with_position("3qk3/8/8/8/8/8/8/4K3 w - - 0 30");
    /// let mut game = games.open(&start, Settings::default(), &mut dice)?;
    /// assert_eq!(games.bot_action(&*game, Player::SECOND, 1_000, &mut dice), None);
    ///
    /// game.act(Player::FIRST, Action::OfferDraw)?;
    /// let answer = games.bot_action(&*game, Player::SECOND, 1_000, &mut dice);
    /// assert_eq!(answer, Some(Action::DeclineDraw));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bot_action(
        &self,
        game: &dyn AnyGame,
        player: Player,
        nodes: u64,
        dice: &mut Dice,
    ) -> Option<Action<String>> {
        let is_playing = game.places().get(player.index()) == Some(&None);
        if game.is_over() || !is_playing {
            return None;
        }
        let position = self.position_of(game)?;
        let standing = || position.0.bot().standing(game, player);
        if let Some(offer) = game.resignation_offer().filter(|offer| offer.player != player) {
            let is_enough = i64::from(offer.points) * POINT >= standing()?;
            return Some(if is_enough {
                Action::AcceptResignation
            } else {
                Action::DeclineResignation
            });
        }
        let offers = game.draw_offers();
        if !offers.is_empty() && !offers.contains(&player) {
            return Some(if standing()? <= 0 { Action::AcceptDraw } else { Action::DeclineDraw });
        }
        if game.turn().player() != player {
            return None;
        }
        if game.claimable_draw().is_some() && standing()? <= 0 {
            return Some(Action::ClaimDraw);
        }
        self.bot_move(game, nodes, dice).map(Action::Move)
    }
}
