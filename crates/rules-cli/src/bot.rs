//! The bot: the alpha-beta search of `rules-search`, with a budget for each level.

use rules_core::{Dice, Game, Player};
use rules_search::{AlphaBeta, Bot, Budget, Evaluator};

use crate::games::CliGame;

/// The bot's move for the player whose turn it is, or `None` if there is none.
pub(crate) fn choose<P: CliGame>(game: &Game<P>, level: u8, dice: &mut Dice) -> Option<P::Move> {
    let budget = Budget::nodes(500 * 8_u64.pow(u32::from(level) - 1));
    AlphaBeta::new(P::Evaluation::default(), budget).choose(game, dice)
}

/// How well `player` stands: 0 is level, and a win of one point is worth `rules_search::POINT`.
pub(crate) fn evaluate<P: CliGame>(position: &P, player: Player) -> i64 {
    P::Evaluation::default().evaluate(position, player)
}
