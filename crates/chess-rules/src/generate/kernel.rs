//! The parts of move generation that each kind of CPU does in its own way.

use super::plan::{Expect, Plan};
use crate::board::Board;
use crate::tables::{RISING, SQUARES};
use crate::{Bitboard, Move, MoveList, Square};

/// Runs `$body` for each square of `$set`. The first `$sure` runs happen even if the set has run
/// out, with the tables' empty entry: that is cheaper than a loop whose length cannot be predicted.
macro_rules! each_square {
    ($square:ident in $set:expr, $sure:expr, $body:block) => {{
        let mut rest: u64 = $set;
        for _ in 0..$sure {
            let $square = rest.trailing_zeros() as usize;
            rest &= rest.wrapping_sub(1);
            $body
        }
        while rest != 0 {
            let $square = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            $body
        }
    }};
}

pub(super) use each_square;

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
    /// Those that may move along `axis`: a pinned man keeps only the axis that its king is on.
    #[inline(always)]
    pub(super) fn along(&self, axis: usize) -> u64 {
        let able = if axis < RISING { self.straight } else { self.diagonal };
        able & (!self.pinned | SQUARES[self.king.index()].lines[axis])
    }
}

/// What the enemy's sliders do to our king.
pub(super) struct Threats {
    /// What they attack, also through the king.
    pub(super) attacked: u64,
    /// Our pinned men, the sliders that give check, and the squares between those and the king.
    pub(super) lines: u64,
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
    /// Whether listing is compiled once for each side, which trades a branch for constant shifts.
    const LISTS_BY_SIDE: bool;

    /// Whether perft puts one position in each lane, which takes wide vectors that can count bits.
    const HAS_WIDE_LANES: bool = false;

    /// A running count. A vector's lanes are slow to add up, so that waits until the end.
    type Tally;
    const ZERO: Self::Tally;

    /// Runs a job in a function of its own, compiled for this kernel.
    fn enter<J: Job>(self, job: J) -> J::Output;

    /// What these sliders attack along each axis. They must be among the `occupied`.
    fn attacks_by_axis(self, straight: u64, diagonal: u64, occupied: u64) -> [u64; 4];

    /// All that these sliders attack.
    #[inline(always)]
    fn slider_attacks(self, straight: u64, diagonal: u64, occupied: u64) -> u64 {
        let [file, rank, rising, falling] = self.attacks_by_axis(straight, diagonal, occupied);
        file | rank | rising | falling
    }

    /// The same, but it may leave out the attacks along lines that are not `wanted` for their axis.
    #[inline(always)]
    fn some_attacks(self, straight: u64, diagonal: u64, occupied: u64, _wanted: &[u64; 4]) -> u64 {
        self.slider_attacks(straight, diagonal, occupied)
    }

    /// What the enemy's sliders do to the king, where that can be found without a branch.
    #[inline(always)]
    fn threats(self, _board: &Board) -> Option<Threats> {
        None
    }

    /// Adds the number of the sliders' moves to `tally`.
    fn count_sliders(self, sliders: &Sliders, tally: &mut Self::Tally);

    /// What a tally comes to.
    fn total(self, tally: Self::Tally) -> u64;

    /// Replaces the contents of `list` with the plan's moves.
    fn write(self, expect: Expect, plan: &Plan, list: &mut MoveList);
}

/// Takes moves down, each group by rising square. A square of 64 stands for no man.
pub(super) trait Sink {
    /// How many knights are written without asking whether they exist.
    const SURE_KNIGHTS: usize;
    /// The same for the sliders of each axis.
    const SURE_SLIDERS: usize;

    fn push_if(&mut self, mv: Move, is_kept: bool);
    fn knight(&mut self, from: usize, target: u64);
    fn king(&mut self, from: Square, targets: u64);
    fn slider(&mut self, from: usize, axis: usize, occupied: u64, target: u64);

    /// Writes the moves of every slider at once, if this sink can. Returns whether it did.
    #[inline(always)]
    fn all_sliders(&mut self, _sliders: &Sliders) -> bool {
        false
    }

    /// Four sets of `pawns`, each moving by its offset, modulo 64.
    fn pawns(&mut self, pawns: u64, sources: [u64; 4], offsets: [usize; 4]);

    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self.push_if(mv, true);
    }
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
