//! Following a capture jump by jump, for what needs its landing squares: text, entry and refusals.

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::board::Found;
use crate::geometry::Bit;
use crate::memo::{Memo, State};
use crate::rules::{Lines, Priority, is_backward};
use crate::set::Set;
use crate::tangle::{Pieces, Tangle};
use crate::{Move, Position, Step, generate};

/// A capture as far as it has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Walk {
    pub(crate) from: Bit,
    pub(crate) is_king: bool,
    pub(crate) state: State<u128>,
}

impl Walk {
    pub(crate) const fn at(&self) -> Bit {
        self.state.at
    }

    /// The move that it is if it stops here.
    pub(crate) const fn found(&self) -> Found<u128> {
        Found { from: self.from, to: self.state.at, victims: self.state.victims }
    }
}

impl Position {
    pub(crate) fn is_tangle(&self) -> bool {
        self.can_capture() && generate::best_score(self).is_none()
    }

    pub(crate) fn tangle(&self) -> Option<Arc<Tangle>> {
        self.is_tangle().then(|| Tangle::of(self.tangled_pieces()))
    }

    pub(crate) fn tangled_pieces(&self) -> Pieces {
        Pieces::new(self.variant.table(), &self.board, self.side)
    }

    /// The piece on `from` before its first jump.
    pub(crate) fn walk_from(&self, from: Bit) -> Walk {
        let is_king = self.board.kings.contains(from);
        let score = self.variant.table().priority.first_score(is_king);
        Walk { from, is_king, state: State { victims: 0, score, at: from, direction: 0 } }
    }

    /// The squares that are in the way of a walk. Victims stay until the move ends, except in Turkish
    /// draughts.
    pub(crate) fn obstacles(&self, walk: &Walk) -> u128 {
        let lifted = walk.state.victims.only_if(self.variant.table().lines == Lines::Turkish);
        self.board.occupied() & !(u128::single(walk.from) | lifted)
    }

    /// The walks that are one jump longer: by direction, and the nearest landing first.
    pub(crate) fn jumps(&self, walk: Walk) -> impl Iterator<Item = Walk> {
        let directions = self.variant.table().lines.jumps().iter();
        directions.filter_map(move |&direction| self.jumps_along(walk, direction)).flatten()
    }

    fn jumps_along(&self, walk: Walk, direction: i8) -> Option<impl Iterator<Item = Walk>> {
        let table = self.variant.table();
        let is_barred = !table.men_capture_backward && is_backward(direction, self.side);
        if (is_barred && !walk.is_king) || direction == -walk.state.direction {
            return None;
        }
        let reach = if walk.is_king && table.kings_fly { usize::MAX } else { 1 };
        let obstacles = self.obstacles(&walk);
        let mut ahead = table.geometry.ray(walk.at(), direction).take(reach);
        let victim = ahead.find(|&bit| obstacles.contains(bit))?;
        let takes_king = self.board.kings.contains(victim);
        let is_prey = (self.board.them & !walk.state.victims).contains(victim);
        if !is_prey || (takes_king && !walk.is_king && !table.men_capture_kings) {
            return None;
        }
        let chooses_landing = walk.is_king && table.priority == Priority::Any;
        let way_matters = chooses_landing || table.lines == Lines::Turkish;
        let state = State {
            victims: walk.state.victims | u128::single(victim),
            score: walk.state.score + table.priority.worth(takes_king, walk.state.victims.len()),
            at: victim,
            direction: if way_matters { direction } else { 0 },
        };
        let crowning = table.geometry.crowning_rows[self.side as usize];
        let crowning = crowning.only_if(table.crowns_in_passing);
        let behind = table.geometry.ray(victim, direction).take(reach);
        Some(behind.take_while(move |&bit| !obstacles.contains(bit)).map(move |at| Walk {
            from: walk.from,
            is_king: walk.is_king || crowning.contains(at),
            state: State { at, ..state },
        }))
    }

    pub(crate) fn is_over(&self, walk: &Walk) -> bool {
        self.jumps(*walk).next().is_none()
    }

    /// Whether a king that is free to choose its capture could have gone on, had it landed elsewhere
    /// behind its last victim. Under the other priorities, no such capture is the best.
    fn passes_up_a_jump(&self, walk: &Walk) -> bool {
        let table = self.variant.table();
        let direction = walk.state.direction;
        if table.priority != Priority::Any || direction == 0 {
            return false;
        }
        let obstacles = self.obstacles(walk);
        let landings =
            |way| table.geometry.ray(walk.at(), way).take_while(|&at| !obstacles.contains(at));
        let goes_on = |at| !self.is_over(&Walk { state: State { at, ..walk.state }, ..*walk });
        landings(direction).chain(landings(-direction)).any(goes_on)
    }

    /// Whether `walk` is wanted, or can grow into a walk that is while it takes only
    /// pieces of `prey`. Each walk on the way there is given to `on_way`, the last first.
    fn search(
        &self,
        walk: Walk,
        prey: u128,
        is_wanted: &impl Fn(&Walk) -> bool,
        on_way: &mut impl FnMut(Walk),
        memo: &mut Memo,
    ) -> bool {
        let is_found = is_wanted(&walk)
            || self.jumps(walk).any(|next| {
                next.state.victims & !prey == 0
                    && memo.is_new(next.state)
                    && self.search(next, prey, is_wanted, on_way, memo)
            });
        if is_found {
            on_way(walk);
        }
        is_found
    }

    /// The first walk from `from` that lands on `to`, with these `victims` if they are given.
    pub(crate) fn first_walk(&self, from: Bit, to: Bit, victims: Option<u128>) -> Option<Walk> {
        let is_wanted = |walk: &Walk| {
            let taken = walk.state.victims;
            taken != 0 && walk.at() == to && victims.is_none_or(|victims| victims == taken)
        };
        let mut walk = self.walk_from(from);
        if !self.is_tangle() {
            let mut last = None;
            self.search(
                walk,
                !0,
                &is_wanted,
                &mut |walk| last = last.or(Some(walk)),
                &mut Memo::new(),
            );
            return last;
        }
        let on_the_way = match victims {
            Some(victims) => self.tangled_pieces().leading_to(from, [Found { from, to, victims }]),
            None => self.tangled_pieces().leading_to_square(from, to),
        };
        while !is_wanted(&walk) {
            walk = self.jumps(walk).find(|next| on_the_way.contains(next))?;
        }
        Some(walk)
    }

    /// A test of whether a walk makes one of `captures`, which are legal, by a legal route.
    pub(crate) fn goal<'a>(&self, captures: &'a [Move]) -> impl Fn(&Walk) -> bool + use<'a> {
        // Only the Italian rule can tell two routes of one move apart.
        let is_italian = self.variant.table().priority == Priority::Italian;
        let least_score = if is_italian { generate::best_score(self).unwrap_or(0) } else { 0 };
        let position = *self;
        move |walk| {
            walk.state.score >= least_score
                && captures.binary_search_by_key(&walk.found(), |mv| mv.found()).is_ok()
                && position.is_over(walk)
                && !position.passes_up_a_jump(walk)
        }
    }

    /// Whether a walk can end in one of the legal `captures`, in a position that is no tangle.
    pub(crate) fn can_finish(&self, walk: Walk, captures: &[Move]) -> bool {
        let mut prey = 0;
        for found in captures.iter().map(|mv| mv.found()) {
            if found.from == walk.from && walk.state.victims & !found.victims == 0 {
                prey |= found.victims;
            }
        }
        prey != 0 && self.search(walk, prey, &self.goal(captures), &mut |_| {}, &mut Memo::new())
    }

    /// The legs of a legal move in order, with their victims.
    ///
    /// Where several routes make the same move it gives one, always the same. A king that goes straight
    /// on lands right behind its victim. A capture that is not legal here may have no legs.
    ///
    /// ```
    /// use draughts_rules::prelude::*;
    ///
    /// let position: Position = "W:W28:B14,23".parse()?;
    /// let steps = position.steps(position.parse_move("28x10")?);
    /// assert_eq!(steps.len(), 2);
    /// assert_eq!((steps[0].to.number(), steps[0].victim), (Some(19), Square::new(23)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steps(&self, mv: Move) -> Vec<Step> {
        if !mv.is_capture() {
            return alloc::vec![Step { from: mv.from(), to: mv.to(), victim: None }];
        }
        self.legs(mv, self.tangle().as_deref())
    }

    /// The [`steps`](Self::steps) of a capture, given this position's [`tangle`](Self::tangle).
    pub(crate) fn legs(&self, mv: Move, tangle: Option<&Tangle>) -> Vec<Step> {
        let found = mv.found();
        if mv.variant() != self.variant || !self.board.us.contains(found.from) {
            return Vec::new();
        }
        let start = self.walk_from(found.from);
        let mut walks = Vec::new();
        if let Some(tangle) = tangle {
            let mut landings = tangle.landings(found).iter();
            walks.extend(core::iter::successors(Some(start), |&walk| {
                let landing = *landings.next()?;
                self.jumps(walk).find(|next| next.at() == landing)
            }));
        } else {
            let goal = [mv];
            let mut keep = |walk| walks.push(walk);
            self.search(start, found.victims, &self.goal(&goal), &mut keep, &mut Memo::new());
            walks.reverse();
        }
        let name = |bit| self.variant.name_of(bit);
        let leg = |pair: &[Walk]| Step {
            from: name(pair[0].at()),
            to: name(pair[1].at()),
            victim: (pair[0].state.victims ^ pair[1].state.victims).pop().map(name),
        };
        walks.windows(2).map(leg).collect()
    }
}
