//! The stable codes of refusals and endings. A code or the name of an argument never changes.

use rules_core::{Coded, Message};

use crate::{Ending, IllegalMove, ParseMoveError};

impl Coded for IllegalMove {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::GameOver => message("game-over"),
            Self::MustMove => message("must-move"),
            Self::OffBoard { cell, board } => {
                message("off-board").with("cell", cell).with("board", board)
            }
            Self::NoPiece { cell } => message("no-piece").with("cell", cell),
            Self::NotYours { cell, owner, mover } => message("wrong-side")
                .with("cell", cell)
                .with("owner", owner.number())
                .with("mover", mover.number()),
            Self::Unmoved { cell } => message("unmoved").with("cell", cell),
            Self::Occupied { cell, owner } => {
                message("occupied").with("cell", cell).with("owner", owner.number())
            }
            Self::StepAndHop { from, to } => {
                message("step-and-hop").with("from", from).with("to", to)
            }
            Self::SecondStep { from, to } => {
                message("second-step").with("from", from).with("to", to)
            }
            Self::NotAHop { from, to } => message("not-a-hop").with("from", from).with("to", to),
            Self::Unreachable { from, to } => {
                message("unreachable").with("from", from).with("to", to)
            }
            Self::LeavesTarget { from, to } => {
                message("leaves-target").with("from", from).with("to", to)
            }
            Self::Parking { cell } => message("parking").with("cell", cell),
            Self::OtherPiece { cell } => message("other-piece").with("cell", cell),
        }
    }
}

impl Coded for ParseMoveError {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::Syntax(text) => message("syntax").with("text", text),
            Self::Route => message("route-needs-position"),
            Self::Illegal(illegal) => illegal.message(),
        }
    }
}

impl Coded for Ending {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::OnePlayerLeft => message("one-player-left"),
            Self::Blocked => message("blocked"),
        }
    }
}
