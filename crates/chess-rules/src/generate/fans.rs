//! Tables for writing up to eight moves with two additions, on any CPU.
//!
//! A fan is every move that a man could make from one square, along one line or by leaping. Its
//! legal targets are gathered into a byte by a multiplication, as in kindergarten bitboards. That
//! byte looks up the targets' distances from the fan's first square, already packed in rising
//! order, and adding the move to that first square turns all eight into moves.

use super::slots::Count;
use crate::Square;
use crate::tables::{FALLING, FILE, FILE_A, LINE_ATTACKS, RANK, RISING, SQUARES};

/// The kinds of fan, after the four axes.
pub(super) const KNIGHT: usize = 4;
pub(super) const KING: usize = 5;
/// The pawns of one rank, each making the same move.
pub(super) const PAWNS: usize = 6;

/// The lowest squares from which a knight and a king have all eight moves: c3 and b2.
const KNIGHT_HOME: u32 = 18;
const KING_HOME: u32 = 9;

/// The lowest bit of each of the four moves in a word.
const EACH_MOVE: u64 = 0x0001_0001_0001_0001;

/// Four copies of the move from `from` to the square with the number `first`.
///
/// That number is negative if the fan starts off the board. The borrows which that causes are paid
/// back when the distances are added, but for the unused moves at the top of a word.
#[inline(always)]
pub(super) const fn moves_to(from: usize, first: i64) -> u64 {
    ((from as i64 + 64 * first) as u64).wrapping_mul(EACH_MOVE)
}

/// A slider's fan.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Line {
    squares: u64,
    gatherer: u64,
    pub(super) first_moves: u64,
    /// What the slider attacks, by the men that were [gathered](Self::gather).
    pub(super) reach: &'static [u8; 256],
}

impl Line {
    /// One bit for each square of the line: by rank on a file, and otherwise by file.
    #[inline(always)]
    pub(super) const fn gather(&self, set: u64) -> u8 {
        ((set & self.squares).wrapping_mul(self.gatherer) >> 56) as u8
    }
}

/// The distance between neighbours on each axis.
const STEPS: [usize; 4] = [8, 1, 9, 7];

pub(super) static LINES: [[Line; 4]; 65] = {
    const FILE_TO_TOP_RANK: u64 = 0x0102_0408_1020_4080;
    let mut table =
        [[Line { squares: 0, gatherer: 0, first_moves: 0, reach: &LINE_ATTACKS[0] }; 4]; 65];
    let mut at = 0;
    while at < 4 * 64 {
        let axis = at / 64;
        let from = at % 64;
        let file = from % 8;
        let rank = from / 8;
        let place = if axis == FILE { rank } else { file };
        let steps_from_first = if axis == FALLING { 7 - place } else { place };
        table[from][axis] = Line {
            squares: SQUARES[from].lines[axis],
            gatherer: if axis == FILE { FILE_TO_TOP_RANK >> file } else { FILE_A },
            first_moves: moves_to(from, from as i64 - (steps_from_first * STEPS[axis]) as i64),
            reach: &LINE_ATTACKS[place],
        };
        at += 1;
    }
    table
};

/// One bit for each of the `targets` of a knight or a king on `from`.
#[inline(always)]
pub(super) const fn gather_leaps(kind: usize, from: usize, targets: u64) -> u8 {
    if kind == KNIGHT {
        /// Found by search: it takes each target of a knight on c3 to a bit of the top byte.
        const GATHERER: u64 = 0x0104_0010_1000_0000;
        let at_home = targets.rotate_right((from as u32).wrapping_sub(KNIGHT_HOME));
        return (at_home.wrapping_mul(GATHERER) >> 56) as u8;
    }
    let at_home = targets.rotate_right((from as u32).wrapping_sub(KING_HOME));
    // The three ranks take bits 0 to 2, 3 and 5, and 4, 6 and 7.
    let lower = at_home | (at_home >> 5);
    let upper = ((at_home >> 12) & 0x10) | ((at_home >> 11) & 0xc0);
    (lower | upper) as u8
}

/// The moves to the first square of the fan of a knight, and of a king, on each square.
pub(super) static FIRST_LEAPS: [[u64; 65]; 2] = {
    let mut table = [[0; 65]; 2];
    let mut from = 0;
    while from < 64 {
        table[0][from] = moves_to(from, from as i64 - KNIGHT_HOME as i64);
        table[1][from] = moves_to(from, from as i64 - KING_HOME as i64);
        from += 1;
    }
    table
};

/// The `nth` move of a full fan: its bit when gathered, and how its bits differ from the first's.
const fn target(kind: usize, nth: usize) -> (u8, usize) {
    let (home, mut targets) = match kind {
        FILE | RANK | RISING => return (1 << nth, 64 * nth * STEPS[kind]),
        FALLING => return (0x80 >> nth, 64 * nth * STEPS[kind]),
        // Both of a pawn's squares go along the rank.
        PAWNS => return (1 << nth, 64 * nth + nth),
        KNIGHT => (KNIGHT_HOME, SQUARES[KNIGHT_HOME as usize].knight),
        _ => (KING_HOME, SQUARES[KING_HOME as usize].king),
    };
    while targets.count_ones() as usize > 8 - nth {
        targets &= targets - 1;
    }
    let square = Square::lowest(targets);
    (gather_leaps(kind, home as usize, square.bit()), 64 * square.index())
}

#[repr(align(16))]
pub(super) struct Distances(pub(super) [[[u64; 2]; 256]; 7]);

/// For each kind of fan and each choice of its targets, what to add to the move to its first square.
pub(super) static DISTANCES: Distances = {
    let mut table = [[[0; 2]; 256]; 7];
    let mut lengths = [[0; 256]; 7];
    let mut at = 0;
    while at < 7 * 8 {
        let kind = at / 8;
        let (bit, distance) = target(kind, at % 8);
        let mut choice = 0;
        while choice < 256 {
            if choice as u8 & bit != 0 {
                let slot = lengths[kind][choice];
                table[kind][choice][slot / 4] |= (distance as u64) << (16 * (slot % 4));
                lengths[kind][choice] += 1;
            }
            choice += 1;
        }
        at += 1;
    }
    Distances(table)
};

/// A table, since many CPUs have no cheap way to count the bits of a byte.
pub(super) static COUNTS: [Count; 256] = {
    let mut table = [Count::of(0); 256];
    let mut choice = 0;
    while choice < 256 {
        table[choice] = Count::of(choice as u8);
        choice += 1;
    }
    table
};
