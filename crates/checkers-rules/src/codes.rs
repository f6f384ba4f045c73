//! The stable codes of refusals and endings. A code or the name of an argument never changes.

use rules_core::{Coded, Message};

use crate::{Ending, Foul, IllegalMove, ParseMoveError, RefereeError};

impl Coded for IllegalMove {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::GameOver => message("game-over"),
            Self::NoPiece(square) => message("no-piece").with("square", square),
            Self::NotYours { square, side } => message("wrong-side")
                .with("square", square)
                .with("side", side)
                .with("mover", side.opponent()),
            Self::Backward { from, to } => message("backward").with("from", from).with("to", to),
            Self::Occupied { square, piece } => message("occupied")
                .with("square", square)
                .with("side", piece.side)
                .with("role", piece.role),
            Self::NothingToJump(square) => message("nothing-to-jump").with("square", square),
            Self::OwnPiece(square) => message("own-piece").with("square", square),
            Self::JumpCompulsory { jump, count } => {
                message("jump-compulsory").with("jump", jump).with("count", count)
            }
            Self::Unfinished { at, next } => {
                message("unfinished-jump").with("at", at).with("next", next)
            }
            Self::Crowned(square) => message("crowned").with("square", square),
            Self::NoRoute { from, to } => message("no-route").with("from", from).with("to", to),
            Self::OtherPiece(square) => message("other-piece").with("square", square),
            Self::NotBegun => message("not-begun"),
            Self::SeveralHops { from, to } => {
                message("several-hops").with("from", from).with("to", to)
            }
        }
    }
}

impl Coded for ParseMoveError {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::Syntax(text) => message("syntax").with("text", text),
            Self::Square(error) => message("no-such-square").with("square", &error.0),
            Self::Path(reason) => message("invalid-path").with("reason", reason),
            Self::Ambiguous(moves) => message("ambiguous").with_list("moves", moves),
            Self::Illegal(illegal) => illegal.message(),
        }
    }
}

impl Coded for Ending {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::NoPieces => message("no-pieces"),
            Self::Blocked => message("blocked"),
            Self::Repetition => message("repetition"),
            Self::FortyMoves => message("forty-moves"),
        }
    }
}

impl Coded for Foul {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::OtherPiece(square) => message("touched-other-piece").with("square", square),
            Self::OtherWay { from, to } => {
                message("pushed-other-way").with("from", from).with("to", to)
            }
            Self::Adjusting => message("adjusting"),
        }
    }
}

impl Coded for RefereeError {
    fn message(&self) -> Message {
        match self {
            Self::Game(refusal) => refusal.message(),
            Self::Foul(foul) => foul.message(),
        }
    }
}
