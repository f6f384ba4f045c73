//! The move generator.
//!
//! A *link* is a pair of squares one step or one hop apart, named by its lower bit, which is always
//! below 32. So one word holds a set of links: those with a stride of 4 in its low half, and those
//! with a stride of 5 in its high half. Two such words, one for moving down and one for moving up,
//! hold every step of a position, and two more every first hop. Only a hop that can go on is
//! searched.

mod perft;

pub(crate) use perft::perft;

use crate::board::Board;
use crate::moves::NO_HOPS;
use crate::{Move, Side};

/// A move or the start of one, with each square as its bit.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub(crate) from: u64,
    pub(crate) to: u64,
    pub(crate) victims: u64,
    pub(crate) route: u32,
}

impl Found {
    #[inline(always)]
    pub(crate) fn to_move(self) -> Move {
        Move::pack(self.from.trailing_zeros(), self.to.trailing_zeros(), self.victims, self.route)
    }
}

/// For each link, the bits that are these numbers of strides above its lower end.
const fn link_table(first: usize, second: usize) -> [u64; 64] {
    let mut table = [0; 64];
    let mut link = 0;
    while link < 64 {
        let low = link % 32;
        let stride = 4 + link / 32;
        table[link] = (1 << (low + first * stride)) | (1 << (low + second * stride));
        link += 1;
    }
    table
}

static STEP_ENDS: [u64; 64] = link_table(0, 1);
static HOP_ENDS: [u64; 64] = link_table(0, 2);
static HOP_VICTIM: [u64; 64] = link_table(1, 1);

/// The steps whose lower end is in `low` and whose higher end is in `high`.
#[inline(always)]
const fn step_links(low: u64, high: u64) -> u64 {
    let by_four = low & (high >> 4);
    let by_five = low & (high >> 5);
    by_four | (by_five << 32)
}

/// The same for hops, which must pass a square of `over`.
#[inline(always)]
const fn hop_links(low: u64, over: u64, high: u64) -> u64 {
    let by_four = low & (over >> 4) & (high >> 8);
    let by_five = low & (over >> 5) & (high >> 10);
    by_four | (by_five << 32)
}

/// The squares reached by one hop down from `from`.
#[inline(always)]
const fn hop_down(from: u64, over: u64) -> u64 {
    let by_four = ((from << 4) & over) << 4;
    let by_five = ((from << 5) & over) << 5;
    by_four | by_five
}

/// The squares reached by one hop up from `from`.
#[inline(always)]
const fn hop_up(from: u64, over: u64) -> u64 {
    let by_four = ((from >> 4) & over) >> 4;
    let by_five = ((from >> 5) & over) >> 5;
    by_four | by_five
}

#[inline(always)]
fn each_link(mut links: u64, mut visit: impl FnMut(usize)) {
    while links != 0 {
        visit(links.trailing_zeros() as usize);
        links &= links - 1;
    }
}

/// What one jumping piece can do. Each mask is the empty squares, or none if that way is barred.
#[derive(Clone, Copy)]
struct Jumper {
    them: u64,
    land_down: u64,
    land_up: u64,
}

impl Jumper {
    #[inline(always)]
    fn hops(&self, so_far: &Found) -> [u64; 2] {
        let over = self.them & !so_far.victims;
        [hop_links(so_far.to, over, self.land_down), hop_links(self.land_up, over, so_far.to)]
    }

    /// Visits every way to finish a jump that can go on by `hops`.
    fn search(&self, so_far: Found, hops: [u64; 2], visit: &mut impl FnMut(Found)) {
        for (way, links) in hops.into_iter().enumerate() {
            each_link(links, |link| self.hop(so_far, way, link, visit));
        }
    }

    #[inline(always)]
    fn hop(&self, so_far: Found, way: usize, link: usize, visit: &mut impl FnMut(Found)) {
        let direction = (2 * way + link / 32) as u32;
        let longer = Found {
            from: so_far.from,
            to: so_far.to ^ HOP_ENDS[link],
            victims: so_far.victims | HOP_VICTIM[link],
            route: (so_far.route << 2) | direction,
        };
        let hops = self.hops(&longer);
        if (hops[0] | hops[1]) == 0 {
            visit(longer);
        } else {
            self.search(longer, hops, visit);
        }
    }
}

impl Board {
    /// Those of `pieces` that may move down, and those that may move up.
    #[inline(always)]
    const fn movers(self, pieces: u64, side: Side) -> [u64; 2] {
        // All ones if White is to move, whose men go up.
        let white = (side as u64).wrapping_neg();
        [pieces & (self.kings | !white), pieces & (self.kings | white)]
    }

    #[inline(always)]
    pub(crate) const fn steps(self, side: Side) -> [u64; 2] {
        let [down, up] = self.movers(self.us, side);
        [step_links(down, self.empty()), step_links(self.empty(), up)]
    }

    #[inline(always)]
    pub(crate) const fn first_hops(self, side: Side) -> [u64; 2] {
        let [down, up] = self.movers(self.us, side);
        [hop_links(down, self.them, self.empty()), hop_links(self.empty(), self.them, up)]
    }

    #[inline(always)]
    pub(crate) const fn can_jump(self, side: Side) -> bool {
        let [down, up] = self.first_hops(side);
        (down | up) != 0
    }

    #[inline(always)]
    fn jumper(self, from: u64, side: Side) -> Jumper {
        let empty = self.empty() | from;
        let [land_down, land_up] = self.movers(from, side).map(|may| empty * u64::from(may != 0));
        Jumper { them: self.them, land_down, land_up }
    }

    /// A square on which an unfinished jump can land next.
    #[inline]
    pub(crate) fn next_landing(self, side: Side, from: u64, to: u64, victims: u64) -> Option<u64> {
        let so_far = Found { from, to, victims, route: NO_HOPS };
        let links = self.jumper(from, side).hops(&so_far).into_iter().find(|&links| links != 0)?;
        Some(HOP_ENDS[links.trailing_zeros() as usize] ^ to)
    }

    #[inline(always)]
    pub(crate) fn each_jump(self, side: Side, mut visit: impl FnMut(Found)) {
        let [down, up] = self.first_hops(side);
        self.jump_along(down, 0, side, &mut visit);
        self.jump_along(up, 1, side, &mut visit);
    }

    #[inline(always)]
    fn jump_along(self, mut links: u64, way: usize, side: Side, visit: &mut impl FnMut(Found)) {
        while links != 0 {
            let link = links.trailing_zeros() as usize;
            let from = HOP_ENDS[link] & self.us;
            let start = Found { from, to: from, victims: 0, route: NO_HOPS };
            self.jumper(from, side).hop(start, way, link, visit);
            links &= links - 1;
        }
    }

    #[inline(always)]
    pub(crate) fn each_step(self, side: Side, mut visit: impl FnMut(Found)) {
        let [down, up] = self.steps(side);
        let mut step = |link: usize| {
            let ends = STEP_ENDS[link];
            visit(Found { from: ends & self.us, to: ends & !self.us, victims: 0, route: NO_HOPS });
        };
        each_link(down, &mut step);
        each_link(up, &mut step);
    }

    /// Visits the legal moves: the jumps, then the steps unless a jump is compulsory.
    #[inline(always)]
    pub(crate) fn each_move(self, side: Side, optional: bool, mut visit: impl FnMut(Found)) {
        if self.can_jump(side) {
            self.each_jump(side, &mut visit);
            if !optional {
                return;
            }
        }
        self.each_step(side, visit);
    }

    /// The legal steps and the first hops, down and up. They are the moves unless there are
    /// [second hops](Self::second_hops). These three functions have no branch, so a loop over many boards
    /// becomes vector code.
    #[inline(always)]
    fn short_moves(self, side: Side, optional: bool) -> [u64; 2] {
        let steps = self.steps(side);
        let hops = self.first_hops(side);
        let cannot_jump = (hops[0] | hops[1]) == 0;
        let may_step = u64::from(optional | cannot_jump).wrapping_neg();
        // No step shares a hop's bit: only a hop has an enemy one stride above its lower end.
        [hops[0] | (steps[0] & may_step), hops[1] | (steps[1] & may_step)]
    }

    /// The squares on which a second hop can land.
    #[inline(always)]
    fn second_hops(self, side: Side) -> u64 {
        let empty = self.empty();
        let them = self.them;
        let kings = self.us & self.kings;
        // A second hop cannot land on the start, which only the way back over the victim reaches.
        let [movers_down, movers_up] = self.movers(self.us, side);
        let landed = hop_down(movers_down, them) | hop_up(movers_up, them);
        let kings_landed = hop_down(kings, them) | hop_up(kings, them);
        let [down, up] = Self { kings: kings_landed, ..self }.movers(landed & empty, side);
        (hop_down(down, them) | hop_up(up, them)) & empty
    }

    /// The board after the step or the one hop whose bit is `link`.
    #[inline(always)]
    fn play_link(self, link: u64) -> Self {
        let by_five = link >> 32;
        let by_four = link & u64::from(u32::MAX);
        let next = (by_four << 4) | (by_five << 5);
        let victim = next & self.them;
        let high = if victim == 0 { next } else { (by_four << 8) | (by_five << 10) };
        let ends = by_four | by_five | high;
        self.play(ends & self.us, ends & !self.us, victim)
    }

    #[inline(always)]
    pub(crate) fn count(self, side: Side, optional: bool) -> u64 {
        let mut count = 0;
        if self.can_jump(side) {
            self.each_jump(side, |_| count += 1);
            if !optional {
                return count;
            }
        }
        let [down, up] = self.steps(side);
        count + u64::from(down.count_ones() + up.count_ones())
    }
}
