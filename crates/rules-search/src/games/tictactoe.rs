use rules_core::Player;
use tictactoe_rules::{Position, Value};

use crate::{Evaluator, Heuristic};

/// The result of perfect play: 100, 0 or -100.
impl Evaluator<Position> for Heuristic {
    fn evaluate(&self, position: &Position, player: Player) -> i64 {
        let for_mover = match position.value() {
            Value::Loss => -100,
            Value::Draw => 0,
            Value::Win => 100,
        };
        if position.side_to_move().player() == player { for_mover } else { -for_mover }
    }
}
