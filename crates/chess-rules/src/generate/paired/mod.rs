//! The kernel for 128-bit vectors: NEON on aarch64, and simd128 in wasm.
//!
//! A vector holds the board and its mirror image, so one shift to the left floods sliders up the
//! board in one lane and down it in the other. Ranks, which a mirror does not reverse, and the
//! writing of moves are left to the [portable kernel](super::portable), whose additions the compiler
//! already does as vectors.

#[cfg_attr(target_arch = "aarch64", path = "neon.rs")]
#[cfg_attr(target_arch = "wasm32", path = "simd128.rs")]
mod vector;

use super::kernel::{Job, Kernel, Sliders};
use super::plan::{Expect, Plan};
use super::portable::{self, Portable};
use crate::MoveList;
use crate::tables::{FALLING, FILE, FILE_A, FILE_H, RANK, RISING};
use vector::Pair;

/// What `sliders` attack by steps of `STEP` bits: a Kogge-Stone fill, then one more step.
#[inline(always)]
fn flood<const STEP: u32>(sliders: Pair, occupied: Pair) -> Pair {
    // The squares that a step can reach without wrapping round the board.
    let on_board = Pair::both(match STEP {
        9 => !FILE_A,
        7 => !FILE_H,
        _ => !0,
    });
    let mut filled = sliders;
    let mut open = on_board.without(occupied);
    for steps in [1, 2, 4] {
        filled = filled.or(open.and(filled.shifted(steps * STEP)));
        open = open.and(open.shifted(steps * STEP));
    }
    filled.shifted(STEP).and(on_board)
}

/// The rays along the files, towards the h-file and towards the a-file.
#[inline(always)]
fn rays(file: u64, rising: u64, falling: u64, occupied: u64) -> [Pair; 3] {
    let occupied = Pair::new(occupied, occupied);
    [
        flood::<8>(Pair::new(file, file), occupied),
        // In the mirror, a falling diagonal rises.
        flood::<9>(Pair::new(rising, falling), occupied),
        flood::<7>(Pair::new(falling, rising), occupied),
    ]
}

#[derive(Clone, Copy)]
pub(super) struct Paired;

impl Kernel for Paired {
    const SURE_KNIGHTS: usize = Portable::SURE_KNIGHTS;
    const LISTS_BY_SIDE: bool = Portable::LISTS_BY_SIDE;

    type Tally = u32;
    const ZERO: u32 = 0;

    #[inline(never)]
    fn enter<J: Job>(self, job: J) -> J::Output {
        job.run(self)
    }

    #[inline(always)]
    fn attacks_by_axis(self, straight: u64, diagonal: u64, occupied: u64) -> [u64; 4] {
        let [along_files, east, west] = rays(straight, diagonal, diagonal, occupied);
        let [north, south] = along_files.boards();
        let [north_east, south_east] = east.boards();
        let [north_west, south_west] = west.boards();
        let along_ranks = portable::both_ways(RANK, straight, occupied);
        [north | south, along_ranks, north_east | south_west, north_west | south_east]
    }

    #[inline(always)]
    fn slider_attacks(self, straight: u64, diagonal: u64, occupied: u64) -> u64 {
        let [along_files, east, west] = rays(straight, diagonal, diagonal, occupied);
        let [up, down] = along_files.or(east).or(west).boards();
        up | down | portable::both_ways(RANK, straight, occupied)
    }

    #[inline(always)]
    fn some_attacks(self, straight: u64, diagonal: u64, occupied: u64, wanted: &[u64; 4]) -> u64 {
        Portable.some_attacks(straight, diagonal, occupied, wanted)
    }

    #[inline(always)]
    fn count_sliders(self, sliders: &Sliders, tally: &mut u32) {
        let &Sliders { occupied, target, .. } = sliders;
        let [a, b, c] =
            rays(sliders.along(FILE), sliders.along(RISING), sliders.along(FALLING), occupied);
        let [east, west] = portable::rays(RANK, sliders.along(RANK), occupied);
        let along_ranks = Pair::of_lanes(east & target, west & target);
        let target = Pair::new(target, target);
        *tally += Pair::count([a.and(target), b.and(target), c.and(target), along_ranks]);
    }

    #[inline(always)]
    fn total(self, tally: u32) -> u64 {
        tally.into()
    }

    #[inline(always)]
    fn write(self, expect: Expect, plan: &Plan, list: &mut MoveList) {
        Portable.write(expect, plan, list);
    }
}
