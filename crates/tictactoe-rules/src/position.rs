//! The position and its queries.
//!
//! Each side's marks are nine bits, so a table of 512 entries answers a question about them.

use crate::{Cell, Side};

pub(crate) const BOARD: u16 = 0o777;

/// In octal each digit is a row, the top one last.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// For each set of cells, whether it holds a line.
static HAS_LINE: [bool; 512] = {
    let mut table = [false; 512];
    let mut set = 0;
    while set < 512 {
        let mut index = 0;
        while index < LINES.len() {
            let line = LINES[index];
            table[set] |= (set as u16 & line) == line;
            index += 1;
        }
        set += 1;
    }
    table
};

#[inline]
pub(crate) fn has_line(cells: u16) -> bool {
    HAS_LINE[usize::from(cells & BOARD)]
}

/// A board that a game can reach. The default is the empty one.
///
/// Its text is the rows from the top, joined by `/`: `XO./.X./..O`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// The cells of the side to move, one bit each.
    pub(crate) mover: u16,
    /// The cells of the other side.
    pub(crate) waiter: u16,
    /// How many cells are marked.
    pub(crate) marks: u8,
}

impl Position {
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
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let won: Position = "XO./XO./X..".parse()?;
    /// assert_eq!(won.winning_line().unwrap().map(|cell| cell.to_string()), ["a3", "a2", "a1"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn winning_line(&self) -> Option<[Cell; 3]> {
        let line = LINES.into_iter().find(|&line| self.waiter & line == line)?;
        let mut cells = Cell::all().filter(|cell| line & cell.bit() != 0);
        Some([cells.next()?, cells.next()?, cells.next()?])
    }
}
