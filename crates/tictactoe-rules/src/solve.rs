//! Perfect play, by searching the whole game.

use rules_core::GameState;

use crate::{MoveList, Position};

/// What the side to move gets if both sides play perfectly. Better values compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// It loses, or has lost.
    Loss,
    /// The game is drawn.
    Draw,
    /// It wins.
    Win,
}

impl Value {
    const fn for_opponent(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

impl Position {
    /// What the side to move gets from perfect play.
    ///
    /// ```
    /// use tictactoe_rules::Value;
    /// use tictactoe_rules::prelude::*;
    ///
    /// // O has answered the centre on an edge, and X wins.
    /// let position: Position = ".O./.X./...".parse()?;
    /// assert_eq!(position.value(), Value::Win);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn value(&self) -> Value {
        self.value_between(Value::Loss, Value::Win)
    }

    /// Every move that keeps the position's [value](Self::value).
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// // Only the centre holds the draw against a corner.
    /// let position: Position = "X../.../...".parse()?;
    /// assert_eq!(position.best_moves()[..], ["b2".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best_moves(&self) -> MoveList {
        let value = self.value();
        let mut moves = self.legal_moves();
        moves.0.retain(|&mut mv| self.play_unchecked(mv).value().for_opponent() == value);
        moves
    }

    /// Negamax with alpha-beta pruning: exact between the two bounds, and otherwise at or past the nearer one.
    fn value_between(&self, mut floor: Value, ceiling: Value) -> Value {
        if let Some(outcome) = self.outcome() {
            return if outcome.is_draw() { Value::Draw } else { Value::Loss };
        }
        for mv in self.legal_moves() {
            let next = self.play_unchecked(mv);
            let reply = next.value_between(ceiling.for_opponent(), floor.for_opponent());
            floor = floor.max(reply.for_opponent());
            if floor >= ceiling {
                break;
            }
        }
        floor
    }
}
