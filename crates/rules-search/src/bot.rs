//! Players of whole games.

use rules_core::{Dice, Game, GameState, Random};

/// Something that chooses moves. Both searches are bots, and a closure can be one.
///
/// ```
/// use rules_search::{AlphaBeta, Bot, Budget, Heuristic};
/// use tictactoe_rules::prelude::*;
///
/// let mut bot = AlphaBeta::new(Heuristic, Budget::nodes(500));
/// let mut game = Game::new(Position::default());
/// let mut dice = Dice::new(1);
/// while let Some(mv) = bot.choose(&game, &mut dice) {
///     game.play(mv)?;
/// }
/// assert!(game.outcome().unwrap().is_draw());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Bot<P: GameState> {
    /// A legal move for the player whose turn it is, or `None` if the game is over or a roll is due.
    ///
    /// Whatever is left to chance comes from `dice`, so that a seed replays. They are the bot's own,
    /// and not those that throw the game's rolls.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    /// use rules_search::{AlphaBeta, Bot, Budget, Heuristic};
    ///
    /// let mut bot = AlphaBeta::new(Heuristic, Budget::depth(1));
    /// let mut game = Game::new(Position::default());
    /// let mut rolls = Dice::new(1);
    /// let mut dice = Dice::new(2);
    /// assert_eq!(bot.choose(&game, &mut dice), None, "the host rolls");
    ///
    /// game.roll(&mut rolls)?;
    /// let mv = bot.choose(&game, &mut dice).unwrap();
    /// assert!(game.legal_moves().contains(&mv));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn choose(&mut self, game: &Game<P>, dice: &mut Dice) -> Option<P::Move>;
}

impl<P: GameState, F: FnMut(&Game<P>, &mut Dice) -> Option<P::Move>> Bot<P> for F {
    fn choose(&mut self, game: &Game<P>, dice: &mut Dice) -> Option<P::Move> {
        self(game, dice)
    }
}

/// Plays a [random move](GameState::random_move). In backgammon it declines to double, and takes.
///
/// ```
/// use rules_search::{Bot, RandomBot};
/// use tictactoe_rules::prelude::*;
///
/// let mut game = Game::new(Position::default());
/// let mv = RandomBot.choose(&game, &mut Dice::new(1)).unwrap();
/// assert!(game.play(mv).is_ok());
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct RandomBot;

impl<P: GameState> Bot<P> for RandomBot {
    fn choose(&mut self, game: &Game<P>, dice: &mut Dice) -> Option<P::Move> {
        if !awaits_choice(game) {
            return None;
        }
        game.position().random_move(dice, &mut P::Moves::default())
    }
}

pub(crate) fn awaits_choice<P: GameState>(game: &Game<P>) -> bool {
    !game.is_over() && !game.turn().is_roll()
}

/// The Fisher-Yates shuffle.
pub(crate) fn shuffle<T>(items: &mut [T], dice: &mut Dice) {
    for last in (1..items.len()).rev() {
        items.swap(last, dice.below(last as u32 + 1) as usize);
    }
}
