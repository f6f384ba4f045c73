//! The board's geometry, worked out at compile time.
//!
//! Tables by square have a 65th, empty entry. That is where `trailing_zeros` of an empty set
//! points, so "the next knight, if there is one" needs no branch.

pub(crate) use crate::sliders::{slide_diagonal, slide_straight};
use crate::{Side, Square};

pub(crate) const FILE_A: u64 = 0x0101_0101_0101_0101;
pub(crate) const FILE_H: u64 = FILE_A << 7;
pub(crate) const RANK_1: u64 = 0xff;
pub(crate) const BACK_RANKS: u64 = RANK_1 | (RANK_1 << 56);

/// The index of the empty entry.
pub(crate) const NOWHERE: usize = 64;

// The four axes, as indices into `Geometry::lines`.
pub(crate) const FILE: usize = 0;
pub(crate) const RANK: usize = 1;
pub(crate) const RISING: usize = 2;
pub(crate) const FALLING: usize = 3;

const AXES: [(i8, i8); 4] = [(0, 1), (1, 0), (1, 1), (-1, 1)];
const KNIGHT_LEAPS: [(i8, i8); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const KING_STEPS: [(i8, i8); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// All that is known about one square, in one cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Geometry {
    /// The whole line on each axis, without the square itself.
    pub(crate) lines: [u64; 4],
    /// What a pawn of each side attacks from here.
    pub(crate) pawn: [u64; 2],
    pub(crate) knight: u64,
    pub(crate) king: u64,
}

/// The squares reached by repeating each of `steps` up to `range` times.
const fn reach(from: usize, steps: &[(i8, i8)], range: i8) -> u64 {
    let mut set = 0;
    let mut at = 0;
    while at < steps.len() {
        let mut distance = 1;
        while distance <= range
            && let Some(to) =
                Square::wrapping(from).offset(steps[at].0 * distance, steps[at].1 * distance)
        {
            set |= to.bit();
            distance += 1;
        }
        at += 1;
    }
    set
}

pub(crate) static SQUARES: [Geometry; 65] = {
    let mut table = [Geometry { lines: [0; 4], pawn: [0; 2], knight: 0, king: 0 }; 65];
    let mut square = 0;
    while square < 64 {
        let mut axis = 0;
        while axis < 4 {
            let (files, ranks) = AXES[axis];
            table[square].lines[axis] = reach(square, &[(files, ranks), (-files, -ranks)], 7);
            axis += 1;
        }
        table[square].pawn =
            [reach(square, &[(-1, 1), (1, 1)], 1), reach(square, &[(-1, -1), (1, -1)], 1)];
        table[square].knight = reach(square, &KNIGHT_LEAPS, 1);
        table[square].king = reach(square, &KING_STEPS, 1);
        square += 1;
    }
    table
};

/// For a king on each square, the lines of each axis that pass through it or a neighbour.
pub(crate) static NEAR_KING: [[u64; 4]; 64] = {
    let mut table = [[0; 4]; 64];
    let mut at = 0;
    while at < 64 * 4 {
        let king = at / 4;
        let axis = at % 4;
        let mut zone = SQUARES[king].king | (1 << king);
        while zone != 0 {
            table[king][axis] |= SQUARES[zone.trailing_zeros() as usize].lines[axis];
            zone &= zone - 1;
        }
        at += 1;
    }
    table
};

/// The squares strictly between two on one line, and otherwise none.
static BETWEEN: [[u64; 65]; 64] = {
    let mut table = [[0; 65]; 64];
    let mut at = 0;
    while at < 64 * 8 {
        let from = Square::wrapping(at / 8);
        let (files, ranks) = KING_STEPS[at % 8];
        let mut last = from;
        let mut passed = 0;
        while let Some(to) = last.offset(files, ranks) {
            table[from.index()][to.index()] = passed;
            last = to;
            passed |= to.bit();
        }
        at += 1;
    }
    table
};

/// For a slider at each place of a line of eight, and each occupancy of the line, what it attacks.
///
/// It is filled by the subtraction of [`slide`], with the bits reversed for the way down.
pub(crate) static LINE_ATTACKS: [[u8; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut at = 0;
    while at < 8 * 256 {
        let slider = 1_u8 << (at / 256);
        let occupied = at as u8;
        let others = occupied & !slider;
        let upwards = others.wrapping_sub(slider << 1) ^ others;
        let reversed = others.reverse_bits();
        let downwards = reversed.wrapping_sub(slider.reverse_bits() << 1) ^ reversed;
        table[at / 256][at % 256] = upwards | downwards.reverse_bits();
        at += 1;
    }
    table
};

/// What a slider attacks along one axis.
#[inline(always)]
pub(crate) const fn slide(from: Square, axis: usize, occupied: u64) -> u64 {
    if axis == RANK {
        let file = from.index() % 8;
        let shift = from.index() & 56;
        let blockers = (occupied >> shift) as u8;
        return (LINE_ATTACKS[file][blockers as usize] as u64) << shift;
    }
    // Hyperbola quintessence: subtracting the slider borrows up to the first blocker. Swapping the
    // bytes reverses any line with one square per rank, so the same subtraction serves the way
    // down.
    let line = SQUARES[from.index()].lines[axis];
    let blockers = occupied & line;
    let upwards = blockers.wrapping_sub(from.bit());
    let downwards = blockers.swap_bytes().wrapping_sub(from.mirror().bit()).swap_bytes();
    (upwards ^ downwards) & line
}

#[inline(always)]
pub(crate) const fn between(from: Square, to: Square) -> u64 {
    // The table would be a seventh of a download.
    if cfg!(target_family = "wasm") {
        return work_out_between(from, to);
    }
    BETWEEN[from.index()][to.index()]
}

/// Parallel lines share no square, so only the line through both is left.
#[inline(always)]
const fn work_out_between(from: Square, to: Square) -> u64 {
    let ours = &SQUARES[from.index()].lines;
    let theirs = &SQUARES[to.index()].lines;
    let straight = (ours[FILE] & theirs[FILE]) | (ours[RANK] & theirs[RANK]);
    let diagonal = (ours[RISING] & theirs[RISING]) | (ours[FALLING] & theirs[FALLING]);
    let within = (from.bit() - 1) ^ (to.bit() - 1);
    (straight | diagonal) & within
}

/// The line through both squares, without `from`, or nothing if they share none.
#[inline]
pub(crate) const fn line_through(from: Square, to: Square) -> u64 {
    let lines = &SQUARES[from.index()].lines;
    let mut axis = 0;
    while axis < 4 {
        if lines[axis] & to.bit() != 0 {
            return lines[axis];
        }
        axis += 1;
    }
    0
}

/// The squares one file to the left and right of those in `set`.
#[inline(always)]
pub(crate) const fn sideways(set: u64) -> u64 {
    let west = (set & !FILE_A) >> 1;
    let east = (set & !FILE_H) << 1;
    west | east
}

/// What knights on the squares of `set` attack.
#[inline(always)]
pub(crate) const fn knight_attacks(set: u64) -> u64 {
    let one_file = sideways(set);
    let two_west = (set & !(FILE_A | (FILE_A << 1))) >> 2;
    let two_east = (set & !(FILE_H | (FILE_H >> 1))) << 2;
    let two_files = two_west | two_east;
    (one_file << 16) | (one_file >> 16) | (two_files << 8) | (two_files >> 8)
}

/// The rank on which the pawns of `side` start.
#[inline(always)]
pub(crate) const fn second_rank(side: Side) -> u64 {
    (RANK_1 << 8) << (40 * side as usize)
}

/// The rank from which the pawns of `side` promote.
#[inline(always)]
pub(crate) const fn seventh_rank(side: Side) -> u64 {
    (RANK_1 << 48) >> (40 * side as usize)
}

/// Whether `square` is on the rank where the pawns of `side` land when they take en passant.
#[inline]
pub(crate) const fn is_on_sixth_rank(square: Square, side: Side) -> bool {
    square.index() / 8 == [5, 2][side as usize]
}

#[inline(always)]
pub(crate) const fn has_several(set: u64) -> bool {
    set & set.wrapping_sub(1) != 0
}

/// The squares next to those of `set`.
#[inline(always)]
pub(crate) const fn neighbors(set: u64) -> u64 {
    let beside = sideways(set);
    beside | ((set | beside) << 8) | ((set | beside) >> 8)
}

#[test]
fn squares_between_are_the_same_with_and_without_the_table() {
    for from in Square::all() {
        for to in Square::all() {
            assert_eq!(
                work_out_between(from, to),
                BETWEEN[from.index()][to.index()],
                "{from} {to}"
            );
        }
    }
}
