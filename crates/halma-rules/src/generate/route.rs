//! Following one piece hop by hop, with a breadth-first search.

use alloc::vec;
use alloc::vec::Vec;

use crate::geometry::Geometry;
use crate::set::{CellSet, Slot};
use crate::{HouseRule, Position, Rules, Seat};

/// A piece that is lifted off the board to be moved.
pub(crate) struct Traveller {
    pub(crate) rules: Rules,
    pub(crate) geometry: &'static Geometry,
    seat: Seat,
    pub(crate) origin: Slot,
    others: CellSet,
}

impl Traveller {
    pub(crate) fn new(position: &Position, seat: Seat, origin: Slot) -> Self {
        let mut others = position.occupied();
        others.toggle(origin);
        Self { rules: position.rules(), geometry: position.geometry(), seat, origin, others }
    }

    #[inline]
    fn hop(&self, from: Slot, direction: usize) -> Option<Slot> {
        let next = |slot| self.geometry.neighbor(slot, direction);
        let mut at = next(from)?;
        let mut distance = 1;
        while !self.others.contains(at) {
            if !self.rules.has(HouseRule::LongHops) {
                return None;
            }
            at = next(at)?;
            distance += 1;
        }
        for _ in 0..distance {
            at = next(at)?;
            if self.others.contains(at) {
                return None;
            }
        }
        Some(at)
    }

    /// Where one hop from `from` can land.
    #[inline]
    pub(crate) fn hops(&self, from: Slot) -> impl Iterator<Item = Slot> {
        (0..self.rules.board().directions()).filter_map(move |direction| self.hop(from, direction))
    }

    pub(crate) fn empty_neighbors(&self, from: Slot) -> impl Iterator<Item = Slot> {
        self.geometry.neighbors(from).filter(|&slot| !self.others.contains(slot))
    }

    pub(crate) fn is_step(&self, from: Slot, to: Slot) -> bool {
        self.geometry.neighbors(from).any(|slot| slot == to)
    }

    /// Searches breadth first from `start`, and tells `found` each new cell and the one before it.
    /// Returns all that was reached, `start` included.
    #[inline]
    fn search(&self, start: Slot, mut found: impl FnMut(Slot, Slot)) -> CellSet {
        // Hops stay within a class, which has at most 64 cells.
        let mut queue = [start; 64];
        let mut done = 0;
        let mut len = 1;
        let mut reached = CellSet::EMPTY;
        reached.toggle(start);
        while done < len {
            let from = queue[done];
            done += 1;
            for to in self.hops(from) {
                if !reached.contains(to) {
                    reached.toggle(to);
                    found(to, from);
                    queue[len] = to;
                    len += 1;
                }
            }
        }
        reached
    }

    pub(crate) fn reach(&self, start: Slot) -> CellSet {
        self.search(start, |_, _| {})
    }

    pub(crate) fn is_confined(&self) -> bool {
        self.rules.has(HouseRule::StayInTarget)
            && self.rules.target_set(self.seat).contains(self.origin)
    }

    /// The cells where the options let this piece stop.
    pub(crate) fn allowed(&self) -> CellSet {
        let army = &self.rules.layout().armies[self.seat.index()];
        if self.is_confined() {
            army.target
        } else if self.rules.has(HouseRule::NoParking) {
            army.parking
        } else {
            self.geometry.all
        }
    }

    pub(crate) fn step_ends(&self) -> impl Iterator<Item = Slot> {
        let allowed = self.allowed();
        self.empty_neighbors(self.origin).filter(move |&slot| allowed.contains(slot))
    }

    pub(crate) fn chain_ends(&self) -> CellSet {
        let mut reached = self.reach(self.origin);
        reached.toggle(self.origin);
        reached & self.allowed()
    }

    /// A shortest route to an `end` that the piece can reach, with both ends.
    pub(crate) fn route(&self, end: Slot) -> Vec<Slot> {
        if self.is_step(self.origin, end) {
            return vec![self.origin, end];
        }
        self.chains().route(end)
    }

    pub(crate) fn chains(&self) -> Chains {
        let mut before = [None; 256];
        self.search(self.origin, |to, from| before[usize::from(to)] = Some(from));
        Chains { before }
    }
}

/// The shortest chains of hops of one piece.
pub(crate) struct Chains {
    /// For each cell that it reaches, the one before.
    before: [Option<Slot>; 256],
}

impl Chains {
    /// The chain to `end` with both ends, or `end` alone if none leads there.
    pub(crate) fn route(&self, end: Slot) -> Vec<Slot> {
        let mut route: Vec<Slot> =
            core::iter::successors(Some(end), |&at| self.before[usize::from(at)]).collect();
        route.reverse();
        route
    }
}
