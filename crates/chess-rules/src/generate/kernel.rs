//! The parts of move generation that a CPU's vector unit can take over, and their portable form.

use super::plan::Plan;
use crate::tables::{FALLING, FILE, RANK, RISING, SQUARES, slide, slide_diagonal, slide_straight};
use crate::{Bitboard, Move, MoveList, Square};

/// Our sliders, and what limits them.
#[derive(Clone, Copy)]
pub(super) struct Sliders {
    pub(super) straight: u64,
    pub(super) diagonal: u64,
    pub(super) occupied: u64,
    /// The squares on which a man other than the king may land.
    pub(super) target: u64,
    pub(super) pinned: u64,
    pub(super) king: Square,
}

impl Sliders {
    /// Those that may move along `axis`.
    #[inline(always)]
    pub(super) fn along(&self, axis: usize) -> u64 {
        let able = if axis < RISING { self.straight } else { self.diagonal };
        able & (!self.pinned | SQUARES[self.king.index()].lines[axis])
    }
}

/// Work that is compiled once for each kernel. `run` must be `#[inline(always)]`, and so must all
/// that it calls, or the code ends up outside the function that has the CPU features.
pub(super) trait Job {
    type Output;

    fn run<K: Kernel>(self, kernel: K) -> Self::Output;
}

/// A way to do the heavy parts. Holding one proves that the CPU can run it.
pub(super) trait Kernel: Copy {
    /// How many knights are handled without asking whether they exist.
    const SURE_KNIGHTS: usize;

    /// A running count. A vector's lanes are slow to add up, so that waits until the end.
    type Tally;
    const ZERO: Self::Tally;

    /// Runs a job in a function of its own, compiled for this kernel.
    fn enter<J: Job>(self, job: J) -> J::Output;

    /// All that these sliders attack.
    fn slider_attacks(self, straight: u64, diagonal: u64, occupied: u64) -> u64;

    /// Adds the number of the sliders' moves to `tally`.
    fn count_sliders(self, sliders: &Sliders, tally: &mut Self::Tally);

    /// What a tally comes to.
    fn total(self, tally: Self::Tally) -> u64;

    /// Replaces the contents of `list` with the plan's moves.
    fn write(self, plan: &Plan, list: &mut MoveList);
}

/// Takes moves down, each group by rising square. A square of 64 stands for no man.
pub(super) trait Sink {
    /// How many knights are written without asking whether they exist.
    const SURE_KNIGHTS: usize;
    /// The same for the sliders of each axis.
    const SURE_SLIDERS: usize;

    fn push(&mut self, mv: Move);
    fn knight(&mut self, from: usize, target: u64);
    fn king(&mut self, from: Square, targets: u64);
    fn slider(&mut self, from: usize, axis: usize, occupied: u64, target: u64);

    /// Four sets of `pawns`, each moving by its offset, modulo 64.
    fn pawns(&mut self, pawns: u64, sources: [u64; 4], offsets: [usize; 4]);
}

/// The pawn moves of [`Sink::pawns`], one at a time.
#[inline(always)]
pub(super) fn push_pawns(sink: &mut impl Sink, sources: [u64; 4], offsets: [usize; 4]) {
    for set in 0..4 {
        for from in Bitboard(sources[set]) {
            sink.push(Move::new(from, Square::wrapping(from.index() + offsets[set])));
        }
    }
}

/// The sink that writes one move at a time.
pub(super) struct Plain<'a>(&'a mut MoveList);

impl Plain<'_> {
    #[inline(always)]
    pub(super) fn write(plan: &Plan, list: &mut MoveList) {
        list.0.clear();
        plan.write(&mut Plain(list));
    }

    #[inline(always)]
    fn fan(&mut self, from: Square, targets: u64) {
        for to in Bitboard(targets) {
            self.push(Move::new(from, to));
        }
    }
}

impl Sink for Plain<'_> {
    const SURE_KNIGHTS: usize = 0;
    const SURE_SLIDERS: usize = 0;

    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self.0.0.push(mv);
    }

    #[inline(always)]
    fn knight(&mut self, from: usize, target: u64) {
        self.fan(Square::wrapping(from), SQUARES[from].knight & target);
    }

    #[inline(always)]
    fn king(&mut self, from: Square, targets: u64) {
        self.fan(from, targets);
    }

    #[inline(always)]
    fn slider(&mut self, from: usize, axis: usize, occupied: u64, target: u64) {
        let from = Square::wrapping(from);
        self.fan(from, slide(from, axis, occupied) & target);
    }

    #[inline(always)]
    fn pawns(&mut self, _: u64, sources: [u64; 4], offsets: [usize; 4]) {
        push_pawns(self, sources, offsets);
    }
}

/// The kernel in safe Rust for every CPU, which looks at one man at a time.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Kernel for Portable {
    const SURE_KNIGHTS: usize = 0;

    type Tally = u64;
    const ZERO: u64 = 0;

    #[inline(never)]
    fn enter<J: Job>(self, job: J) -> J::Output {
        job.run(self)
    }

    #[inline(always)]
    fn slider_attacks(self, straight: u64, diagonal: u64, occupied: u64) -> u64 {
        let mut attacked = 0;
        for from in Bitboard(straight) {
            attacked |= slide_straight(from, occupied);
        }
        for from in Bitboard(diagonal) {
            attacked |= slide_diagonal(from, occupied);
        }
        attacked
    }

    #[inline(always)]
    fn count_sliders(self, sliders: &Sliders, tally: &mut u64) {
        let &Sliders { occupied, target, pinned, king, .. } = sliders;
        let groups = [(sliders.straight, [FILE, RANK]), (sliders.diagonal, [RISING, FALLING])];
        for (men, [one, other]) in groups {
            for from in Bitboard(men) {
                let mut reach = slide(from, one, occupied) | slide(from, other, occupied);
                if pinned & from.bit() != 0 {
                    reach &= crate::tables::line_through(king, from);
                }
                *tally += u64::from((reach & target).count_ones());
            }
        }
    }

    #[inline(always)]
    fn total(self, tally: u64) -> u64 {
        tally
    }

    #[inline(always)]
    fn write(self, plan: &Plan, list: &mut MoveList) {
        Plain::write(plan, list);
    }
}
