//! Short captures, which whole sets can tell without a search.
//!
//! A capture of one piece is known by its landing square. With no king on the board, so is a capture of
//! two. Most captures of real games are such.

use super::field::Field;
use super::grid::Grid;
use crate::board::Found;
use crate::rules::{Lines, Priority};
use crate::set::Set;

/// The first jumps of the men.
pub(super) struct FirstJumps<S> {
    pub(super) count: u64,
    landings: S,
    /// Where two of them land.
    shared_landings: S,
    /// The squares from which a capture might go on.
    springboards: S,
}

impl<S: Set> FirstJumps<S> {
    /// Whether each is a whole capture.
    #[inline(always)]
    pub(super) fn are_whole(&self) -> bool {
        !self.landings.meets(self.springboards)
    }
}

impl<G: Grid> Field<'_, G> {
    /// Where men on `squares` land by a jump in a direction.
    #[inline(always)]
    pub(super) fn landings(&self, squares: G::Set, direction: i8) -> G::Set {
        (squares & self.springboards(direction)).shifted(2 * i32::from(direction))
    }

    #[inline(always)]
    pub(super) fn first_jumps(&self) -> FirstJumps<G::Set> {
        let mut jumps = FirstJumps {
            count: 0,
            landings: G::Set::EMPTY,
            shared_landings: G::Set::EMPTY,
            springboards: self.all_springboards() | self.crowning_in_passing(),
        };
        for &direction in G::JUMPS {
            let landings = self.landings(self.men, direction);
            jumps.count += u64::from(landings.len());
            jumps.shared_landings = jumps.shared_landings | (jumps.landings & landings);
            jumps.landings = jumps.landings | landings;
        }
        jumps
    }

    /// Without kings: the number of second jumps, and whether it is plain that those make the legal captures.
    #[inline(always)]
    pub(super) fn count_second_jumps(&self, first: &FirstJumps<G::Set>) -> (u64, bool) {
        // A Frisian man can be back on its own square after three jumps.
        let vacated = (self.men & first.springboards).only_if(G::LINES == Lines::Frisian);
        let mut count = 0;
        let mut second_landings = G::Set::EMPTY;
        let mut open_one_way = G::Set::EMPTY;
        let mut open_two_ways = G::Set::EMPTY;
        for &direction in G::JUMPS {
            let landings = self.landings(first.landings, direction);
            count += u64::from(landings.len());
            second_landings = second_landings | landings;
            let open = G::step(self.exposed_to_men(direction, self.empty | vacated), -direction);
            open_two_ways = open_two_ways | (open_one_way & open);
            open_one_way = open_one_way | open;
        }
        // Where men capture backward, the way back over the second victim always looks open.
        let goes_on = if self.men_capture_backward() { open_two_ways } else { open_one_way };
        let has_third = second_landings.meets(goes_on);
        let counts_two_as_one = first.shared_landings.meets(first.springboards);
        let allows_single = self.laws.priority == Priority::Any;
        (count, !(has_third | counts_two_as_one | allows_single))
    }

    /// Without kings: the number of moves, and whether that is right. It has no branch.
    #[inline(always)]
    pub(super) fn count_without_kings(&self) -> (u64, bool) {
        let first = self.first_jumps();
        let (second_jumps, is_plain) = self.count_second_jumps(&first);
        let short = if first.count == 0 { self.count_steps() } else { first.count };
        (if first.are_whole() { short } else { second_jumps }, first.are_whole() | is_plain)
    }

    /// The same for any board. It is right if no capture takes two pieces.
    #[inline(always)]
    pub(super) fn count_with_kings(&self) -> (u64, bool) {
        let by_men = self.first_jumps();
        let mut springboards = [G::Set::EMPTY; 8];
        for (squares, &direction) in springboards.iter_mut().zip(G::JUMPS) {
            *squares = self.springboards_of_kings(direction);
        }
        let mut captures = by_men.count;
        let mut going_on = G::Set::EMPTY;
        for &direction in G::JUMPS {
            let ahead = G::step(self.slide(self.kings, direction), direction);
            let behind = G::step(ahead & self.board.them, direction) & self.empty;
            let landings = self.slide(behind, direction);
            captures += u64::from(landings.len());
            // The way back over the victim always looks open.
            for (&squares, &next) in springboards.iter().zip(G::JUMPS) {
                going_on = going_on | (landings & squares).only_if(next != -direction);
            }
        }
        let are_equal = matches!(self.laws.priority, Priority::Any | Priority::MostPieces)
            & !self.laws.kings_capture_first;
        let is_right = by_men.are_whole() & going_on.is_empty() & (are_equal | (captures <= 1));
        (if captures == 0 { self.count_steps() } else { captures }, is_right)
    }

    /// Calls `visit` with each first jump of `capturers`, in the order of their starts and ends.
    #[inline(always)]
    pub(super) fn each_jump(&self, capturers: G::Set, mut visit: impl FnMut(Found<G::Set>)) {
        for from in capturers.members() {
            let mut victims = G::Set::EMPTY;
            for &direction in G::JUMPS {
                let neighbor = G::step(G::Set::single(from), direction);
                victims = victims | (neighbor & self.exposed_to_men(direction, self.empty));
            }
            for victim in victims.members() {
                visit(Found { from, to: 2 * victim - from, victims: G::Set::single(victim) });
            }
        }
    }
}
