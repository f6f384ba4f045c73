//! Each variant's camps and targets, built at compile time.

use crate::Board;
use crate::geometry::{Axes, Geometry, steps_between};
use crate::set::CellSet;

/// In the order of [`Variant`](crate::Variant).
pub(crate) static LAYOUTS: [Layout; 10] = [
    Layout::new(Board::Star, &[0, 3], &[5, 4, 3, 2, 1]),
    Layout::new(Board::Star, &[0, 3], TEN),
    Layout::new(Board::Star, &[0, 2, 4], TEN),
    Layout::new(Board::Star, &[0, 1, 3, 4], TEN),
    Layout::new(Board::Star, &[0, 1, 2, 3, 4], TEN),
    Layout::new(Board::Star, &[0, 1, 2, 3, 4, 5], TEN),
    Layout::new(Board::Square16, &[0, 2], &[5, 5, 4, 3, 2]),
    Layout::new(Board::Square16, &[0, 1, 2, 3], &[4, 4, 3, 2]),
    Layout::new(Board::Square10, &[0, 2], &[5, 4, 3, 2, 1]),
    Layout::new(Board::Square8, &[0, 2], TEN),
];

/// The rows of a camp of ten pieces.
const TEN: &[u8] = &[4, 3, 2, 1];

pub(crate) struct Layout {
    pub(crate) board: Board,
    pub(crate) geometry: &'static Geometry,
    pub(crate) seats: u8,
    pub(crate) pieces: u8,
    pub(crate) armies: [Army; 6],
}

/// The board as one seat sees it.
#[derive(Clone, Copy)]
pub(crate) struct Army {
    pub(crate) camp: CellSet,
    pub(crate) target: CellSet,
    /// Where a move may end under `no-parking`.
    pub(crate) parking: CellSet,
    /// For each slot, how far it is from the tip of the target. Every cell of the target is nearer
    /// than every other cell.
    pub(crate) remaining: [u8; 256],
    /// The sum of `remaining` over the target.
    pub(crate) remaining_at_finish: u32,
}

/// The camp in a corner, given the lengths of its rows along one edge.
const fn camp(board: Board, corner: u8, rows: &[u8]) -> CellSet {
    let geometry = board.geometry();
    let tip = board.tip(corner);
    let mut rest = geometry.all;
    let mut camp = CellSet::EMPTY;
    while let Some(slot) = rest.pop() {
        let (x, y) = geometry.axes[slot as usize];
        let inside = if board.is_star() {
            steps_between(board, tip, (x, y)) < rows[0]
        } else {
            let row = y.abs_diff(tip.1) as usize;
            row < rows.len() && x.abs_diff(tip.0) < rows[row]
        };
        if inside {
            camp.toggle(slot);
        }
    }
    camp
}

/// Which line across a camp a cell is on, from 0 at the tip.
const fn depth(board: Board, tip: Axes, cell: Axes) -> u8 {
    if board.is_star() {
        steps_between(board, tip, cell)
    } else {
        tip.0.abs_diff(cell.0) + tip.1.abs_diff(cell.1)
    }
}

impl Army {
    const ABSENT: Self = Self {
        camp: CellSet::EMPTY,
        target: CellSet::EMPTY,
        parking: CellSet::EMPTY,
        remaining: [0; 256],
        remaining_at_finish: 0,
    };

    const fn new(board: Board, corner: u8, rows: &[u8]) -> Self {
        let opposite = (corner + board.corners() / 2) % board.corners();
        let mut army = Self::ABSENT;
        army.camp = camp(board, corner, rows);
        army.target = camp(board, opposite, rows);
        let geometry = board.geometry();
        let tip = board.tip(opposite);

        // The line of the target that is furthest from its tip.
        let mut mouth = 0;
        let mut rest = army.target;
        while let Some(slot) = rest.pop() {
            let line = depth(board, tip, geometry.axes[slot as usize]);
            army.remaining[slot as usize] = line;
            army.remaining_at_finish += line as u32;
            if line > mouth {
                mouth = line;
            }
        }

        let mut rest = geometry.all;
        while let Some(slot) = rest.pop() {
            let axes = geometry.axes[slot as usize];
            let in_hexagon = steps_between(board, (0, 0), axes) <= 4;
            if in_hexagon || army.camp.contains(slot) || army.target.contains(slot) {
                army.parking.toggle(slot);
            }
            if !army.target.contains(slot) {
                army.remaining[slot as usize] = mouth + steps_to(board, axes, army.target);
            }
        }
        army
    }
}

/// The fewest steps to the nearest of `cells`.
const fn steps_to(board: Board, from: Axes, mut cells: CellSet) -> u8 {
    let mut fewest = u8::MAX;
    while let Some(slot) = cells.pop() {
        let steps = steps_between(board, from, board.geometry().axes[slot as usize]);
        if steps < fewest {
            fewest = steps;
        }
    }
    fewest
}

impl Layout {
    const fn new(board: Board, corners: &[u8], rows: &[u8]) -> Self {
        let mut armies = [Army::ABSENT; 6];
        let mut seat = 0;
        while seat < corners.len() {
            armies[seat] = Army::new(board, corners[seat], rows);
            seat += 1;
        }
        let seats = corners.len() as u8;
        let pieces = armies[0].camp.len() as u8;
        Self { board, geometry: board.geometry(), seats, pieces, armies }
    }
}
