//! Where everything is drawn.
//!
//! Only seat 1's quarter of each board is listed. The other three are its quarter turns.

use rules_core::entry::{Grid, Layout};

use crate::board::TAKE_OFF;
use crate::{Board, Cell, Position, Rules, Seat, Spot};

/// What a [`Square`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SquareKind {
    /// One of a yard's four slots.
    Yard,
    /// Where a seat's pieces enter. On the aeroplane board it is off the ring.
    Entry,
    /// Any other square of the shared ring. On the aeroplane board its colour says who jumps on it.
    Ring,
    /// The ring square from which pieces of its colour fly.
    Flight,
    /// A private square on the way home.
    HomeColumn,
    /// Home.
    Home,
}

/// A square or a yard slot, as it is printed on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Square {
    /// Where it is drawn.
    pub cell: Cell,
    /// What it is for.
    pub kind: SquareKind,
    /// The seat whose colour it has.
    pub color: Option<Seat>,
    /// Its [number on the ring](Board::ring_square), if it is shared.
    pub ring: Option<u8>,
    /// Whether `safe-squares` is on and protects it.
    pub safe: bool,
}

/// A piece and where it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Piece {
    /// Whose it is.
    pub seat: Seat,
    /// How far it has come.
    pub spot: Spot,
    /// Where it is drawn. Pieces in the yard take its first slots, one each.
    pub cell: Cell,
}

#[rustfmt::skip]
const AEROPLANE_RING: &[(u8, u8)] = &[
    (0, 4), (1, 4), (2, 4), (3, 4), (4, 3), (4, 2), (4, 1), (4, 0), (5, 0), (6, 0), (7, 0), (8, 0),
    (9, 0),
];
#[rustfmt::skip]
const CROSS_RING: &[(u8, u8)] = &[
    (1, 6), (2, 6), (3, 6), (4, 6), (5, 6), (6, 5), (6, 4), (6, 3), (6, 2), (6, 1), (6, 0), (7, 0),
    (8, 0),
];
const MAEDN_RING: &[(u8, u8)] =
    &[(0, 4), (1, 4), (2, 4), (3, 4), (4, 4), (4, 3), (4, 2), (4, 1), (4, 0), (5, 0)];

/// The side of a cell in the picture.
pub(super) const CELL: f32 = 40.0;

pub(super) const fn grid(board: Board) -> Grid {
    Grid::new(board.grid_size(), board.grid_size(), CELL, 30.0)
}

pub(crate) fn layout(rules: Rules) -> Layout<Cell> {
    let grid = grid(rules.board());
    let cells = rules.squares().map(|Square { cell, .. }| (cell, grid.area(cell.x, cell.y)));
    Layout::new(grid.size(), cells)
}

impl Board {
    /// The width and height of the grid: 15, or 11 for `maedn`.
    pub const fn grid_size(self) -> u8 {
        if self.is_maedn() { 11 } else { 15 }
    }

    /// Where a seat's spot is drawn, or `None` beyond home. The yard gives its first slot.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// assert_eq!(Board::Aeroplane.cell(Seat::FIRST, "18".parse()?), Cell::new(11, 4));
    /// # Ok::<(), ludo_rules::ParseSpotError>(())
    /// ```
    pub fn cell(self, seat: Seat, spot: Spot) -> Option<Cell> {
        if spot > self.last_spot() {
            return None;
        }
        if let Some(square) = self.ring_square(seat, spot) {
            return Some(self.ring_cell(square));
        }
        let last_shared = if self.is_maedn() { 39 } else { 50 };
        let middle_row = self.grid_size() / 2;
        Some(match spot.progress() {
            None => self.yard(seat)[0],
            Some(0) => self.turned(seat.0, (0, 3)),
            Some(progress) => self.turned(seat.0, (progress - last_shared, middle_row)),
        })
    }

    /// The four slots of a seat's yard.
    pub fn yard(self, seat: Seat) -> [Cell; 4] {
        let near = match self {
            Self::Aeroplane => 1,
            Self::Cross => 2,
            Self::Maedn => 0,
        };
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| self.turned(seat.0, (near + x, near + y)))
    }

    fn ring_cell(self, square: u8) -> Cell {
        let quarter = match self {
            Self::Aeroplane => AEROPLANE_RING,
            Self::Cross => CROSS_RING,
            Self::Maedn => MAEDN_RING,
        };
        let len = self.ring_len() / 4;
        self.turned(square / len, quarter[usize::from(square % len)])
    }

    fn turned(self, quarters: u8, point: (u8, u8)) -> Cell {
        let (x, y) = (0..quarters).fold(point, |(x, y), _| (self.grid_size() - 1 - y, x));
        Cell { x, y }
    }
}

impl Rules {
    /// Everything printed on the board, each cell once: the ring in order, and then each seat's yard
    /// and private squares, unused seats included.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let rules = Rules::new(Variant::SafeSquares);
    /// assert_eq!(rules.squares().filter(|square| square.ring.is_some()).count(), 52);
    /// assert_eq!(rules.squares().filter(|square| square.safe).count(), 8);
    /// ```
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        let ring = (0..self.board().ring_len()).map(move |square| self.shared_square(square));
        ring.chain(Seat::ALL.into_iter().flat_map(move |seat| self.private_squares(seat)))
    }

    fn shared_square(self, square: u8) -> Square {
        let board = self.board();
        let owner = Seat::ALL.into_iter().find_map(|seat| {
            let kind = match (board, board.spot_on(seat, square)?) {
                (_, Spot::ENTRY) => SquareKind::Entry,
                (Board::Aeroplane, TAKE_OFF) => SquareKind::Flight,
                (Board::Aeroplane, spot) if spot.progress()? % 4 == 2 => SquareKind::Ring,
                _ => return None,
            };
            Some((kind, Some(seat)))
        });
        let (kind, color) = owner.unwrap_or((SquareKind::Ring, None));
        let cell = board.ring_cell(square);
        let safe = self.is_safe(square);
        Square { cell, kind, color, ring: Some(square), safe }
    }

    fn private_squares(self, seat: Seat) -> impl Iterator<Item = Square> + Clone {
        let board = self.board();
        let square =
            move |cell, kind| Square { cell, kind, color: Some(seat), ring: None, safe: false };
        let way = (Spot::ENTRY.0..=board.last_spot().0).map(Spot).filter_map(move |spot| {
            if board.ring_square(seat, spot).is_some() {
                return None;
            }
            let kind = if board.is_home(spot) {
                SquareKind::Home
            } else if spot == Spot::ENTRY {
                SquareKind::Entry
            } else {
                SquareKind::HomeColumn
            };
            Some(square(board.cell(seat, spot)?, kind))
        });
        board.yard(seat).map(|cell| square(cell, SquareKind::Yard)).into_iter().chain(way)
    }
}

impl Position {
    /// The four pieces of each seat in use, with their cells.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let start = Position::new(Rules::new(Variant::Classic));
    /// let yard = Board::Cross.yard(Seat::FIRST);
    /// let mut own = start.pieces().filter(|piece| piece.seat == Seat::FIRST);
    /// assert!(own.all(|piece| yard.contains(&piece.cell)));
    /// ```
    pub fn pieces(&self) -> impl Iterator<Item = Piece> + Clone + use<> {
        let position = *self;
        let board = self.board();
        self.rules().seats().flat_map(move |seat| {
            let slots = position.spots(seat).into_iter().zip(board.yard(seat));
            slots.filter_map(move |(spot, slot)| {
                let cell = if spot == Spot::YARD { slot } else { board.cell(seat, spot)? };
                Some(Piece { seat, spot, cell })
            })
        })
    }
}
