//! Following one piece: its hops, its routes, and why it cannot go somewhere.

use alloc::vec;
use alloc::vec::Vec;

use crate::geometry::{Geometry, slot_at};
use crate::set::{CellSet, Slot};
use crate::{Cell, HouseRule, IllegalMove, Move, MoveList, Position, Rules, Seat, Step};

/// A piece that is lifted off the board to be moved.
pub(crate) struct Traveller {
    rules: Rules,
    geometry: &'static Geometry,
    seat: Seat,
    origin: Slot,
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
        let (mut at, mut distance) = (next(from)?, 1);
        while !self.others.contains(at) {
            if !self.rules.has(HouseRule::LongHops) {
                return None;
            }
            (at, distance) = (next(at)?, distance + 1);
        }
        (0..distance).try_fold(at, |at, _| next(at).filter(|&at| !self.others.contains(at)))
    }

    /// Where one hop from `from` can land.
    #[inline]
    pub(crate) fn hops(&self, from: Slot) -> impl Iterator<Item = Slot> {
        (0..self.rules.board().directions()).filter_map(move |direction| self.hop(from, direction))
    }

    fn empty_neighbors(&self, from: Slot) -> impl Iterator<Item = Slot> {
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
        let (mut queue, mut done, mut len) = ([start; 64], 0, 1);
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

    fn reach(&self, start: Slot) -> CellSet {
        self.search(start, |_, _| {})
    }

    fn is_confined(&self) -> bool {
        self.rules.has(HouseRule::StayInTarget)
            && self.rules.target_set(self.seat).contains(self.origin)
    }

    /// The cells where the options let this piece stop.
    fn allowed(&self) -> CellSet {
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

    /// Whether the piece may stop on `end`, once it is there.
    pub(crate) fn check_stop(&self, end: Slot) -> Result<(), IllegalMove> {
        let (from, to) = (self.geometry.cell(self.origin), self.geometry.cell(end));
        if end == self.origin {
            Err(IllegalMove::Unmoved { cell: from })
        } else if self.allowed().contains(end) {
            Ok(())
        } else if self.is_confined() {
            Err(IllegalMove::LeavesTarget { from, to })
        } else {
            Err(IllegalMove::Parking { cell: to })
        }
    }

    /// Whether the piece may move to `end`, which no other piece stands on.
    fn check(&self, end: Slot) -> Result<(), IllegalMove> {
        if self.is_step(self.origin, end) {
            return self.check_stop(end);
        }
        let reached = self.reach(self.origin);
        if reached.contains(end) {
            return self.check_stop(end);
        }
        // Every hop can be made backwards, so this is also where chains to `end` can start.
        let approaches = self.reach(end);
        let mixes =
            reached.slots().any(|at| self.empty_neighbors(at).any(|s| approaches.contains(s)));
        let (from, to) = (self.geometry.cell(self.origin), self.geometry.cell(end));
        Err(if mixes {
            IllegalMove::StepAndHop { from, to }
        } else {
            IllegalMove::Unreachable { from, to }
        })
    }

    /// A shortest route to an `end` that the piece can reach, with both ends.
    fn route(&self, end: Slot) -> Vec<Slot> {
        if self.is_step(self.origin, end) {
            return vec![self.origin, end];
        }
        let mut before = [None; 256];
        self.search(self.origin, |to, from| before[usize::from(to)] = Some(from));
        let mut route: Vec<Slot> =
            core::iter::successors(Some(end), |&at| before[usize::from(at)]).collect();
        route.reverse();
        route
    }

    pub(crate) fn leg(&self, from: Slot, to: Slot) -> Step {
        let [start, end] = [from, to].map(|slot| self.geometry.axes[usize::from(slot)]);
        let middle = ((start.0 + end.0) / 2, (start.1 + end.1) / 2);
        let over = (!self.is_step(from, to)).then(|| slot_at(self.rules.board(), middle));
        let cell = |slot| self.geometry.cell(slot);
        Step { from: cell(from), to: cell(to), over: over.map(cell) }
    }
}

impl Position {
    /// The legal moves of the piece on `cell`. There are none if it is not the mover's.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// let moves = Position::default().moves_from("e5".parse()?);
    /// let destinations: Vec<Cell> = moves.iter().filter_map(|mv| mv.to()).collect();
    /// assert_eq!(destinations, ["e4".parse()?, "f4".parse()?, "f5".parse()?]);
    /// # Ok::<(), halma_rules::ParseCellError>(())
    /// ```
    pub fn moves_from(&self, cell: Cell) -> MoveList {
        let mut moves = MoveList::default();
        if let Ok(piece) = self.lift(cell) {
            for to in piece.step_ends().chain(piece.chain_ends().slots()) {
                moves.push(Move::new(cell, self.geometry().cell(to)));
            }
            moves.sort_unstable();
        }
        moves
    }

    /// The cells of a shortest route of a legal move, from its start to its end. It is empty for a
    /// pass or an illegal move.
    pub fn route(&self, mv: Move) -> Vec<Cell> {
        let slots = self.trace(mv).map(|(_, route)| route).unwrap_or_default();
        slots.into_iter().map(|slot| self.geometry().cell(slot)).collect()
    }

    /// The legs of the move's [`route`](Self::route), with the pieces that it hops over.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// let steps = start.steps("d1-f4".parse()?);
    /// assert_eq!(steps.len(), 1);
    /// assert_eq!(steps[0].over, Some("e5".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steps(&self, mv: Move) -> Vec<Step> {
        let Some((piece, route)) = self.trace(mv) else { return Vec::new() };
        route.windows(2).map(|leg| piece.leg(leg[0], leg[1])).collect()
    }

    fn trace(&self, mv: Move) -> Option<(Traveller, Vec<Slot>)> {
        let (from, to) = mv.ends()?;
        let (piece, end) = self.check_ends(from, to).ok()?;
        let route = piece.route(end);
        Some((piece, route))
    }

    pub(crate) fn check_ends(
        &self,
        from: Cell,
        to: Cell,
    ) -> Result<(Traveller, Slot), IllegalMove> {
        let piece = self.lift(from)?;
        let end = self.landing(from, to)?;
        piece.check(end)?;
        Ok((piece, end))
    }

    pub(crate) fn locate(&self, cell: Cell) -> Result<Slot, IllegalMove> {
        self.geometry().slot(cell).ok_or(IllegalMove::OffBoard { cell, board: self.board() })
    }

    /// Picks up the mover's piece on `cell`.
    pub(crate) fn lift(&self, cell: Cell) -> Result<Traveller, IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        let (slot, mover) = (self.locate(cell)?, self.seat_to_move());
        match self.owner(slot) {
            Some(owner) if owner == mover => Ok(Traveller::new(self, mover, slot)),
            Some(owner) => Err(IllegalMove::NotYours { cell, owner, mover }),
            None => Err(IllegalMove::NoPiece { cell }),
        }
    }

    /// The slot of `cell`, if it is empty once the piece on `lifted` is picked up.
    pub(crate) fn landing(&self, lifted: Cell, cell: Cell) -> Result<Slot, IllegalMove> {
        let slot = self.locate(cell)?;
        match self.owner(slot) {
            Some(owner) if cell != lifted => Err(IllegalMove::Occupied { cell, owner }),
            _ => Ok(slot),
        }
    }
}
