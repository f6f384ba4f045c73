//! The kernel for every CPU.
//!
//! Sliders are flooded as whole sets, one direction at a time, by shifts alone. Rays in one
//! direction never overlap, so their bits add up to the number of moves, with no loop over men.
//! Moves are written eight at a time from [`fans`](super::fans).

use super::fans::{
    COUNTS, DISTANCES, FIRST_LEAPS, KING, KNIGHT, LINES, PAWNS, gather_leaps, moves_to,
};
use super::kernel::{Job, Kernel, Sink, Sliders, push_pawns};
use super::plan::{Expect, Plan};
use super::slots::Slots;
use crate::tables::{FALLING, FILE, FILE_A, FILE_H, RANK, RANK_1, RISING, SQUARES};
use crate::{Move, MoveList, Square};

/// What `sliders`, which are among the `occupied`, attack up and down an axis: a Kogge-Stone fill
/// each way, then one more step.
#[inline(always)]
pub(super) fn rays(axis: usize, sliders: u64, occupied: u64) -> [u64; 2] {
    // The squares that a step up, or down, can reach without wrapping round the board.
    let (step, on_board_up, on_board_down) = match axis {
        FILE => (8, !0, !0),
        RANK => (1, !FILE_A, !FILE_H),
        RISING => (9, !FILE_A, !FILE_H),
        _ => (7, !FILE_H, !FILE_A),
    };
    let down = flood(sliders, occupied, on_board_down, |set, steps| set >> (steps * step));
    if axis == RANK {
        // Subtracting the square after each slider borrows up to the first man or the edge.
        let stops = occupied | FILE_H;
        return [stops.wrapping_sub((sliders & !FILE_H) << 1) ^ stops, down];
    }
    [flood(sliders, occupied, on_board_up, |set, steps| set << (steps * step)), down]
}

#[inline(always)]
fn flood(sliders: u64, occupied: u64, on_board: u64, shift: impl Fn(u64, u32) -> u64) -> u64 {
    let mut filled = sliders;
    let mut open = on_board & !occupied;
    for steps in [1, 2, 4] {
        filled |= open & shift(filled, steps);
        open &= shift(open, steps);
    }
    shift(filled, 1) & on_board
}

#[inline(always)]
pub(super) fn both_ways(axis: usize, sliders: u64, occupied: u64) -> u64 {
    let [up, down] = rays(axis, sliders, occupied);
    up | down
}

#[inline(always)]
fn both_ways_if_any(axis: usize, sliders: u64, occupied: u64) -> u64 {
    if sliders == 0 { 0 } else { both_ways(axis, sliders, occupied) }
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Kernel for Portable {
    const SURE_KNIGHTS: usize = 0;
    const LISTS_BY_SIDE: bool = true;

    type Tally = u32;
    const ZERO: u32 = 0;

    #[inline(never)]
    fn enter<J: Job>(self, job: J) -> J::Output {
        job.run(self)
    }

    #[inline(always)]
    fn attacks_by_axis(self, straight: u64, diagonal: u64, occupied: u64) -> [u64; 4] {
        [
            both_ways(FILE, straight, occupied),
            both_ways(RANK, straight, occupied),
            both_ways(RISING, diagonal, occupied),
            both_ways(FALLING, diagonal, occupied),
        ]
    }

    #[inline(always)]
    fn some_attacks(self, straight: u64, diagonal: u64, occupied: u64, wanted: &[u64; 4]) -> u64 {
        both_ways_if_any(FILE, straight & wanted[FILE], occupied)
            | both_ways_if_any(RANK, straight & wanted[RANK], occupied)
            | both_ways_if_any(RISING, diagonal & wanted[RISING], occupied)
            | both_ways_if_any(FALLING, diagonal & wanted[FALLING], occupied)
    }

    #[inline(always)]
    fn count_sliders(self, sliders: &Sliders, tally: &mut u32) {
        *tally += count_along(sliders, FILE) + count_along(sliders, RANK);
        if sliders.diagonal != 0 {
            *tally += count_along(sliders, RISING) + count_along(sliders, FALLING);
        }
    }

    #[inline(always)]
    fn total(self, tally: u32) -> u64 {
        tally.into()
    }

    #[inline(always)]
    fn write(self, expect: Expect, plan: &Plan, list: &mut MoveList) {
        Slots::fill(
            list,
            #[inline(always)]
            |slots| {
                let mut sink = Adder(slots);
                plan.write(expect, &mut sink);
                sink.0
            },
        );
    }
}

#[inline(always)]
fn count_along(sliders: &Sliders, axis: usize) -> u32 {
    let [up, down] = rays(axis, sliders.along(axis), sliders.occupied);
    (up & sliders.target).count_ones() + (down & sliders.target).count_ones()
}

/// The sink that makes eight moves by adding their distances to the first.
struct Adder<'a>(Slots<'a>);

impl Adder<'_> {
    #[inline(always)]
    fn fan(&mut self, kind: usize, first_moves: u64, choice: u8) {
        let [low, high] = DISTANCES.0[kind][usize::from(choice)];
        let moves = [low.wrapping_add(first_moves), high.wrapping_add(first_moves)];
        self.0.push_first(moves, COUNTS[usize::from(choice)]);
    }

    /// Writes the moves of those `pawns` that are on their lowest rank, and returns the others.
    #[inline(always)]
    fn lowest_rank(&mut self, pawns: u64, offset: usize) -> u64 {
        let first = pawns.trailing_zeros() as usize & 56;
        let first_target = (first + offset) % 64;
        self.fan(PAWNS, moves_to(first, first_target as i64), (pawns >> first) as u8);
        pawns & (!RANK_1 << first)
    }

    #[inline(always)]
    fn leaps(&mut self, kind: usize, from: usize, targets: u64) {
        self.fan(kind, FIRST_LEAPS[kind - KNIGHT][from], gather_leaps(kind, from, targets));
    }
}

impl Sink for Adder<'_> {
    const SURE_KNIGHTS: usize = 0;
    const SURE_SLIDERS: usize = 0;

    #[inline(always)]
    fn push_if(&mut self, mv: Move, is_kept: bool) {
        self.0.push_if(mv, is_kept);
    }

    #[inline(always)]
    fn knight(&mut self, from: usize, target: u64) {
        self.leaps(KNIGHT, from, SQUARES[from].knight & target);
    }

    #[inline(always)]
    fn king(&mut self, from: Square, targets: u64) {
        self.leaps(KING, from.index(), targets);
    }

    #[inline(always)]
    fn slider(&mut self, from: usize, axis: usize, occupied: u64, target: u64) {
        let line = &LINES[from][axis];
        let reach = line.reach[usize::from(line.gather(occupied))];
        self.fan(axis, line.first_moves, reach & line.gather(target));
    }

    #[inline(always)]
    fn pawns(&mut self, _: u64, sources: [u64; 4], offsets: [usize; 4]) {
        let [mut steps, doubles, west, east] = sources;
        while steps != 0 {
            steps = self.lowest_rank(steps, offsets[0]);
        }
        self.lowest_rank(doubles, offsets[1]);
        push_pawns(self, [0, 0, west, east], offsets);
    }
}
