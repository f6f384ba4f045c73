//! The move generator: until a side has a line, every empty cell is a move.

use crate::position::{BOARD, has_line};
use crate::{Cell, Move, MoveList, Position};

/// For each set of cells, their indices in rising order, four bits each.
static MEMBERS: [u64; 512] = {
    let mut table = [0; 512];
    let mut set = 1;
    while set < 512 {
        let without_lowest = set & (set - 1);
        table[set] = (table[without_lowest] << 4) | set.trailing_zeros() as u64;
        set += 1;
    }
    table
};

#[inline]
pub(crate) fn count(position: &Position) -> usize {
    if has_line(position.waiter) { 0 } else { usize::from(9 - position.marks) }
}

/// The move at this index of the list, which must be below [`count`].
#[inline]
pub(crate) fn nth_move(position: &Position, nth: u32) -> Move {
    let empty = !(position.mover | position.waiter) & BOARD;
    let index = (MEMBERS[usize::from(empty)] >> (4 * nth)) & 0xf;
    Move::new(Cell(index as u8))
}

/// Replaces `out` with the legal moves, in reading order.
#[inline]
pub(crate) fn list(position: &Position, out: &mut MoveList) {
    out.0.clear();
    out.0.extend((0..count(position) as u32).map(|nth| nth_move(position, nth)));
}
