//! The four boards.

use core::fmt;

use crate::Cell;
use crate::geometry::{self, Axes, Geometry};
use crate::set::CellSet;

/// The shape of a board. It displays as its name in position text.
///
/// ```
/// use halma_rules::Board;
///
/// let top = "a1".parse()?;
/// let centre = "i5".parse()?;
/// assert_eq!(Board::Star.cells().count(), 121);
/// assert_eq!(Board::Star.neighbors(top).count(), 2);
/// assert_eq!(Board::Star.point(top), Some((6.0, 0.0)));
/// assert_eq!(Board::Star.distance(top, centre), Some(8));
/// # Ok::<(), halma_rules::ParseCellError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Board {
    /// The six-pointed star of Chinese checkers: 121 holes and six directions.
    Star,
    /// Halma's 16 × 16 board. The square boards have eight directions.
    Square16,
    /// 10 × 10.
    Square10,
    /// 8 × 8.
    Square8,
}

impl Board {
    pub(crate) const ALL: [Self; 4] = [Self::Star, Self::Square16, Self::Square10, Self::Square8];

    /// The name in position text: `star`, `square16`, `square10` or `square8`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Star => "star",
            Self::Square16 => "square16",
            Self::Square10 => "square10",
            Self::Square8 => "square8",
        }
    }

    /// How many rows there are.
    pub const fn rows(self) -> u8 {
        match self {
            Self::Star => 17,
            Self::Square16 => 16,
            Self::Square10 => 10,
            Self::Square8 => 8,
        }
    }

    /// How many cells a row has. Rows count from 0, and one beyond the board has none.
    pub const fn row_len(self, row: u8) -> u8 {
        const STAR_ROWS: [u8; 17] = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1];
        if row >= self.rows() {
            0
        } else if self.is_star() {
            STAR_ROWS[row as usize]
        } else {
            self.rows()
        }
    }

    /// Whether the board has this cell.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.column() < self.row_len(cell.row())
    }

    /// Every cell, in reading order.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// assert_eq!(Board::Star.cells().count(), 121);
    /// assert_eq!(Board::Star.cells().next(), Some("a1".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.rows()).flat_map(move |row| self.row(row))
    }

    /// The cells one step from `cell`. One that is off the board has none.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// let below_the_tip: Vec<Cell> = Board::Star.neighbors("a1".parse()?).collect();
    /// assert_eq!(below_the_tip.len(), 2);
    /// assert!(below_the_tip.contains(&"b2".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn neighbors(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let geometry = self.geometry();
        let slots = geometry.slot(cell).into_iter().flat_map(|slot| geometry.neighbors(slot));
        slots.map(|slot| geometry.cell(slot))
    }

    /// A cell's whole-number coordinates. On a square they are its column and row. On the star they
    /// are axial, from the centre: the first grows to the right and the second down and right.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// let centre: Cell = "i5".parse()?;
    /// assert_eq!(Board::Star.coordinates(centre), Some((0, 0)));
    /// assert_eq!(Board::Star.cell_at((1, 0)), Some("i6".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn coordinates(self, cell: Cell) -> Option<(i8, i8)> {
        let geometry = self.geometry();
        geometry.slot(cell).map(|slot| geometry.axes[usize::from(slot)])
    }

    /// The cell with these [`coordinates`](Self::coordinates).
    pub const fn cell_at(self, coordinates: (i8, i8)) -> Option<Cell> {
        geometry::cell_at(self, coordinates)
    }

    /// The fewest steps between two cells of the empty board.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// assert_eq!(Board::Star.distance("a1".parse()?, "q1".parse()?), Some(16));
    /// assert_eq!(Board::Square8.distance("a1".parse()?, "h8".parse()?), Some(7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn distance(self, from: Cell, to: Cell) -> Option<u8> {
        Some(geometry::steps_between(self, self.coordinates(from)?, self.coordinates(to)?))
    }

    /// Where a cell lands when the board is turned clockwise by one corner: a sixth of a turn for
    /// the star, a quarter for a square.
    ///
    /// [`Symmetric`](rules_core::Symmetric) turns and mirrors whole positions and moves.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// assert_eq!(Board::Square8.rotate("a1".parse()?), Some("a8".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rotate(self, cell: Cell) -> Option<Cell> {
        self.cell_at(geometry::turned(self, self.coordinates(cell)?))
    }

    pub(crate) fn row(self, row: u8) -> impl Iterator<Item = Cell> + Clone {
        (0..self.row_len(row)).filter_map(move |column| Cell::new(row, column))
    }

    /// The members of `set` in reading order.
    pub(crate) fn cells_in(self, set: CellSet) -> impl Iterator<Item = Cell> + Clone {
        let mut codes = [0_u64; Cell::CODES.div_ceil(64)];
        for cell in set.slots().map(|slot| self.geometry().cell(slot)) {
            codes[usize::from(cell.0 / 64)] |= 1 << (cell.0 % 64);
        }
        core::iter::from_fn(move || {
            let (index, word) = (0..).zip(&mut codes).find(|(_, word)| **word != 0)?;
            let cell = Cell(index * 64 + word.trailing_zeros() as u16);
            *word &= *word - 1;
            Some(cell)
        })
    }

    #[inline]
    pub(crate) const fn is_star(self) -> bool {
        matches!(self, Self::Star)
    }

    #[inline]
    pub(crate) const fn directions(self) -> usize {
        if self.is_star() { 6 } else { 8 }
    }

    pub(crate) const fn corners(self) -> u8 {
        if self.is_star() { 6 } else { 4 }
    }

    /// The outermost cell of a corner. They count clockwise from the top or the top left.
    pub(crate) const fn tip(self, corner: u8) -> Axes {
        match corner {
            0 if self.is_star() => (4, -8),
            0 => (0, 0),
            _ => geometry::turned(self, self.tip(corner - 1)),
        }
    }

    #[inline]
    pub(crate) const fn geometry(self) -> &'static Geometry {
        match self {
            Self::Star => &geometry::STAR,
            Self::Square16 => &geometry::SQUARE_16,
            Self::Square10 => &geometry::SQUARE_10,
            Self::Square8 => &geometry::SQUARE_8,
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
