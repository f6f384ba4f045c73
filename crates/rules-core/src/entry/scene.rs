//! A move in progress, as plain data for a client.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::{Choice, Cube, Die, Draft, Entry, MoveEntry, Token};
use crate::{Notation, Turn};

/// All that a board shows and offers at one moment, with cells and choices as text.
/// [`AnyEntry`](super::AnyEntry) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Scene {
    /// Who acts, and whether by choice or by chance.
    pub turn: Turn,
    /// Each piece with its cell, after the choices so far.
    pub pieces: Vec<(String, Token)>,
    /// The dice that are being played.
    pub dice: Vec<Die>,
    /// The doubling cube, if it is in use.
    pub cube: Option<Cube>,
    /// The open choices, and then the drags.
    pub choices: Vec<OpenChoice>,
    /// The choices made so far, with each drag as its steps.
    pub made: Vec<String>,
    /// The cell of a piece that has begun the move and must finish it.
    pub moving: Option<String>,
    /// The text of the move, once it is complete.
    pub finished: Option<String>,
}

/// Something that the player can do now. A step has both cells, a placement has only `to`, and a
/// named choice has neither.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct OpenChoice {
    /// What to pass to [`AnyEntry::choose`](super::AnyEntry::choose).
    pub text: String,
    /// The cell where the piece is picked up.
    pub from: Option<String>,
    /// The cell where the piece is put down.
    pub to: Option<String>,
    /// Whether it stands for several steps.
    pub drag: bool,
}

impl OpenChoice {
    fn new(choice: Choice<impl Display>, drag: bool) -> Self {
        let (from, to) = match &choice {
            Choice::Step { from, to } => (Some(from.to_string()), Some(to.to_string())),
            Choice::Place(cell) => (None, Some(cell.to_string())),
            Choice::Named(_) => (None, None),
        };
        Self { text: choice.to_string(), from, to, drag }
    }
}

impl Scene {
    pub(super) fn of<P: Entry + Notation>(entry: &MoveEntry<P>) -> Self {
        let draft = entry.draft();
        let position = draft.position();
        let mut choices = Vec::new();
        draft.each_choice(|choice| choices.push(OpenChoice::new(choice, false)));
        choices.extend(entry.drags().into_iter().map(|drag| OpenChoice::new(drag, true)));
        Self {
            turn: position.turn(),
            pieces: draft.pieces().map(|(cell, token)| (cell.to_string(), token)).collect(),
            dice: draft.dice().collect(),
            cube: draft.cube(),
            choices,
            made: entry.made().iter().map(ToString::to_string).collect(),
            moving: draft.moving().map(|cell| cell.to_string()),
            finished: entry.finished().map(|mv| position.move_text(mv)),
        }
    }
}
