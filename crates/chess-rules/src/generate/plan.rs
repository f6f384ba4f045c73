//! A position's legal moves as sets of squares, before they are counted or written down.
//!
//! Moves are legal by construction. One mask holds the squares that answer a check, and a pinned
//! man keeps only the axis that it shares with its king.

use super::kernel::{Kernel, Sink, Sliders};
use crate::board::{Board, back_rank};
use crate::tables::{
    BETWEEN, FALLING, FILE, FILE_A, FILE_H, RANK, RISING, SQUARES, between, has_several,
    line_through, second_rank, seventh_rank, sideways, slide,
};
use crate::{Bitboard, Move, Role, Side, Square, Wing};

/// Which moves are wanted.
#[derive(Clone, Copy)]
pub(crate) struct Selection {
    pub(crate) from: u64,
    pub(crate) captures: bool,
    pub(crate) quiets: bool,
}

impl Selection {
    pub(crate) const ALL: Self = Self { from: !0, captures: true, quiets: true };
}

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

/// The men of either side that alone stand between our king and a slider, and the men that check
/// it.
#[inline(always)]
pub(crate) fn pins_and_checkers(board: &Board) -> (u64, u64) {
    let men = &board.men;
    let them = board.them();
    let king = board.king();
    let around = &SQUARES[king.index()];
    let straight = (around.lines[FILE] | around.lines[RANK]) & men.straight();
    let diagonal = (around.lines[RISING] | around.lines[FALLING]) & men.diagonal();
    // The sliders that would give check on an empty board.
    let snipers = straight | diagonal;
    let knights = around.knight & men.knights();
    let pawns = around.pawn[board.side as usize] & men.pawns();
    let leapers = knights | pawns;
    let mut pinned = 0;
    let mut checkers = leapers & them;
    for sniper in Bitboard(snipers & them) {
        let shield = BETWEEN[king.index()][sniper.index()] & men.occupied();
        checkers |= u64::from(shield == 0) << sniper.index();
        pinned |= if has_several(shield) { 0 } else { shield };
    }
    (pinned, checkers)
}

/// The squares that the waiting side attacks.
#[inline(always)]
fn danger<K: Kernel>(kernel: K, board: &Board) -> u64 {
    let men = &board.men;
    let them = board.them();
    let advanced = (men.pawns() & them).rotate_right(board.side.forward() as u32);
    let mut attacked = sideways(advanced);
    attacked |= SQUARES[(men.kings() & them).trailing_zeros() as usize].king;
    each_square!(knight in men.knights() & them, K::SURE_KNIGHTS, {
        attacked |= SQUARES[knight].knight;
    });
    attacked | kernel.slider_attacks(men.straight() & them, men.diagonal() & them, men.occupied())
}

/// The rooks with which the king, not being in check, may castle (FIDE Laws 3.8.2.2).
#[inline(always)]
fn castles(board: &Board, pinned: u64, danger: u64) -> u64 {
    let king = board.king();
    let occupied = board.men.occupied();
    let rights = board.castling & back_rank(board.side);
    let mut legal = 0;
    // In Chess960 a pinned rook would uncover the king's new square.
    for rook in Bitboard(rights & slide(king, RANK, occupied) & !pinned) {
        let (king_to, rook_to) = Wing::of(king, rook).targets(board.side);
        let king_path = between(king, king_to) | king_to.bit();
        let others = occupied ^ king.bit() ^ rook.bit();
        let blockers = (king_path | rook_to.bit()) & others;
        let attacked = king_path & danger;
        if (blockers | attacked) == 0 {
            legal |= rook.bit();
        }
    }
    legal
}

/// Which men may move, and where to.
pub(super) struct Plan {
    side: Side,
    sliders: Sliders,
    king_targets: u64,
    knights: u64,
    pawns: u64,
    /// The pawns that may step, step twice, take towards the a-file and take towards the h-file.
    pawn_sources: [u64; 4],
    en_passant_sources: u64,
    passed: Square,
    /// The rooks with which the king may castle.
    castles: u64,
}

impl Plan {
    #[inline(always)]
    pub(super) fn new<K: Kernel>(kernel: K, board: &Board, selection: Selection) -> Self {
        let men = &board.men;
        let side = board.side;
        let king = board.king();
        let occupied = men.occupied();
        let them = board.them();
        let movers = board.us & selection.from;
        let wanted = match (selection.captures, selection.quiets) {
            (true, true) => !board.us,
            (true, false) => them,
            (false, _) => !occupied,
        };
        let king_moves = selection.from & king.bit() != 0;

        // This goes first because its result takes long to come back from the vector unit.
        let mut danger = danger(kernel, board);
        let (pinned, checkers) = pins_and_checkers(board);
        let mut target = wanted;
        let mut castles_with = 0;
        if checkers != 0 {
            let answers = between(king, Square::lowest(checkers)) | checkers;
            target &= if has_several(checkers) { 0 } else { answers };
            // The king does not shield the square behind it.
            for slider in Bitboard(checkers & (men.straight() | men.diagonal())) {
                danger |= line_through(slider, king);
            }
        } else if selection.quiets && king_moves {
            castles_with = castles(board, pinned, danger);
        }

        let around = &SQUARES[king.index()];
        let pawns = men.pawns() & movers;
        let forward = side.forward() as u32;
        let free_to_step = pawns & (!pinned | around.lines[FILE]);
        let steppers = free_to_step & (!occupied).rotate_right(forward);
        let behind_victims = (them & target).rotate_right(forward);
        // White takes towards the a-file along a falling diagonal, and Black along a rising one.
        let west_axis = FALLING - side as usize;
        let east_axis = RISING + side as usize;
        Self {
            side,
            sliders: Sliders {
                straight: men.straight() & movers,
                diagonal: men.diagonal() & movers,
                occupied,
                target,
                pinned,
                king,
            },
            king_targets: if king_moves { around.king & wanted & !danger } else { 0 },
            knights: men.knights() & movers & !pinned,
            pawns,
            pawn_sources: [
                steppers & target.rotate_right(forward),
                steppers & second_rank(side) & (target & !occupied).rotate_right(2 * forward),
                pawns & (!pinned | around.lines[west_axis]) & (behind_victims << 1) & !FILE_A,
                pawns & (!pinned | around.lines[east_axis]) & (behind_victims >> 1) & !FILE_H,
            ],
            en_passant_sources: if selection.captures {
                board.en_passant_sources() & movers
            } else {
                0
            },
            passed: Square::wrapping(board.passed.into()),
            castles: castles_with,
        }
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
    pub(super) fn write<S: Sink>(&self, sink: &mut S) {
        let forward = self.side.forward();
        let offsets = [forward, 2 * forward, forward - 1, forward + 1];
        let seventh = seventh_rank(self.side);
        let [step, double, west, east] = self.pawn_sources;
        sink.pawns(
            self.pawns,
            [step & !seventh, double, west & !seventh, east & !seventh],
            offsets,
        );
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
        each_square!(knight in self.knights, S::SURE_KNIGHTS, { sink.knight(knight, target) });
        macro_rules! along {
            ($($axis:expr),*) => {$(
                each_square!(slider in self.sliders.along($axis), S::SURE_SLIDERS, {
                    sink.slider(slider, $axis, occupied, target);
                });
            )*};
        }
        along!(RISING, FALLING, FILE, RANK);
        sink.king(king, self.king_targets);
        for rook in Bitboard(self.castles) {
            sink.push(Move::new(king, rook));
        }
    }
}
