//! A position's legal moves as sets of squares, before they are counted or written down.
//!
//! Moves are legal by construction. One mask holds the squares that answer a check, and a pinned
//! man keeps only the axis that it shares with its king.

use super::kernel::{Kernel, Sink, Sliders, each_square};
use super::safety::KingSafety;
use crate::board::Board;
use crate::tables::{
    FALLING, FILE, FILE_A, FILE_H, NOWHERE, RANK, RISING, SQUARES, second_rank, seventh_rank,
};
use crate::{Bitboard, Move, Role, Side, Square};

/// Which moves are wanted.
#[derive(Clone, Copy)]
pub(crate) struct Selection {
    pub(crate) from: u64,
    /// Castling goes to the rook's square.
    pub(crate) to: u64,
    /// Takes the place of `to` for a pawn's step forward.
    pub(crate) step_to: u64,
    pub(crate) en_passant: bool,
}

impl Selection {
    pub(crate) const ALL: Self = Self { from: !0, to: !0, step_to: !0, en_passant: true };

    /// The moves that take nothing.
    #[inline]
    pub(crate) const fn quiet(board: &Board) -> Self {
        Self { to: !board.them(), en_passant: false, ..Self::ALL }
    }

    /// The moves from one set of squares to another.
    #[inline]
    pub(crate) const fn between(board: &Board, from: u64, to: u64) -> Self {
        let en_passant = to & Square::wrapping(board.passed as usize).bit() != 0;
        Self { from, to, step_to: to, en_passant }
    }
}

/// What a list is expected to hold. It is always a constant, which decides how the loops are unrolled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Expect {
    /// The men differ from one call to the next, so a loop over them would be mispredicted.
    Varied,
    /// The men are much the same in each call.
    Steady,
    /// Most men have no move, and pawns step only to promote.
    Few,
}

/// Which men may move, and where to.
pub(super) struct Plan {
    side: Side,
    sliders: Sliders,
    /// For each axis, a set that holds every slider with a move along it.
    busy_sliders: [u64; 4],
    king_targets: u64,
    knights: u64,
    pawns: u64,
    /// The pawns that may step, step twice, take towards the a-file and take towards the h-file.
    pub(super) pawn_sources: [u64; 4],
    pub(super) en_passant_sources: u64,
    passed: Square,
    /// The rooks with which the king may castle.
    pub(super) castles: u64,
}

impl Plan {
    #[inline(always)]
    pub(super) fn new<K: Kernel>(kernel: K, board: &Board, selection: Selection) -> Self {
        Self::with_safety(board, KingSafety::new(kernel, board, selection), selection)
    }

    #[inline(always)]
    pub(super) fn with_safety(board: &Board, safety: KingSafety, selection: Selection) -> Self {
        let KingSafety { king, pinned, king_targets, castles, .. } = safety;
        let men = &board.men;
        let side = board.side;
        let occupied = men.occupied();
        let movers = board.us & selection.from;
        let target = safety.target & selection.to;
        let step_target = safety.target & selection.step_to & !occupied;
        let lines = &SQUARES[king.index()].lines;
        let free_along = |axis: usize| !pinned | lines[axis];
        let straight = men.straight() & movers;
        let diagonal = men.diagonal() & movers;

        let pawns = men.pawns() & movers;
        let forward = side.forward() as u32;
        let steppers = pawns & free_along(FILE) & (!occupied).rotate_right(forward);
        let behind_victims = (board.them() & target).rotate_right(forward);
        // White takes towards the a-file along a falling diagonal, and Black along a rising one.
        let west_axis = FALLING - side as usize;
        let east_axis = RISING + side as usize;
        Self {
            side,
            sliders: Sliders { straight, diagonal, occupied, target, pinned, king },
            busy_sliders: [!0; 4],
            king_targets,
            knights: men.knights() & movers & !pinned,
            pawns,
            pawn_sources: [
                steppers & step_target.rotate_right(forward),
                steppers & second_rank(side) & step_target.rotate_right(2 * forward),
                pawns & free_along(west_axis) & (behind_victims << 1) & !FILE_A,
                pawns & free_along(east_axis) & (behind_victims >> 1) & !FILE_H,
            ],
            en_passant_sources: if selection.en_passant {
                board.en_passant_sources() & movers
            } else {
                0
            },
            passed: Square::wrapping(board.passed.into()),
            castles,
        }
    }

    /// Leaves out the sliders that reach no target, by flooding back from the targets, which must
    /// all hold a man.
    #[inline(always)]
    pub(super) fn drop_idle_sliders<K: Kernel>(&mut self, kernel: K) {
        let Sliders { target, occupied, .. } = self.sliders;
        self.busy_sliders = kernel.attacks_by_axis(target, target, occupied);
    }

    /// Adds the sliders' moves to `tally`, and returns the number of the others.
    #[inline(always)]
    pub(super) fn count<K: Kernel>(&self, kernel: K, tally: &mut K::Tally) -> u64 {
        kernel.count_sliders(&self.sliders, tally);
        let [step, double, west, east] = self.pawn_sources;
        // Castling rooks, pawns that take en passant and pawns that step twice are on three ranks.
        let mut count = (self.castles | self.en_passant_sources | double).count_ones()
            + step.count_ones()
            + west.count_ones()
            + east.count_ones();
        let seventh = seventh_rank(self.side);
        if self.pawns & seventh != 0 {
            // Each set moves to a rank of its own, so that one count serves all three.
            let promotions = (step & seventh)
                | (west & seventh).rotate_left(8)
                | (east & seventh).rotate_left(16);
            // One of each promotion's four roles is counted above.
            count += 3 * promotions.count_ones();
        }
        each_square!(knight in self.knights, K::SURE_KNIGHTS, {
            count += (SQUARES[knight].knight & self.sliders.target).count_ones();
        });
        u64::from(count + self.king_targets.count_ones())
    }

    /// Writes the moves in the order that every kernel shares.
    #[inline(always)]
    pub(super) fn write<S: Sink>(&self, expect: Expect, sink: &mut S) {
        let forward = self.side.forward();
        let offsets = [forward, 2 * forward, forward - 1, forward + 1];
        let seventh = seventh_rank(self.side);
        let [step, double, west, east] = self.pawn_sources;
        if expect == Expect::Few {
            for (sources, offset) in [(west, offsets[2]), (east, offsets[3])] {
                each_square!(from in sources & !seventh, 1, {
                    let mv = Move::new(Square::wrapping(from), Square::wrapping(from + offset));
                    sink.push_if(mv, from != NOWHERE);
                });
            }
        } else {
            let sources = [step & !seventh, double, west & !seventh, east & !seventh];
            sink.pawns(self.pawns, sources, offsets);
        }
        let promoting = (step | west | east) & seventh;
        if (promoting | self.en_passant_sources) != 0 {
            for (sources, offset) in [(step, offsets[0]), (west, offsets[2]), (east, offsets[3])] {
                for from in Bitboard(sources & seventh) {
                    let mv = Move::new(from, Square::wrapping(from.index() + offset));
                    for role in [Role::Queen, Role::Rook, Role::Bishop, Role::Knight] {
                        sink.push(mv.with_promotion(role));
                    }
                }
            }
            for from in Bitboard(self.en_passant_sources) {
                sink.push(Move::new(from, self.passed));
            }
        }

        let Sliders { occupied, target, king, .. } = self.sliders;
        let (sure_knights, sure_sliders) = match expect {
            Expect::Varied => (S::SURE_KNIGHTS, S::SURE_SLIDERS),
            Expect::Steady => (0, 0),
            Expect::Few => (S::SURE_KNIGHTS, S::SURE_SLIDERS.min(1)),
        };
        each_square!(knight in self.knights, sure_knights, { sink.knight(knight, target) });
        macro_rules! along {
            ($($axis:expr),*) => {$(
                let sliders = self.sliders.along($axis) & self.busy_sliders[$axis];
                each_square!(slider in sliders, sure_sliders, {
                    sink.slider(slider, $axis, occupied, target);
                });
            )*};
        }
        if expect == Expect::Few || !sink.all_sliders(&self.sliders) {
            along!(RISING, FALLING, FILE, RANK);
        }
        sink.king(king, self.king_targets);
        for rook in Bitboard(self.castles) {
            sink.push(Move::new(king, rook));
        }
    }
}
