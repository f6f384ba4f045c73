//! The stable codes of refusals and endings. A code or the name of an argument never changes.

use rules_core::{Coded, Message};

use crate::{Ending, IllegalMove, ParseMoveError};

impl Coded for IllegalMove {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::GameOver => message("game-over"),
            Self::OpeningRollDue => message("opening-roll-due"),
            Self::OpeningTie => message("opening-tie"),
            Self::AlreadyOpened => message("already-opened"),
            Self::CubeDecisionDue(side) => message("cube-decision-due").with("side", side),
            Self::RollDue(side) => message("must-roll").with("side", side),
            Self::PlayDue(roll) => message("play-due").with("roll", roll),
            Self::AnswerDue(offer) => message("answer-due").with("offer", offer),
            Self::NoOffer => message("no-double-offered"),
            Self::NoCube => message("no-cube"),
            Self::CubeOwned(side) => message("cube-owned").with("side", side),
            Self::CubeLimit(limit) => message("cube-limit").with("limit", limit),
            Self::DeadCube(side) => message("dead-cube").with("side", side),
            Self::CrawfordGame => message("crawford-game"),
            Self::NotAllowed(offer) => message("redouble-not-allowed").with("offer", offer),
            Self::WrongRedouble(offer) => message("wrong-redouble").with("offer", offer),
            Self::NoReroll => message("no-reroll"),
            Self::EnterFirst => message("enter-first"),
            Self::NoChecker(point) => message("no-checker").with("point", point),
            Self::Blocked(point) => message("blocked").with("point", point),
            Self::NoRoute(step) => message("no-route").with("step", step),
            Self::NotAllHome(point) => message("not-all-home").with("point", point),
            Self::HigherChecker(point) => message("higher-checker").with("point", point),
            Self::BothDice => message("both-dice"),
            Self::MoreDice { played, playable } => {
                message("more-dice").with("played", played).with("playable", playable)
            }
            Self::HigherDie(die) => message("higher-die").with("die", die),
            Self::MustPlay(roll) => message("must-play").with("roll", roll),
            Self::WrongDice(roll) => message("wrong-dice").with("roll", roll),
            Self::UnmarkedHit(point) => message("unmarked-hit").with("point", point),
            Self::NoBlot(point) => message("no-blot").with("point", point),
            Self::SeveralDice(step) => message("several-dice").with("step", step),
            Self::NotYours(cell) => message("wrong-side").with("cell", cell),
        }
    }
}

impl Coded for ParseMoveError {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::Syntax(text) => message("syntax").with("text", text),
            Self::Roll(text) => message("not-a-roll").with("text", text),
            Self::Point(error) => message("no-such-point").with("text", &error.0),
            Self::Backwards { from, to } => message("backwards").with("from", from).with("to", to),
            Self::Count(text) => message("repeat-count").with("text", text),
            Self::TooManySteps => message("too-many-steps"),
            Self::Ambiguous(moves) => message("ambiguous").with_list("moves", moves),
            Self::Illegal(illegal) => illegal.message(),
        }
    }
}

impl Coded for Ending {
    fn message(&self) -> Message {
        let message = |code| Message::new(code, self);
        match self {
            Self::Single => message("single"),
            Self::Gammon => message("gammon"),
            Self::Backgammon => message("backgammon"),
            Self::Drop => message("drop"),
        }
    }
}
