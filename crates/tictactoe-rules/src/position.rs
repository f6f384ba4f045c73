//! The position and the rules of play.
//!
//! Each side's marks are nine bits, so a table of 512 entries answers a question about them.

use core::fmt;

use rules_core::{GameState, Outcome, Random, Turn};

use crate::{Cell, IllegalMove, Move, MoveList, Side, Symmetry};

const BOARD: u16 = 0o777;

/// In octal each digit is a row, the top one last.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// For each set of cells, whether it holds a line.
static HAS_LINE: [bool; 512] = {
    let mut table = [false; 512];
    let mut at = 0;
    while at < 512 * 8 {
        table[at / 8] |= (at / 8) as u16 & LINES[at % 8] == LINES[at % 8];
        at += 1;
    }
    table
};

/// For each set of cells, their indices in rising order, four bits each.
static MEMBERS: [u64; 512] = {
    let mut table = [0; 512];
    let mut set = 1;
    while set < 512 {
        table[set] = table[set & (set - 1)] << 4 | set.trailing_zeros() as u64;
        set += 1;
    }
    table
};

#[inline]
fn has_line(cells: u16) -> bool {
    HAS_LINE[usize::from(cells & BOARD)]
}

/// A board that a game can reach. The default is the empty one.
///
/// Its text is the rows from the top, joined by `/`: `XO./.X./..O`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Position {
    mover: u16,
    waiter: u16,
    marks: u8,
}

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

/// Why no game can reach a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidPosition {
    /// The sides cannot have taken turns.
    #[error("X has {x} marks and O has {o}, but X moves first and the sides alternate")]
    #[non_exhaustive]
    Counts {
        /// How many marks X has.
        x: u8,
        /// How many marks O has.
        o: u8,
    },
    /// The other side moved after this one had won.
    #[error("{loser} moved after {0} had won", loser = .0.opponent())]
    MoveAfterWin(Side),
}

impl Position {
    /// The position with these marks, in reading order.
    ///
    /// # Errors
    ///
    /// If no game can reach it.
    pub fn from_cells(cells: [Option<Side>; 9]) -> Result<Self, InvalidPosition> {
        let [crosses, noughts] = [Side::X, Side::O].map(|side| {
            Cell::all().filter(|cell| cells[cell.index()] == Some(side)).map(Cell::bit).sum::<u16>()
        });
        let (x, o) = (crosses.count_ones() as u8, noughts.count_ones() as u8);
        let position = match x.checked_sub(o) {
            Some(0) => Self { mover: crosses, waiter: noughts, marks: x + o },
            Some(1) => Self { mover: noughts, waiter: crosses, marks: x + o },
            _ => return Err(InvalidPosition::Counts { x, o }),
        };
        if has_line(position.mover) {
            return Err(InvalidPosition::MoveAfterWin(position.side_to_move()));
        }
        Ok(position)
    }

    /// Whose turn it is.
    #[inline]
    pub const fn side_to_move(&self) -> Side {
        if self.marks.is_multiple_of(2) { Side::X } else { Side::O }
    }

    /// Who has marked `cell`.
    pub const fn side_at(&self, cell: Cell) -> Option<Side> {
        if self.mover & cell.bit() != 0 {
            Some(self.side_to_move())
        } else if self.waiter & cell.bit() != 0 {
            Some(self.side_to_move().opponent())
        } else {
            None
        }
    }

    /// The line that won the game, in reading order. If the last mark made two, rows go before
    /// columns and columns before diagonals.
    pub fn winning_line(&self) -> Option<[Cell; 3]> {
        let line = LINES.into_iter().find(|&line| self.waiter & line == line)?;
        Some([0, 1, 2].map(|nth| member(line, nth)))
    }

    /// The position with the board turned or mirrored.
    #[must_use]
    pub fn transform(&self, symmetry: Symmetry) -> Self {
        let moved = |cells: u16| {
            let members = Cell::all().filter(|cell| cells & cell.bit() != 0);
            members.map(|cell| cell.transform(symmetry).bit()).sum()
        };
        Self { mover: moved(self.mover), waiter: moved(self.waiter), marks: self.marks }
    }

    /// The one position that stands for all eight images of this one, and the symmetry that leads
    /// there.
    pub fn canonical(&self) -> (Self, Symmetry) {
        let images = Symmetry::ALL.map(|symmetry| (self.transform(symmetry), symmetry));
        images.into_iter().min_by_key(|(image, _)| image.key()).unwrap_or(images[0])
    }

    #[inline]
    fn empty(&self) -> u16 {
        !(self.mover | self.waiter) & BOARD
    }
}

#[inline]
fn member(cells: u16, nth: u32) -> Cell {
    Cell((MEMBERS[usize::from(cells & BOARD)] >> (4 * nth) & 15) as u8)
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
        out.0.clear();
        out.0
            .extend((0..self.count_moves() as u32).map(|nth| Move::new(member(self.empty(), nth))));
    }

    fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        if !self.has_moves() {
            return Err(IllegalMove::GameOver);
        }
        let cell = mv.cell();
        self.side_at(cell).map_or(Ok(()), |side| Err(IllegalMove::Taken { cell, side }))
    }

    #[inline]
    fn play_unchecked(&self, mv: Move) -> Self {
        Self { mover: self.waiter, waiter: self.mover | mv.cell().bit(), marks: self.marks + 1 }
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome<Ending>> {
        if has_line(self.waiter) {
            Some(Outcome::win(self.side_to_move().opponent().player(), Ending::ThreeInARow))
        } else {
            (self.marks == 9).then_some(Outcome::draw(Ending::FullBoard))
        }
    }

    #[inline]
    fn count_moves(&self) -> usize {
        if has_line(self.waiter) { 0 } else { usize::from(9 - self.marks) }
    }

    /// The marks of the side to move in bits 0 to 8 and the other side's above them, so no two
    /// positions share a key.
    #[inline]
    fn key(&self) -> u64 {
        u64::from(self.mover) | u64::from(self.waiter) << 9
    }

    #[inline]
    fn random_move<R: Random + ?Sized>(&self, random: &mut R, _: &mut MoveList) -> Option<Move> {
        let nth = match self.count_moves() {
            0 => return None,
            1 => 0,
            count => random.below(count as u32),
        };
        Some(Move::new(member(self.empty(), nth)))
    }
}
