//! Counting the moves of many positions at once, one position to each lane of a vector.
//!
//! [`Lane::count`] has no branch, no table and no loop over men, so the compiler turns a loop over it into
//! vector code. Three sets are flooded in each direction: the enemy's sliders, our king and our
//! sliders. Where the king's ray meets an enemy's that comes the other way, a man is pinned or the
//! empty squares block a check. Rays in one direction never overlap, so their bits add up to the number
//! of moves.

use crate::board::{Board, Men, back_rank};
use crate::tables::{
    FILE_A, FILE_H, between, has_several, knight_attacks, neighbors, second_rank, sideways,
};
use crate::{Bitboard, Side, Wing};

/// What castling with one rook needs. It is the same for as long as the right lasts.
#[derive(Clone, Copy, Default)]
pub(super) struct Castling {
    rook: u64,
    must_be_empty: u64,
    must_be_safe: u64,
}

impl Castling {
    pub(super) fn of(board: &Board, side: Side) -> [Self; 2] {
        let rights = board.castling & back_rank(side);
        let king = crate::Square::lowest(board.men.kings() & board.men_of(side));
        let mut both = [Self::default(); 2];
        for rook in Bitboard(rights & !king.bit()) {
            let wing = Wing::of(king, rook);
            let (king_to, rook_to) = wing.targets(side);
            let king_path = between(king, king_to) | king_to.bit();
            let crossed = king_path | between(king, rook) | rook_to.bit();
            both[wing as usize] = Self {
                rook: rook.bit(),
                must_be_empty: crossed & !(king.bit() | rook.bit()),
                must_be_safe: king_path | king.bit(),
            };
        }
        both
    }
}

/// One direction on a board: its step, and the empty squares that let a ray go on for one, two and
/// four steps.
#[derive(Clone, Copy)]
struct Direction {
    step: i32,
    empty: u64,
    open: [u64; 3],
}

#[inline(always)]
const fn shift(set: u64, step: i32) -> u64 {
    if step > 0 { set << step } else { set >> -step }
}

/// The squares that a step can reach without wrapping round the board.
#[inline(always)]
const fn on_board(step: i32) -> u64 {
    match step.rem_euclid(8) {
        1 => !FILE_A,
        2 => !(FILE_A | (FILE_A << 1)),
        6 => !(FILE_H | (FILE_H >> 1)),
        7 => !FILE_H,
        _ => !0,
    }
}

#[inline(always)]
const fn leap(set: u64, step: i32) -> u64 {
    shift(set, step) & on_board(step)
}

impl Direction {
    #[inline(always)]
    const fn new(step: i32, empty: u64) -> Self {
        let one = empty & on_board(step);
        let two = one & shift(one, step);
        Self { step, empty, open: [one, two, two & shift(two, 2 * step)] }
    }

    /// What `sliders` attack: a Kogge-Stone fill, then one more step.
    #[inline(always)]
    const fn flood(&self, mut sliders: u64) -> u64 {
        if self.step == 1 {
            // Subtracting the square after each slider borrows up to the first man or the edge.
            let stops = !self.empty | FILE_H;
            return stops.wrapping_sub(leap(sliders, 1)) ^ stops;
        }
        sliders |= self.open[0] & shift(sliders, self.step);
        sliders |= self.open[1] & shift(sliders, 2 * self.step);
        sliders |= self.open[2] & shift(sliders, 4 * self.step);
        leap(sliders, self.step)
    }
}

/// What the enemy's sliders do along one axis.
struct Axis {
    directions: [Direction; 2],
    attacked: u64,
    checkers: u64,
    /// The one man, or else all the empty squares, between the king and a slider.
    between: u64,
}

impl Axis {
    #[inline(always)]
    const fn new(step: i32, empty: u64, king: u64, enemies: u64) -> Self {
        let up = Direction::new(step, empty);
        let down = Direction::new(-step, empty);
        let attacked_up = up.flood(enemies);
        let attacked_down = down.flood(enemies);
        let king_up = up.flood(king);
        let king_down = down.flood(king);
        // The king does not shield the square behind it.
        let behind = leap(attacked_up & king, step) | leap(attacked_down & king, -step);
        Self {
            directions: [up, down],
            attacked: attacked_up | attacked_down | behind,
            checkers: (king_up | king_down) & enemies,
            between: (king_up & attacked_down) | (king_down & attacked_up),
        }
    }

    #[inline(always)]
    const fn moves(&self, sliders: u64, target: u64) -> u64 {
        let [up, down] = &self.directions;
        bits(up.flood(sliders) & target) + bits(down.flood(sliders) & target)
    }
}

#[inline(always)]
const fn bits(set: u64) -> u64 {
    set.count_ones() as u64
}

/// A position, without its en passant square.
pub(super) struct Lane {
    pub(super) men: Men,
    pub(super) us: u64,
    /// The rooks that may castle.
    pub(super) rights: u64,
    pub(super) side: Side,
    /// Whether the board is known to have no knight, bishop or queen.
    pub(super) has_only_rooks: bool,
}

impl Lane {
    /// The number of legal moves.
    #[inline(always)]
    pub(super) fn count(self, castling: &[Castling; 2]) -> u64 {
        let Self { men, us, rights, side, has_only_rooks } = self;
        let diagonal = if has_only_rooks { 0 } else { men.diagonal() };
        let knights = if has_only_rooks { 0 } else { men.knights() };
        let occupied = men.occupied();
        let empty = !occupied;
        let them = occupied ^ us;
        let king = men.kings() & us;
        let forward = if side == Side::White { 8 } else { -8 };

        let file = Axis::new(8, empty, king, men.straight() & them);
        let rank = Axis::new(1, empty, king, men.straight() & them);
        let rising = Axis::new(9, empty, king, diagonal & them);
        let falling = Axis::new(7, empty, king, diagonal & them);
        let their_pawns = men.pawns() & them;
        let their_knights = knights & them;
        let attacked = (file.attacked | rank.attacked | rising.attacked | falling.attacked)
            | sideways(shift(their_pawns, -forward))
            | knight_attacks(their_knights)
            | neighbors(men.kings() & them);
        let checkers = (file.checkers | rank.checkers | rising.checkers | falling.checkers)
            | (sideways(shift(king, forward)) & their_pawns)
            | (knight_attacks(king) & their_knights);
        let between = file.between | rank.between | rising.between | falling.between;

        let answers = if has_several(checkers) { 0 } else { (between & empty) | checkers };
        let target = if checkers == 0 { !us } else { answers };
        let free = us & !between;
        let along = |axis: &Axis| us & (!between | axis.between);

        let mut moves = bits(neighbors(king) & !us & !attacked);
        moves += file.moves(men.straight() & along(&file), target);
        moves += rank.moves(men.straight() & along(&rank), target);
        moves += rising.moves(diagonal & along(&rising), target);
        moves += falling.moves(diagonal & along(&falling), target);
        for step in [17, 15, 10, 6, -6, -10, -15, -17] {
            moves += bits(leap(knights & free, step) & target);
        }

        let stepped = shift(men.pawns() & along(&file), forward) & empty;
        let double = shift(stepped & shift(second_rank(side), forward), forward) & empty;
        let steps = (stepped | double) & target;
        let sign = forward / 8;
        let rising_captures = leap(men.pawns() & along(&rising), 9 * sign) & them & target;
        let falling_captures = leap(men.pawns() & along(&falling), 7 * sign) & them & target;
        moves += bits(steps) + bits(rising_captures) + bits(falling_captures);
        // Each set goes to a rank of its own, so that one count serves all three.
        let last = back_rank(side.opponent());
        let promotions = (steps & last)
            | shift(rising_captures & last, -forward)
            | shift(falling_captures & last, -2 * forward);
        moves += 3 * bits(promotions);

        for wing in castling {
            // In Chess960 a pinned rook would uncover the king's new square.
            let has_rook = rights & free & wing.rook != 0;
            let is_open = (occupied & wing.must_be_empty) | (attacked & wing.must_be_safe) == 0;
            moves += u64::from(has_rook & is_open);
        }
        moves
    }
}
