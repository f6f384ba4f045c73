//! The stable codes of refusals and endings. A code or the name of an argument never changes.

use rules_core::{Coded, Message};

use crate::{Ending, IllegalMove, ParseMoveError};

impl Coded for IllegalMove {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::GameOver => message("game-over"),
            Self::NoPiece { from } => message("no-piece").with("from", from),
            Self::WrongSide { piece, from } => message("wrong-side")
                .with("mover", piece.side.opponent())
                .with("side", piece.side)
                .with("role", piece.role)
                .with("from", from),
            Self::OwnPiece { role, to, occupant } => {
                message("own-piece").with("role", role).with("to", to).with("occupant", occupant)
            }
            Self::Unreachable { role, from, to } => {
                message("unreachable").with("role", role).with("from", from).with("to", to)
            }
            Self::Blocked { role, from, to, blocker } => message("blocked")
                .with("role", role)
                .with("from", from)
                .with("to", to)
                .with("blocker", blocker),
            Self::NothingToCapture { from, to } => {
                message("nothing-to-capture").with("from", from).with("to", to)
            }
            Self::EnPassantLapsed { victim } => message("en-passant-lapsed").with("victim", victim),
            Self::MustPromote { to } => {
                message("must-promote").with("to", to).with("roles", "queen,rook,bishop,knight")
            }
            Self::CannotPromote => message("cannot-promote"),
            Self::Pinned { role, from, attacker, by } => message("pinned")
                .with("role", role)
                .with("from", from)
                .with("attacker", attacker)
                .with("by", by),
            Self::IntoCheck { to, attacker, by } => {
                message("into-check").with("to", to).with("attacker", attacker).with("by", by)
            }
            Self::InCheck { attacker, by } => {
                message("in-check").with("attacker", attacker).with("by", by)
            }
            Self::NoCastlingRight { side, wing } => {
                message("no-castling-right").with("side", side).with("wing", wing)
            }
            Self::CastlingBlocked { blocker } => {
                message("castling-blocked").with("blocker", blocker)
            }
            Self::CastlingOutOfCheck { attacker, by } => {
                message("castling-out-of-check").with("attacker", attacker).with("by", by)
            }
            Self::CastlingThroughCheck { square, attacker, by } => {
                message("castling-through-check")
                    .with("square", square)
                    .with("attacker", attacker)
                    .with("by", by)
            }
            Self::CastlingTarget { rook } => message("castling-target").with("rook", rook),
            #[cfg(feature = "variants")]
            Self::MustCapture { role, from } => {
                message("must-capture").with("role", role).with("from", from)
            }
            #[cfg(feature = "variants")]
            Self::MustPromoteInAntichess { to } => message("must-promote")
                .with("to", to)
                .with("roles", "queen,rook,bishop,knight,king"),
            #[cfg(feature = "variants")]
            Self::NoCastling { variant } => message("no-castling").with("variant", variant),
            #[cfg(feature = "variants")]
            Self::ExplodesOwnKing { to, king } => {
                message("explodes-own-king").with("to", to).with("king", king)
            }
            #[cfg(feature = "variants")]
            Self::ExplosionExposesKing { to, attacker, by } => message("explosion-exposes-king")
                .with("to", to)
                .with("attacker", attacker)
                .with("by", by),
            #[cfg(feature = "variants")]
            Self::NoDrops { variant } => message("no-drops").with("variant", variant),
            #[cfg(feature = "variants")]
            Self::NotInPocket { piece } => {
                message("not-in-pocket").with("side", piece.side).with("role", piece.role)
            }
            #[cfg(feature = "variants")]
            Self::DropOnPiece { to } => message("drop-on-piece").with("to", to),
            #[cfg(feature = "variants")]
            Self::PawnDropOnBackRank { to } => message("pawn-drop-on-back-rank").with("to", to),
            #[cfg(feature = "variants")]
            Self::GivesCheck { attacker, by } => {
                message("gives-check").with("attacker", attacker).with("by", by)
            }
        }
    }
}

impl Coded for ParseMoveError {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::Syntax(text) => message("syntax").with("text", text),
            Self::UnknownLetter { letter, language } => {
                message("unknown-letter").with("letter", letter).with("language", language)
            }
            Self::NoSuchPiece { piece, to, from } => message("no-such-piece")
                .with("side", piece.side)
                .with("role", piece.role)
                .with("to", to)
                .with_list("from", *from),
            Self::Ambiguous { role, from, to } => {
                message("ambiguous").with("role", role).with_list("from", *from).with("to", to)
            }
            Self::Illegal(illegal) => illegal.message(),
        }
    }
}

impl Coded for Ending {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::Checkmate => message("checkmate"),
            Self::Stalemate => message("stalemate"),
            Self::InsufficientMaterial => message("insufficient-material"),
            Self::SeventyFiveMoves => message("seventy-five-moves"),
            Self::FivefoldRepetition => message("fivefold-repetition"),
            Self::FiftyMoves => message("fifty-moves"),
            Self::ThreefoldRepetition => message("threefold-repetition"),
        }
    }
}
