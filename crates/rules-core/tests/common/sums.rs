//! A toy game full of transpositions, with a move counter, which can be broken on purpose.
//!
//! A lone player adds 1, 2 or 3 to a sum, which wraps at 7.

use std::hash::{Hash, Hasher};

use rules_core::Ink;
use rules_core::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    HashHasLastMove,
    KeyHasLastMove,
    KeyHasCounter,
    ConstantKey,
    NoLineFeed,
    AlwaysColored,
    CellOffBoard,
}

#[derive(Clone, Debug)]
pub(crate) struct Sums {
    pub(crate) sum: u8,
    /// Counts the threes. It is part of `Eq`, but not of a repetition.
    threes: u32,
    /// With so many threes played, there are no more.
    most_threes: u32,
    /// No part of the position.
    last_move: u8,
    fault: Option<Fault>,
}

#[derive(Debug, thiserror::Error)]
#[error("add 1, 2 or 3")]
pub(crate) struct Refused;

impl Sums {
    pub(crate) fn new(fault: Option<Fault>) -> Self {
        Self { sum: 0, threes: 0, most_threes: u32::MAX, last_move: 0, fault }
    }

    pub(crate) fn with_most_threes(self, most_threes: u32) -> Self {
        Self { most_threes, ..self }
    }
}

impl PartialEq for Sums {
    fn eq(&self, other: &Self) -> bool {
        (self.sum, self.threes) == (other.sum, other.threes)
    }
}

impl Eq for Sums {}

impl Hash for Sums {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.sum, self.threes).hash(state);
        if self.fault == Some(Fault::HashHasLastMove) {
            self.last_move.hash(state);
        }
    }
}

impl GameState for Sums {
    type Move = u8;
    type Moves = Vec<u8>;
    type Illegal = Refused;
    type Ending = &'static str;

    fn player_count(&self) -> u8 {
        1
    }

    fn turn(&self) -> Turn {
        Turn::Move(Player::FIRST)
    }

    /// The number of moves depends on the sum, so that mistaking one sum for another shows.
    fn generate(&self, out: &mut Vec<u8>) {
        *out = vec![1, 2];
        if self.sum != 5 && self.threes < self.most_threes {
            out.push(3);
        }
    }

    fn check(&self, mv: u8) -> Result<(), Refused> {
        if self.legal_moves().contains(&mv) { Ok(()) } else { Err(Refused) }
    }

    fn play_unchecked(&self, mv: u8) -> Self {
        let threes = self.threes + u32::from(mv == 3);
        Self { sum: (self.sum + mv) % 7, threes, last_move: mv, ..*self }
    }

    fn outcome(&self) -> Option<Outcome<&'static str>> {
        None
    }

    fn key(&self) -> u64 {
        let stray = match self.fault {
            Some(Fault::ConstantKey) => return 0,
            Some(Fault::KeyHasLastMove) => self.last_move.into(),
            Some(Fault::KeyHasCounter) => self.threes.into(),
            _ => 0_u64,
        };
        8 * stray + u64::from(self.sum)
    }

    fn repeats(&self, earlier: &Self) -> bool {
        self.sum == earlier.sum
    }
}

impl Diagram for Sums {
    type Cell = u8;

    fn move_cells(&self, mv: u8) -> Vec<u8> {
        let wraps = self.fault != Some(Fault::CellOffBoard);
        vec![self.sum, if wraps { (self.sum + mv) % 7 } else { self.sum + mv }]
    }

    fn diagram(&self, view: &View<u8>) -> String {
        let mut view = view.clone();
        view.color |= self.fault == Some(Fault::AlwaysColored);
        let cell = |cell| view.cell(cell, Ink::Red, if cell == self.sum { 'o' } else { '.' });
        let row: String = (0..7).map(cell).collect();
        if self.fault == Some(Fault::NoLineFeed) { row } else { row + "\n" }
    }
}
