//! Moving whole sets of cells along a direction.

use crate::geometry::DIRECTIONS;
use crate::set::CellSet;

/// The cells whose neighbour in `direction` is in `set`, and noise where there is no neighbour.
#[inline(always)]
pub(super) fn beside(set: CellSet, direction: usize) -> CellSet {
    let (dx, dy) = DIRECTIONS[direction];
    CellSet::by_class(|class| {
        let x = class as i8 % 2 + dx;
        let y = class as i8 / 2 + dy;
        let neighbor_class = (x & 1) + 2 * (y & 1);
        let bit_offset = (x >> 1) + 8 * (y >> 1);
        shift(set.0[neighbor_class as usize], -bit_offset)
    })
}

/// `set` moved by this many plain hops along `direction`, or against it if negative.
#[inline(always)]
pub(super) fn hopped(set: CellSet, direction: usize, hops: i8) -> CellSet {
    let (dx, dy) = DIRECTIONS[direction];
    CellSet::by_class(|class| shift(set.0[class], hops * (dx + 8 * dy)))
}

#[inline(always)]
const fn shift(word: u64, by: i8) -> u64 {
    if by < 0 { word >> -by } else { word << by }
}
