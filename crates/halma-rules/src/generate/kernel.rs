//! The kernel of the move generator.
//!
//! One mask for each direction says from which cells a hop is open, and serves every piece. A flood
//! fill through those masks finds all that a piece can reach. The four [classes](crate::set) never
//! meet in a hop, so one piece of each is flooded at once, in the lanes of a vector.
//!
//! Lifting the moving piece changes nothing, because a piece never hops over a cell of its own
//! class. That fails for [long hops](super::long_hops), whose masks are made anew for each flood.
//!
//! Everything here is inlined, so that [the caller](super) can compile it for each instruction set.

use rules_core::support::Cpu;

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use super::avx512::Avx512;
use super::long_hops::LongHops;
use super::shifts::{beside, hopped};
use crate::geometry::Geometry;
use crate::set::CellSet;
use crate::{HouseRule, Move, MoveList, Position, Seat};

/// A piece's chains are written this many at a time, even if it has fewer: the spare writes cost
/// less than a mispredicted loop.
const BATCH: usize = 4;

/// The most moves that any kernel writes past the last.
const SPARE: usize = 16;

const LARGEST_ARMY: usize = 19;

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
            // Two floods share one loop, whose length cannot be predicted.
            let first = waiting.lowest_of_each_class();
            let second = (waiting & !first).lowest_of_each_class();
            waiting = waiting & !(first | second);
            let mut by_first = spread(&open, spread(&open, first));
            let mut by_second = spread(&open, spread(&open, second));
            loop {
                let further_first = spread(&open, by_first);
                let further_second = spread(&open, by_second);
                if ((further_first & !by_first) | (further_second & !by_second)).is_empty() {
                    break;
                }
                by_first = further_first;
                by_second = further_second;
            }
            visit(first, self.ends(first, by_first));
            visit(second, self.ends(second, by_second));
        }
    }

    /// As [`chains`](Self::chains) for long hops, but every piece has its turn.
    #[inline(always)]
    fn long_chains(&self, mut visit: impl FnMut(CellSet, CellSet)) {
        let mut waiting = self.own;
        while !waiting.is_empty() {
            let pieces = waiting.lowest_of_each_class();
            waiting = waiting & !pieces;
            let reached = LongHops::<N>::new(self.geometry, self.occupied, pieces).flood(pieces);
            visit(pieces, self.ends(pieces, reached));
        }
    }

    /// Where `pieces`, one to a class, may stop among the cells that they have `reached`.
    #[inline(always)]
    fn ends(&self, pieces: CellSet, reached: CellSet) -> CellSet {
        let confined = pieces & self.confined;
        let unconfined =
            CellSet::by_class(|class| if confined.0[class] == 0 { u64::MAX } else { 0 });
        let ends = reached & !pieces & self.allowed;
        ends & (unconfined | self.target)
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
                |_, ends| count += ends.len(),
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
    fn list(&self, cpu: Cpu, position: &Position, out: &mut MoveList) {
        self.list_steps(cpu, out);
        if position.rules().has(HouseRule::LongHops) {
            return self.list_long_chains(cpu, out);
        }
        self.chains(
            #[inline(always)]
            |pieces, ends| self.list_chains(cpu, pieces, ends, out),
        );
    }

    #[inline(always)]
    fn list_steps(&self, cpu: Cpu, out: &mut MoveList) {
        let steppers = self.steppers();
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if let Some(avx512) = Avx512::of(cpu) {
            return self.compress_steps(avx512, &steppers, out);
        }
        let _ = cpu;
        out.append(
            LARGEST_ARMY * 8,
            #[inline(always)]
            |room| {
                let mut len = 0;
                for class in 0..4 {
                    let mut pieces = self.own.0[class];
                    while pieces != 0 {
                        let bit = pieces.trailing_zeros() as usize;
                        pieces &= pieces - 1;
                        let room = &mut room[len..len + N];
                        let mut kept = 0;
                        for (direction, steppers) in steppers.iter().enumerate() {
                            room[kept] = self.geometry.step(class * 64 + bit, direction);
                            let can_step = (steppers.0[class] >> bit) & 1;
                            kept += can_step as usize;
                        }
                        len += kept;
                    }
                }
                len
            },
        );
    }

    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    #[inline(always)]
    fn compress_steps(&self, avx512: Avx512, steppers: &[CellSet; N], out: &mut MoveList) {
        let mut by_class = [[0; 8]; 4];
        let mut slots = [0; 128];
        let mut pieces = 0;
        for (class, by_direction) in by_class.iter_mut().enumerate() {
            for (word, steppers) in by_direction.iter_mut().zip(steppers) {
                *word = steppers.0[class];
            }
            let own = self.own.0[class];
            slots[pieces % 64..][..32]
                .copy_from_slice(&avx512.members(own, 64 * class as u8)[..32]);
            pieces += own.count_ones() as usize;
        }
        out.append(
            LARGEST_ARMY * 8,
            #[inline(always)]
            |room| {
                let mut len = 0;
                for &slot in &slots[..pieces] {
                    let steps = &self.geometry.steps[usize::from(slot)];
                    let (moves, count) =
                        avx512.steps(steps, &by_class[usize::from(slot / 64)], slot);
                    room[len..len + 8].copy_from_slice(&moves);
                    len += count;
                }
                len
            },
        );
    }

    /// Long chains are listed class by class, so they are all found first.
    #[inline(always)]
    fn list_long_chains(&self, cpu: Cpu, out: &mut MoveList) {
        let mut floods = [CellSet::EMPTY; LARGEST_ARMY];
        let mut flood_count = 0;
        let mut move_count = 0;
        self.long_chains(
            #[inline(always)]
            |_, ends| {
                floods[flood_count] = ends;
                flood_count += 1;
                move_count += ends.len();
            },
        );
        out.append(
            move_count + SPARE,
            #[inline(always)]
            |room| {
                let mut len = 0;
                for class in 0..4 {
                    let mut pieces = self.own.0[class];
                    for ends in &floods[..pieces.count_ones() as usize] {
                        len +=
                            self.write_chains(cpu, class, pieces, ends.0[class], &mut room[len..]);
                        pieces &= pieces - 1;
                    }
                }
                len
            },
        );
    }

    #[inline(always)]
    fn list_chains(&self, cpu: Cpu, pieces: CellSet, ends: CellSet, out: &mut MoveList) {
        out.append(
            ends.len() + SPARE,
            #[inline(always)]
            |room| {
                let mut len = 0;
                for class in 0..4 {
                    len += self.write_chains(
                        cpu,
                        class,
                        pieces.0[class],
                        ends.0[class],
                        &mut room[len..],
                    );
                }
                len
            },
        );
    }

    /// Writes the moves of the lowest of `pieces`, and returns their number. `room` has [`SPARE`]
    /// slots more.
    #[inline(always)]
    fn write_chains(
        &self,
        cpu: Cpu,
        class: usize,
        pieces: u64,
        ends: u64,
        room: &mut [Move],
    ) -> usize {
        let cells = &self.geometry.cells[class * 64..][..64];
        let lowest = |word: u64| cells[word.trailing_zeros() as usize % 64];
        let from = lowest(pieces);
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if let Some(avx512) = Avx512::of(cpu).filter(|_| ends.count_ones() as usize <= SPARE) {
            room[..SPARE].copy_from_slice(&avx512.chains(self.geometry, class, from, ends));
            return ends.count_ones() as usize;
        }
        let _ = cpu;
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
pub(super) fn list(cpu: Cpu, position: &Position, seat: Seat, out: &mut MoveList) {
    if position.board().is_star() {
        Field::<6>::new(position, seat).list(cpu, position, out);
    } else {
        Field::<8>::new(position, seat).list(cpu, position, out);
    }
}

/// Whether `seat` has a step in one of the directions that every board has. Nearly all do.
#[inline]
pub(crate) fn has_plain_step(position: &Position, seat: Seat) -> bool {
    Field::<6>::new(position, seat).steppers().iter().any(|pieces| !pieces.is_empty())
}
