//! Long hops, as sets of cells.
//!
//! A long hop covers a whole number of plain hops' lengths, so it too keeps a piece in its class and
//! is a constant shift. One mask for each axis and length says from which cells that hop is open.
//! A hop is open if the one that is two lengths shorter is, and both ends have an empty length more.
//!
//! The moving piece may be in its own way, so the masks are made with it lifted. That changes
//! only its own class, so one piece of each class is still served at once.
//!
//! Everything here is inlined, so that [the caller](super) can compile it for each instruction set.

use super::lanes::{Lanes, hopped, to_lanes, to_set};
use super::shifts::beside;
use crate::geometry::Geometry;
use crate::set::CellSet;

/// The longest hop on any board, in lengths of a plain hop.
const LONGEST: usize = 7;

/// The long hops that are open on a board with `N` directions.
pub(super) struct LongHops<const N: usize> {
    /// For each axis and length less one, the cells from which that hop forwards is open.
    open: [[Lanes; LONGEST]; 4],
    empty: Lanes,
}

impl<const N: usize> LongHops<N> {
    /// The star's longest line has 13 cells.
    const LENGTHS: usize = if N == 6 { 6 } else { LONGEST };

    /// The hops of `pieces`, of which each class has one at most.
    #[inline(always)]
    pub(super) fn new(geometry: &Geometry, occupied: CellSet, pieces: CellSet) -> Self {
        let lifted = to_lanes(occupied & !pieces);
        let mut open = [[Lanes::EMPTY; LONGEST]; 4];
        each_axis::<N>(
            #[inline(always)]
            |axis| {
                let direction = 2 * axis;
                let room = to_lanes(geometry.hop_room[direction]);
                let first_taken = to_lanes(beside(occupied, direction));
                let second_taken = hopped(lifted, direction, -1);
                let both_empty = room & !first_taken & !second_taken;
                let open = &mut open[axis];
                open[0] = room & first_taken & !second_taken;
                open[1] = room & !first_taken & second_taken & hopped(both_empty, direction, -1);
                for at in 2..Self::LENGTHS {
                    let middle = hopped(open[at - 2], direction, -1);
                    open[at] = both_empty & middle & hopped(both_empty, direction, -(at as i8));
                }
            },
        );
        Self { open, empty: !lifted }
    }

    /// All that `pieces` can reach by hops, with their own cells.
    #[inline(always)]
    pub(super) fn flood(&self, pieces: CellSet) -> CellSet {
        let mut reached = to_lanes(pieces);
        loop {
            let before = reached;
            each_axis::<N>(
                #[inline(always)]
                |axis| reached = self.spread(axis, reached),
            );
            if (reached & !before).is_empty() {
                return to_set(reached);
            }
        }
    }

    /// `reached` and all that is one hop from it along an axis.
    #[inline(always)]
    fn spread(&self, axis: usize, reached: Lanes) -> Lanes {
        let mut landings = reached;
        for at in 0..Self::LENGTHS {
            let open = self.open[axis][at];
            let length = at as i8 + 1;
            let forwards = hopped(reached & open, 2 * axis, length);
            let backwards = hopped(reached, 2 * axis, -length) & open;
            landings = landings | forwards | backwards;
        }
        // A mask does not tell whether its own cell is empty, where a hop backwards lands.
        landings & self.empty
    }
}

/// Calls `visit` with each axis as a constant, which a loop of this size would not give it.
#[inline(always)]
fn each_axis<const N: usize>(mut visit: impl FnMut(usize)) {
    visit(0);
    visit(1);
    visit(2);
    if N == 8 {
        visit(3);
    }
}
