//! Tic-tac-toe for the command.

use rules_core::Player;
use tictactoe_rules::{Position, Value};

use super::cli_game::CliGame;

impl CliGame for Position {
    fn evaluate(&self, player: Player) -> i64 {
        let for_mover = match self.value() {
            Value::Loss => -100,
            Value::Draw => 0,
            Value::Win => 100,
        };
        if self.side_to_move().player() == player { for_mover } else { -for_mover }
    }
}
