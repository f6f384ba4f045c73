//! Each board's tables, built at compile time.

use crate::set::{CellSet, Slot};
use crate::{Board, Cell, Move};

/// Axial coordinates from the centre of the star, or the column and row of a square.
pub(crate) type Axes = (i8, i8);

/// The star has the first six.
pub(crate) const DIRECTIONS: [Axes; 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (-1, 1), (1, -1), (1, 1), (-1, -1)];

pub(crate) static STAR: Geometry = Geometry::new(Board::Star);
pub(crate) static SQUARE_16: Geometry = Geometry::new(Board::Square16);
pub(crate) static SQUARE_10: Geometry = Geometry::new(Board::Square10);
pub(crate) static SQUARE_8: Geometry = Geometry::new(Board::Square8);

pub(crate) struct Geometry {
    pub(crate) all: CellSet,
    /// For each direction, the cells that have a neighbour there.
    pub(crate) step_room: [CellSet; 8],
    /// For each direction, the cells that have two cells there.
    pub(crate) hop_room: [CellSet; 8],
    /// What `find_step` gives for each slot and direction.
    pub(crate) steps: [[Move; 8]; 256],
    pub(crate) cells: [Cell; 256],
    pub(crate) axes: [Axes; 256],
    /// What to add to a slot, wrapping, for its neighbor in each direction, or 0 at the edge.
    offsets: [[u8; 8]; 256],
    slots: [Option<Slot>; Cell::CODES],
}

/// The axes of the leftmost cell of a row.
const fn row_start(board: Board, row: u8) -> Axes {
    let r = row as i8 - 8;
    match (board, r) {
        (Board::Star, ..=-5 | 1..=4) => (-4 - r, r),
        (Board::Star, _) => (-4, r),
        _ => (0, row as i8),
    }
}

pub(crate) const fn cell_at(board: Board, (x, y): Axes) -> Option<Cell> {
    let row = y as i16 + if board.is_star() { 8 } else { 0 };
    if row < 0 || row >= board.rows() as i16 {
        return None;
    }
    let column = x as i16 - row_start(board, row as u8).0 as i16;
    if column < 0 || column >= board.row_len(row as u8) as i16 {
        return None;
    }
    Cell::new(row as u8, column as u8)
}

pub(crate) const fn slot_at(board: Board, (x, y): Axes) -> Slot {
    let class = (x & 1) + 2 * (y & 1);
    let bit = (x >> 1) + 8 * (y >> 1) + if board.is_star() { 32 } else { 0 };
    class as u8 * 64 + bit as u8
}

/// The fewest steps between two cells: the hex distance on the star, and the Chebyshev distance on
/// a square.
pub(crate) const fn steps_between(board: Board, from: Axes, to: Axes) -> u8 {
    let x = to.0 - from.0;
    let y = to.1 - from.1;
    let across = x.unsigned_abs();
    let down = y.unsigned_abs();
    if board.is_star() {
        (across + down + (x + y).unsigned_abs()) / 2
    } else if across > down {
        across
    } else {
        down
    }
}

/// Where a point lands when the board is turned clockwise by one corner.
pub(crate) const fn turned(board: Board, (x, y): Axes) -> Axes {
    if board.is_star() { (-y, x + y) } else { (board.rows() as i8 - 1 - y, x) }
}

impl Geometry {
    const fn new(board: Board) -> Self {
        let mut geometry = Self {
            all: CellSet::EMPTY,
            step_room: [CellSet::EMPTY; 8],
            hop_room: [CellSet::EMPTY; 8],
            steps: [[Move::PASS; 8]; 256],
            cells: [Cell(0); 256],
            axes: [(0, 0); 256],
            offsets: [[0; 8]; 256],
            slots: [None; Cell::CODES],
        };
        let mut code = 0;
        while code < Cell::CODES {
            let cell = Cell(code as u16);
            if board.contains(cell) {
                geometry.add(board, cell);
            }
            code += 1;
        }
        geometry.fill_steps();
        geometry
    }

    const fn fill_steps(&mut self) {
        let mut slot = 0;
        while slot < 256 {
            let mut direction = 0;
            while direction < 8 {
                self.steps[slot][direction] = self.find_step(slot, direction);
                direction += 1;
            }
            slot += 1;
        }
    }

    const fn add(&mut self, board: Board, cell: Cell) {
        let (left, y) = row_start(board, cell.row());
        let x = left + cell.column() as i8;
        let slot = slot_at(board, (x, y));
        assert!(!self.all.contains(slot), "no two cells share a slot");
        self.all.toggle(slot);
        self.cells[slot as usize] = cell;
        self.axes[slot as usize] = (x, y);
        self.slots[cell.0 as usize] = Some(slot);
        let mut direction = 0;
        while direction < board.directions() {
            let (dx, dy) = DIRECTIONS[direction];
            if cell_at(board, (x + dx, y + dy)).is_some() {
                self.step_room[direction].toggle(slot);
                let neighbor = slot_at(board, (x + dx, y + dy));
                self.offsets[slot as usize][direction] = neighbor.wrapping_sub(slot);
                if cell_at(board, (x + 2 * dx, y + 2 * dy)).is_some() {
                    self.hop_room[direction].toggle(slot);
                }
            }
            direction += 1;
        }
    }

    #[inline]
    pub(crate) fn slot(&self, cell: Cell) -> Option<Slot> {
        *self.slots.get(usize::from(cell.0))?
    }

    #[inline]
    pub(crate) const fn cell(&self, slot: Slot) -> Cell {
        self.cells[slot as usize]
    }

    /// The step from `slot` in `direction`, or a move that stays in place at the edge.
    #[inline(always)]
    pub(crate) const fn step(&self, slot: usize, direction: usize) -> Move {
        self.steps[slot][direction]
    }

    const fn find_step(&self, slot: usize, direction: usize) -> Move {
        let next = (slot as Slot).wrapping_add(self.offsets[slot][direction]);
        Move::new(self.cells[slot], self.cell(next))
    }

    #[inline]
    pub(crate) const fn neighbor(&self, slot: Slot, direction: usize) -> Option<Slot> {
        match self.offsets[slot as usize][direction] {
            0 => None,
            offset => Some(slot.wrapping_add(offset)),
        }
    }

    pub(crate) fn neighbors(&self, slot: Slot) -> impl Iterator<Item = Slot> + Clone + use<> {
        let offsets = self.offsets[usize::from(slot)].into_iter().filter(|&offset| offset != 0);
        offsets.map(move |offset| slot.wrapping_add(offset))
    }
}
