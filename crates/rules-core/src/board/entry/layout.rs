//! Where the cells are in a picture.

use alloc::vec::Vec;

use crate::Player;

/// A rectangle in the coordinates of a game's SVG, with y growing downwards.
///
/// ```
/// use rules_core::entry::Area;
///
/// let area = Area::around((30.0, 30.0), (20.0, 10.0));
/// assert_eq!(area, Area::new((20.0, 25.0), (20.0, 10.0)));
/// assert!(area.contains(area.center()) && !area.contains((40.0, 30.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Area {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub width: f32,
    /// The height.
    pub height: f32,
}

impl Area {
    /// The area with this top left corner, width and height.
    pub const fn new(corner: (f32, f32), size: (f32, f32)) -> Self {
        Self { x: corner.0, y: corner.1, width: size.0, height: size.1 }
    }

    /// The area with this centre, width and height.
    pub const fn around(center: (f32, f32), size: (f32, f32)) -> Self {
        Self::new((center.0 - size.0 / 2.0, center.1 - size.1 / 2.0), size)
    }

    /// The centre.
    pub const fn center(self) -> (f32, f32) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// Whether a point is inside, or on the left or top edge.
    pub fn contains(self, (x, y): (f32, f32)) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }
}

/// The size of a game's picture, and the place of each cell in it. No two cells overlap.
///
/// ```
/// use chess_rules::prelude::*;
///
/// let from_black = Position::default().layout(true);
/// assert_eq!(from_black.cells.len(), 64);
/// assert_eq!(from_black.cell_at((30.0, 30.0)), Some(Square::H1));
/// assert_eq!(from_black.area(Square::H1).unwrap().center(), (47.0, 47.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Layout<C> {
    /// The width and height of the picture.
    pub size: (f32, f32),
    /// Each cell, with the area in which a click counts for it.
    pub cells: Vec<(C, Area)>,
    /// Who sits at the bottom of the picture. It is `None` for a board that cannot be flipped.
    pub near: Option<Player>,
}

impl<C> Layout<C> {
    /// The layout of these cells in a picture of this width and height.
    pub fn new(size: (f32, f32), cells: impl IntoIterator<Item = (C, Area)>) -> Self {
        Self { size, cells: cells.into_iter().collect(), near: None }
    }

    /// This layout as `player` sees it, sitting at the bottom.
    ///
    /// ```
    /// use rules_core::Player;
    /// use rules_core::entry::{Area, Layout};
    ///
    /// let layout = Layout::new((9.0, 9.0), [("a1", Area::new((0.0, 0.0), (9.0, 9.0)))]);
    /// assert_eq!(layout.with_near(Player::SECOND).near, Some(Player::SECOND));
    /// ```
    #[must_use]
    pub const fn with_near(mut self, player: Player) -> Self {
        self.near = Some(player);
        self
    }
}

impl<C: Clone + PartialEq> Layout<C> {
    /// Where `cell` is, if the board has it.
    pub fn area(&self, cell: C) -> Option<Area> {
        self.cells.iter().find(|(other, _)| *other == cell).map(|&(_, area)| area)
    }

    /// The cell under a point of the picture.
    pub fn cell_at(&self, point: (f32, f32)) -> Option<C> {
        self.cells.iter().find(|(_, area)| area.contains(point)).map(|(cell, _)| cell.clone())
    }
}

/// For a game's own layout: a board of equal squares in a frame.
///
/// ```
/// use rules_core::entry::Grid;
///
/// let grid = Grid::new(8, 8, 50.0, 20.0);
/// assert_eq!(grid.size(), (440.0, 440.0));
/// assert_eq!(grid.area(0, 1).center(), (45.0, 95.0));
/// assert_eq!(grid.flipped(true).area(0, 1), grid.area(7, 6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub(crate) columns: u8,
    pub(crate) rows: u8,
    pub(crate) side: f32,
    pub(crate) margin: f32,
    flipped: bool,
}

impl Grid {
    /// A grid of squares with sides of `side`, and a frame that is `margin` wide.
    pub const fn new(columns: u8, rows: u8, side: f32, margin: f32) -> Self {
        Self { columns, rows, side, margin, flipped: false }
    }

    /// This grid, turned half round if `flipped`.
    #[must_use]
    pub const fn flipped(mut self, flipped: bool) -> Self {
        self.flipped = flipped;
        self
    }

    /// The width and height, frame included.
    pub const fn size(self) -> (f32, f32) {
        let frame = 2.0 * self.margin;
        (self.columns as f32 * self.side + frame, self.rows as f32 * self.side + frame)
    }

    /// A square. Columns and rows count from 0 at the top left of the unflipped board.
    pub fn area(self, column: u8, row: u8) -> Area {
        let edge = |line: u8, lines: u8| {
            let line = f32::from(line);
            let shown = if self.flipped { f32::from(lines) - 1.0 - line } else { line };
            self.margin + shown * self.side
        };
        Area::new((edge(column, self.columns), edge(row, self.rows)), (self.side, self.side))
    }
}
