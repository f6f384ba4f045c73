//! The stable codes of refusals and endings. A code or the name of an argument never changes.

use rules_core::{Coded, Message};

use crate::{Ending, IllegalMove, ParseMoveError};

impl Coded for IllegalMove {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::GameOver => message("game-over"),
            Self::RollDue => message("must-roll"),
            Self::MoveDue { pips } => message("must-play-die").with("pips", pips),
            Self::MustMove => message("must-move"),
            Self::ThirdSix => message("third-six"),
            Self::NoPiece { seat, spot } => {
                message("no-piece").with("seat", seat.number()).with("spot", spot)
            }
            Self::NeedsSix { pips } => message("needs-six").with("pips", pips),
            Self::NeedsEven { pips } => message("needs-even").with("pips", pips),
            Self::AlreadyHome { spot } => message("already-home").with("spot", spot),
            Self::Overshoots { from, pips } => {
                message("overshoots").with("from", from).with("pips", pips)
            }
            Self::Blocked { spot, owner } => {
                message("blocked").with("spot", spot).with("owner", owner.number())
            }
            Self::OwnPiece { spot } => message("own-piece").with("spot", spot),
            Self::MustEnter => message("must-enter"),
            Self::MustClear => message("must-clear"),
            Self::WrongEnd { from, to, lands, pips } => message("wrong-end")
                .with("from", from)
                .with("to", to)
                .with("lands", lands)
                .with("pips", pips),
            Self::OffTrack { seat, cell } => {
                message("off-track").with("seat", seat.number()).with("cell", cell)
            }
        }
    }
}

impl Coded for ParseMoveError {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::Syntax(text) => message("syntax").with("text", text),
            Self::Illegal(illegal) => illegal.message(),
        }
    }
}

impl Coded for Ending {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::OnePlayerLeft => message("one-player-left"),
        }
    }
}
