//! The stable codes of refusals and endings. A code or the name of an argument never changes.

use rules_core::{Coded, Message};

use crate::{Ending, IllegalMove, ParseMoveError};

impl Coded for IllegalMove {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::GameOver => message("game-over"),
            Self::Taken { cell, side } => message("occupied").with("cell", cell).with("side", side),
        }
    }
}

impl Coded for ParseMoveError {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::Syntax(_) => message("syntax"),
            Self::Illegal(illegal) => illegal.message(),
        }
    }
}

impl Coded for Ending {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::ThreeInARow => message("three-in-a-row"),
            Self::FullBoard => message("full-board"),
        }
    }
}
