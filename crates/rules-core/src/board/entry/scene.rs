//! A move in progress, as plain data for a client.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::{Choice, Cube, Die, Draft, Entry, MoveEntry, Token};
use crate::{Diagram, Notation, Turn};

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
    fn new(choice: Choice<&dyn Display>, drag: bool) -> Self {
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
        let mut scene = Self {
            turn: position.turn(),
            pieces: named_pieces(draft),
            dice: draft.dice().collect(),
            cube: draft.cube(),
            choices: Vec::new(),
            made: Vec::new(),
            moving: draft.moving().map(|cell| cell.to_string()),
            finished: entry.finished().map(|mv| position.move_text(mv)),
        };
        for (choices, drag) in [(&draft.choices(), false), (&entry.drags(), true)] {
            for choice in choices {
                scene.add_choice(choice.as_display(), drag);
            }
        }
        for choice in entry.made() {
            scene.add_made(choice.as_display());
        }
        scene
    }

    fn add_choice(&mut self, choice: Choice<&dyn Display>, drag: bool) {
        self.choices.push(OpenChoice::new(choice, drag));
    }

    fn add_made(&mut self, choice: Choice<&dyn Display>) {
        self.made.push(choice.to_string());
    }
}

/// Everything here reads a draft's pieces by this function, so that a game's iterator is compiled
/// once.
pub(super) fn piece_list<P: Diagram>(draft: &impl Draft<P>) -> Vec<(P::Cell, Token)> {
    let mut pieces = Vec::new();
    draft.pieces().for_each(|piece| pieces.push(piece));
    pieces
}

pub(crate) fn named_pieces<P: Diagram>(draft: &impl Draft<P>) -> Vec<(String, Token)> {
    let mut named = Vec::new();
    for (cell, token) in &piece_list(draft) {
        named.push((cell.to_string(), *token));
    }
    named
}
