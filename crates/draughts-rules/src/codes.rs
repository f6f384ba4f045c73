//! The stable codes of refusals and endings. A code or the name of an argument never changes.

use rules_core::{Coded, Message};

use crate::{CaptureRule, Ending, IllegalMove, ParseMoveError};

impl Coded for IllegalMove {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        let on = |code, square| message(code).with("square", square);
        let between = |code, from, to| message(code).with("from", from).with("to", to);
        match *self {
            Self::GameOver => message("game-over"),
            Self::OtherVariant(variant) => message("other-variant").with("variant", variant),
            Self::NoSuchSquare(square) => on("no-such-square", square),
            Self::NoPiece(square) => on("no-piece", square),
            Self::NotYours { square, side } => {
                on("wrong-side", square).with("side", side).with("mover", side.opponent())
            }
            Self::OtherPiece(square) => on("other-piece", square),
            Self::Occupied { square, piece } => {
                on("occupied", square).with("side", piece.side).with("role", piece.role)
            }
            Self::NoRoute { from, to } => between("no-route", from, to),
            Self::Backward { from, to } => between("backward", from, to),
            Self::TooFar { from, to } => between("too-far", from, to),
            Self::Blocked(square) => on("in-the-way", square),
            Self::JumpedTwice(square) => on("jumped-twice", square),
            Self::ManTakesKing(square) => on("man-takes-king", square),
            Self::TurnsBack(square) => on("turns-back", square),
            Self::KingLimit(square) => on("king-limit", square),
            Self::Unfinished { at, capture } => {
                message("unfinished-capture").with("at", at).with("capture", capture)
            }
            Self::CaptureCompulsory { capture, rule } => {
                let code = match rule {
                    CaptureRule::Any => message("capture-compulsory"),
                    CaptureRule::MostPieces => message("most-pieces"),
                    CaptureRule::MostValue => message("most-value"),
                    CaptureRule::WithKing => message("with-king"),
                    CaptureRule::MostKings => message("most-kings"),
                    CaptureRule::KingsFirst => message("kings-first"),
                    CaptureRule::ByKing => message("by-king"),
                };
                code.with("capture", capture).with("count", capture.victims().len())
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
            Self::Ambiguous { routes, captures } => {
                message("ambiguous").with_list("moves", routes).with("count", captures.len())
            }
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
            Self::FirstKing => message("first-king"),
            Self::Repetition => message("repetition"),
            Self::QuietMoves => message("quiet-moves"),
            Self::LoneKing => message("lone-king"),
            Self::LongDiagonal => message("long-diagonal"),
            Self::UnchangedMaterial => message("unchanged-material"),
            Self::OnePieceEach => message("one-piece-each"),
        }
    }
}
