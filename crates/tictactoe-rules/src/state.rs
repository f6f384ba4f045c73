//! The course of a game, and how it ends.

use core::fmt;

use rules_core::{GameState, Outcome, Random, Turn};

use crate::position::has_line;
use crate::{IllegalMove, Move, MoveList, Position, generate};

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Ending {
    /// A side has a row, a column or a diagonal.
    ThreeInARow,
    /// The board is full and has no line: the cat game.
    FullBoard,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ThreeInARow => "three in a row",
            Self::FullBoard => "full board",
        })
    }
}

impl GameState for Position {
    type Move = Move;
    type Moves = MoveList;
    type Illegal = IllegalMove;
    type Ending = Ending;

    #[inline]
    fn player_count(&self) -> u8 {
        2
    }

    #[inline]
    fn turn(&self) -> Turn {
        Turn::Move(self.side_to_move().player())
    }

    #[inline]
    fn generate(&self, out: &mut MoveList) {
        generate::list(self, out);
    }

    fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        if !self.has_moves() {
            return Err(IllegalMove::GameOver);
        }
        let cell = mv.cell();
        match self.side_at(cell) {
            Some(side) => Err(IllegalMove::Taken { cell, side }),
            None => Ok(()),
        }
    }

    #[inline]
    fn play_unchecked(&self, mv: Move) -> Self {
        Self { mover: self.waiter, waiter: self.mover | mv.cell().bit(), marks: self.marks + 1 }
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome<Ending>> {
        if has_line(self.waiter) {
            Some(Outcome::win(self.side_to_move().opponent().player(), Ending::ThreeInARow))
        } else if self.marks == 9 {
            Some(Outcome::draw(Ending::FullBoard))
        } else {
            None
        }
    }

    #[inline]
    fn count_moves(&self) -> usize {
        generate::count(self)
    }

    /// The marks of the side to move in bits 0 to 8 and the other side's above them, so no two
    /// positions share a key.
    #[inline]
    fn key(&self) -> u64 {
        u64::from(self.mover) | (u64::from(self.waiter) << 9)
    }

    #[inline]
    fn random_move<R: Random + ?Sized>(&self, random: &mut R, _: &mut MoveList) -> Option<Move> {
        let nth = match self.count_moves() {
            0 => return None,
            1 => 0,
            count => random.below(count as u32),
        };
        Some(generate::nth_move(self, nth))
    }
}
