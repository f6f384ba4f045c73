//! Chains of long hops.
//!
//! Every line of the board is kept as a row of bits, with walls set at both ends. The first two
//! bits on either side of a cell then tell, without a loop, whether a hop that way is open: it
//! passes over the first, and must land short of the second.
//!
//! Everything here is inlined, so that [the caller](super) can compile it for each instruction set.

use crate::geometry::{DIRECTIONS, Geometry, LINES};
use crate::set::{CellSet, Slot};

/// The pieces on each line of a board with `N` directions.
pub(super) struct Lines<const N: usize> {
    geometry: &'static Geometry,
    blocked: [u32; LINES],
}

impl<const N: usize> Lines<N> {
    #[inline(always)]
    pub(super) fn new(geometry: &'static Geometry, occupied: CellSet) -> Self {
        let mut lines = Self { geometry, blocked: geometry.walls };
        for slot in occupied.slots() {
            lines.toggle(slot);
        }
        lines
    }

    #[inline(always)]
    fn toggle(&mut self, slot: Slot) {
        for crossing in &self.geometry.crossings[usize::from(slot)][..N / 2] {
            self.blocked[usize::from(crossing.line) % LINES] ^= 1 << crossing.place;
        }
    }

    /// Where one hop from `slot` can land, as bits of its class.
    #[inline(always)]
    fn hops(&self, slot: Slot) -> u64 {
        let from = 1_u64 << (slot % 64);
        let mut landings = 0;
        for axis in 0..N / 2 {
            let crossing = self.geometry.crossings[usize::from(slot)][axis];
            let blocked = self.blocked[usize::from(crossing.line) % LINES];
            let (dx, dy) = DIRECTIONS[2 * axis];
            // How far a plain hop moves a bit within its class.
            let stride = (dx + 8 * dy) as u32;

            let ahead = blocked >> (crossing.place + 1);
            let gap = ahead.trailing_zeros();
            let second = (ahead & ahead.wrapping_sub(1)).trailing_zeros();
            let hopper = if second > 2 * gap + 1 { from } else { 0 };
            landings |= hopper.rotate_left(stride * (gap + 1));

            let behind = blocked << (32 - crossing.place);
            let gap = behind.leading_zeros();
            let second = (behind & (u32::MAX >> 1).wrapping_shr(gap)).leading_zeros();
            let hopper = if second > 2 * gap + 1 { from } else { 0 };
            landings |= hopper.rotate_right(stride * (gap + 1));
        }
        landings
    }

    /// All that the piece on `origin` can reach by hops, as bits of its class.
    #[inline(always)]
    pub(super) fn chain_ends(&mut self, origin: Slot) -> u64 {
        let class_start = origin / 64 * 64;
        let start = 1 << (origin % 64);
        // The piece is lifted first, so it neither blocks its own way nor hops over itself.
        self.toggle(origin);
        let mut reached: u64 = start;
        let mut frontier = start;
        while frontier != 0 {
            let mut landings = 0;
            while frontier != 0 {
                landings |= self.hops(class_start + frontier.trailing_zeros() as Slot);
                frontier &= frontier - 1;
            }
            frontier = landings & !reached;
            reached |= landings;
        }
        self.toggle(origin);
        reached ^ start
    }
}
