//! The kernel of the move generator.
//!
//! One mask for each direction says from which cells a hop is open, and serves every piece. A flood
//! fill through those masks finds all that a piece can reach. The four [classes](crate::set) never
//! meet in a hop, so one piece of each is flooded at once, in the lanes of a vector.
//!
//! Lifting the moving piece changes nothing, because a piece never hops over a cell of its own
//! class. That fails for long hops, which are [followed](super::long_hops) piece by piece.
//!
//! Everything here is inlined, so that [the caller](super) can compile it for each instruction set.

use super::long_hops::Lines;
use crate::geometry::{DIRECTIONS, Geometry};
use crate::set::{CellSet, Slot};
use crate::{HouseRule, Move, MoveList, Position, Seat};

/// A piece's chains are written this many at a time, even if it has fewer: the spare writes cost
/// less than a mispredicted loop.
const BATCH: usize = 4;

/// The cells whose neighbour in `direction` is in `set`, and noise where there is no neighbour.
#[inline(always)]
fn beside(set: CellSet, direction: usize) -> CellSet {
    let (dx, dy) = DIRECTIONS[direction];
    CellSet::by_class(|class| {
        let (x, y) = (class as i8 % 2 + dx, class as i8 / 2 + dy);
        let neighbor_class = (x & 1) + 2 * (y & 1);
        let bit_offset = (x >> 1) + 8 * (y >> 1);
        shift(set.0[neighbor_class as usize], -bit_offset)
    })
}

/// `set` moved by one hop along `direction`, forwards for a `sign` of 1 and backwards for -1.
#[inline(always)]
fn hopped(set: CellSet, direction: usize, sign: i8) -> CellSet {
    let (dx, dy) = DIRECTIONS[direction];
    CellSet::by_class(|class| shift(set.0[class], sign * (dx + 8 * dy)))
}

#[inline(always)]
const fn shift(word: u64, by: i8) -> u64 {
    if by < 0 { word >> -by } else { word << by }
}

/// One seat's view of a board with `N` directions.
struct Field<const N: usize> {
    geometry: &'static Geometry,
    own: CellSet,
    occupied: CellSet,
    /// The cells where a move may end, if they are empty.
    allowed: CellSet,
    target: CellSet,
    /// The pieces that must end their move in the target.
    confined: CellSet,
}

impl<const N: usize> Field<N> {
    #[inline(always)]
    fn new(position: &Position, seat: Seat) -> Self {
        let rules = position.rules();
        let geometry = rules.layout().geometry;
        let army = &rules.layout().armies[seat.index()];
        let own = position.army(seat);
        let must_stay = rules.has(HouseRule::StayInTarget);
        Self {
            geometry,
            own,
            occupied: position.occupied(),
            allowed: if rules.has(HouseRule::NoParking) { army.parking } else { geometry.all },
            target: army.target,
            confined: if must_stay { own & army.target } else { CellSet::EMPTY },
        }
    }

    /// For each direction, the pieces that can step that way.
    #[inline(always)]
    fn steppers(&self) -> [CellSet; N] {
        let free = self.allowed & !self.occupied;
        let mut steppers = [self.own; N];
        for (direction, pieces) in steppers.iter_mut().enumerate() {
            *pieces = *pieces & self.geometry.step_room[direction] & beside(free, direction);
        }
        if !self.confined.is_empty() {
            for (direction, pieces) in steppers.iter_mut().enumerate() {
                let may_step = !self.confined | beside(self.target, direction);
                *pieces = *pieces & may_step;
            }
        }
        steppers
    }

    /// Calls `visit` with at most one piece of each class and the ends of their chains, until every
    /// piece that can hop has had its turn.
    #[inline(always)]
    fn chains(&self, mut visit: impl FnMut(CellSet, CellSet)) {
        let mut open = [CellSet::EMPTY; N];
        let mut waiting = CellSet::EMPTY;
        for (direction, open) in open.iter_mut().enumerate() {
            // Keep this order. If both shifts come before the first `&`, LLVM vectorizes the kernel
            // badly and counting takes twice the instructions.
            let over_a_piece = self.geometry.hop_room[direction] & beside(self.occupied, direction);
            let landing_taken = hopped(self.occupied, direction, -1);
            *open = over_a_piece & !landing_taken;
            waiting = waiting | *open;
        }
        waiting = waiting & self.own;
        while !waiting.is_empty() {
            let pieces = waiting.lowest_of_each_class();
            waiting = waiting & !pieces;
            let mut reached = spread(&open, spread(&open, pieces));
            loop {
                let further = spread(&open, reached);
                if (further & !reached).is_empty() {
                    break;
                }
                reached = further;
            }
            let confined = pieces & self.confined;
            let unconfined =
                CellSet::by_class(|class| if confined.0[class] == 0 { u64::MAX } else { 0 });
            let ends = reached & !pieces & self.allowed;
            visit(pieces, ends & (unconfined | self.target));
        }
    }

    /// Calls `visit` with each piece and the ends of its chains, as bits of its class.
    #[inline(always)]
    fn long_chains(&self, mut visit: impl FnMut(Slot, u64)) {
        let mut lines = Lines::<N>::new(self.geometry, self.occupied);
        for from in self.own.slots() {
            let allowed = if self.confined.contains(from) { &self.target } else { &self.allowed };
            visit(from, lines.chain_ends(from) & allowed.0[usize::from(from / 64)]);
        }
    }

    #[inline(always)]
    fn count(&self, position: &Position) -> usize {
        let mut count = 0;
        for pieces in self.steppers() {
            count += pieces.len();
        }
        if position.rules().has(HouseRule::LongHops) {
            self.long_chains(
                #[inline(always)]
                |_, ends| count += ends.count_ones() as usize,
            );
            return count;
        }
        self.chains(
            #[inline(always)]
            |_, ends| count += ends.len(),
        );
        count
    }

    #[inline(always)]
    fn list(&self, position: &Position, out: &mut MoveList) {
        self.list_steps(out);
        if position.rules().has(HouseRule::LongHops) {
            return self.long_chains(
                #[inline(always)]
                |from, ends| self.list_long_chains(from, ends, out),
            );
        }
        self.chains(
            #[inline(always)]
            |pieces, ends| self.list_chains(pieces, ends, out),
        );
    }

    #[inline(always)]
    fn list_steps(&self, out: &mut MoveList) {
        /// The largest army, with every direction open.
        const MOST: usize = 19 * 8;
        let steppers = self.steppers();
        out.append(
            MOST,
            #[inline(always)]
            |room| {
                let mut len = 0;
                for class in 0..4 {
                    let mut pieces = self.own.0[class];
                    while pieces != 0 {
                        let bit = pieces.trailing_zeros() as usize;
                        pieces &= pieces - 1;
                        let steps = &self.geometry.steps[class * 64 + bit];
                        let room = &mut room[len..len + N];
                        let mut kept = 0;
                        for direction in 0..N {
                            room[kept] = steps[direction];
                            let can_step = (steppers[direction].0[class] >> bit) & 1;
                            kept += can_step as usize;
                        }
                        len += kept;
                    }
                }
                len
            },
        );
    }

    #[inline(always)]
    fn list_long_chains(&self, from: Slot, ends: u64, out: &mut MoveList) {
        out.append(
            ends.count_ones() as usize + BATCH,
            #[inline(always)]
            |room| self.write_chains(usize::from(from / 64), 1 << (from % 64), ends, room),
        );
    }

    #[inline(always)]
    fn list_chains(&self, pieces: CellSet, ends: CellSet, out: &mut MoveList) {
        out.append(
            ends.len() + BATCH,
            #[inline(always)]
            |room| {
                let mut len = 0;
                for class in 0..4 {
                    len +=
                        self.write_chains(class, pieces.0[class], ends.0[class], &mut room[len..]);
                }
                len
            },
        );
    }

    /// Writes the moves of one piece, and returns their number. `room` has a batch to spare.
    #[inline(always)]
    fn write_chains(&self, class: usize, piece: u64, ends: u64, room: &mut [Move]) -> usize {
        let cells = &self.geometry.cells[class * 64..][..64];
        let lowest = |word: u64| cells[word.trailing_zeros() as usize % 64];
        let from = lowest(piece);
        let mut rest = ends;
        let mut at = 0;
        loop {
            for entry in &mut room[at..at + BATCH] {
                *entry = Move::new(from, lowest(rest));
                rest &= rest.wrapping_sub(1);
            }
            if rest == 0 {
                return ends.count_ones() as usize;
            }
            at += BATCH;
        }
    }
}

/// `reached` and all that is one hop from it.
#[inline(always)]
fn spread<const N: usize>(open: &[CellSet; N], reached: CellSet) -> CellSet {
    let mut further = reached;
    for (direction, &open) in open.iter().enumerate() {
        further = further | hopped(reached & open, direction, 1);
    }
    further
}

/// How many steps and chains `seat` has.
#[inline(always)]
pub(super) fn count(position: &Position, seat: Seat) -> usize {
    if position.board().is_star() {
        Field::<6>::new(position, seat).count(position)
    } else {
        Field::<8>::new(position, seat).count(position)
    }
}

/// Appends the steps of `seat`, and then its chains.
#[inline(always)]
pub(super) fn list(position: &Position, seat: Seat, out: &mut MoveList) {
    if position.board().is_star() {
        Field::<6>::new(position, seat).list(position, out);
    } else {
        Field::<8>::new(position, seat).list(position, out);
    }
}

/// Whether `seat` has a step in one of the directions that every board has. Nearly all do.
#[inline]
pub(crate) fn has_plain_step(position: &Position, seat: Seat) -> bool {
    Field::<6>::new(position, seat).steppers().iter().any(|pieces| !pieces.is_empty())
}
