//! Counting or listing the moves that a variant's rules allow.

use crate::generate::kernel::{Kernel, Sink, push_pawns};
use crate::generate::plan::{Expect, Plan};
use crate::tables::{SQUARES, slide};
use crate::variant::{Move, MoveList};
use crate::{Bitboard, Role, Square};

/// Takes moves in sets, so that counting needs no loop over them.
pub(super) trait Output {
    fn plan(&mut self, plan: &Plan);
    /// The moves of one man.
    fn moves_from(&mut self, from: Square, targets: u64);
    /// The moves of several men to one square.
    fn moves_to(&mut self, sources: u64, to: Square);
    /// The moves of white pawns two ranks up.
    fn double_steps(&mut self, sources: u64);
    fn promotions(&mut self, from: Square, targets: u64, role: Role);
    fn drops(&mut self, role: Role, targets: u64);
}

pub(super) struct Counter<K: Kernel> {
    kernel: K,
    sliders: K::Tally,
    others: u64,
}

impl<K: Kernel> Counter<K> {
    #[inline(always)]
    pub(super) fn new(kernel: K) -> Self {
        Self { kernel, sliders: K::ZERO, others: 0 }
    }

    #[inline(always)]
    pub(super) fn total(self) -> u64 {
        self.others + self.kernel.total(self.sliders)
    }

    #[inline(always)]
    fn add(&mut self, squares: u64) {
        self.others += u64::from(squares.count_ones());
    }
}

impl<K: Kernel> Output for Counter<K> {
    #[inline(always)]
    fn plan(&mut self, plan: &Plan) {
        self.others += plan.count(self.kernel, &mut self.sliders);
    }

    #[inline(always)]
    fn moves_from(&mut self, _: Square, targets: u64) {
        self.add(targets);
    }

    #[inline(always)]
    fn moves_to(&mut self, sources: u64, _: Square) {
        self.add(sources);
    }

    #[inline(always)]
    fn double_steps(&mut self, sources: u64) {
        self.add(sources);
    }

    #[inline(always)]
    fn promotions(&mut self, _: Square, targets: u64, _: Role) {
        self.add(targets);
    }

    #[inline(always)]
    fn drops(&mut self, _: Role, targets: u64) {
        self.add(targets);
    }
}

/// Writes one move at a time. The kernels' own writers have room for only 16 men.
pub(super) struct Lister<'a>(pub(super) &'a mut MoveList);

impl Output for Lister<'_> {
    fn plan(&mut self, plan: &Plan) {
        plan.write(Expect::Varied, self);
    }

    #[inline(always)]
    fn moves_from(&mut self, from: Square, targets: u64) {
        for to in Bitboard(targets) {
            self.0.push(Move::new(from, to));
        }
    }

    #[inline(always)]
    fn moves_to(&mut self, sources: u64, to: Square) {
        for from in Bitboard(sources) {
            self.0.push(Move::new(from, to));
        }
    }

    #[inline(always)]
    fn double_steps(&mut self, sources: u64) {
        for from in Bitboard(sources) {
            self.0.push(Move::new(from, Square::wrapping(from.index() + 16)));
        }
    }

    #[inline(always)]
    fn promotions(&mut self, from: Square, targets: u64, role: Role) {
        for to in Bitboard(targets) {
            self.0.push(Move::new(from, to).with_promotion(role));
        }
    }

    #[inline(always)]
    fn drops(&mut self, role: Role, targets: u64) {
        for to in Bitboard(targets) {
            self.0.push(Move::drop(role, to));
        }
    }
}

impl Sink for Lister<'_> {
    const SURE_KNIGHTS: usize = 0;
    const SURE_SLIDERS: usize = 0;

    #[inline(always)]
    fn push_if(&mut self, mv: crate::Move, is_kept: bool) {
        if is_kept {
            self.0.push(mv.into());
        }
    }

    #[inline(always)]
    fn knight(&mut self, from: usize, target: u64) {
        self.moves_from(Square::wrapping(from), SQUARES[from].knight & target);
    }

    #[inline(always)]
    fn king(&mut self, from: Square, targets: u64) {
        self.moves_from(from, targets);
    }

    #[inline(always)]
    fn slider(&mut self, from: usize, axis: usize, occupied: u64, target: u64) {
        let from = Square::wrapping(from);
        self.moves_from(from, slide(from, axis, occupied) & target);
    }

    #[inline(always)]
    fn pawns(&mut self, _: u64, sources: [u64; 4], offsets: [usize; 4]) {
        push_pawns(self, sources, offsets);
    }
}
