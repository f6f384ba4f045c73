//! Tic-tac-toe for the command.

use rules_core::Player;
use tictactoe_rules::{Position, Value};

use super::CliGame;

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

#[test]
fn bot_beats_a_random_player() {
    assert!(crate::bot::tests::wins_against_random(&Position::default(), 20) >= 15);
}
