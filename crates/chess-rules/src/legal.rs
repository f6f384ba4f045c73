//! Whether a move is legal, for callers that do not need to know why not.

use crate::board::{Board, CODES};
use crate::tables::{BACK_RANKS, SQUARES, between, second_rank};
use crate::{Move, Role, Side, Square};

const PAWN: usize = CODES[Role::Pawn.index()];
const KING: usize = CODES[Role::King.index()];

/// Where a man can go on an empty board, short of promotion and castling. By square, then by whether
/// it takes, by side and by role code.
pub(crate) static REACH: [[[[u64; 8]; 2]; 2]; 64] = {
    let mut table = [[[[0; 8]; 2]; 2]; 64];
    let mut at = 0;
    while at < 64 * 4 {
        let from = at / 4;
        let takes = at % 2;
        let side = Side::ALL[at / 2 % 2];
        let around = &SQUARES[from];
        let [file, rank, rising, falling] = around.lines;
        let forward = side.forward() as u32;
        let step = (1_u64 << from).rotate_left(forward);
        let double = ((1 << from) & second_rank(side)).rotate_left(2 * forward);
        let pawn = if takes == 1 { around.pawn[side as usize] } else { step | double };
        let reach = &mut table[from][takes][side as usize];
        reach[PAWN] = pawn & !BACK_RANKS;
        reach[CODES[Role::Knight.index()]] = around.knight;
        reach[CODES[Role::Bishop.index()]] = rising | falling;
        reach[CODES[Role::Rook.index()]] = file | rank;
        reach[CODES[Role::Queen.index()]] = file | rank | rising | falling;
        reach[KING] = around.king;
        at += 1;
    }
    table
};

impl Board {
    /// A remembered move is about as often legal as not, so the usual kinds are judged without a branch.
    #[inline]
    pub(crate) fn is_legal(&self, mv: Move) -> bool {
        let from = mv.from();
        let to = mv.to();
        let occupied = self.men.occupied();
        let may_castle = (self.castling & from.bit() != 0) & (self.castling & to.bit() != 0);
        if mv.is_promotion() | may_castle | (to.index() == usize::from(self.passed)) {
            return self.check(mv).is_ok();
        }
        let code = self.men.code_at(from);
        let takes = occupied & to.bit() != 0;
        let reach = REACH[from.index()][usize::from(takes)][self.side as usize][code];
        let not_ours = from.bit() & !self.us;
        let out_of_reach = to.bit() & (self.us | !reach);
        ((not_ours | out_of_reach | (between(from, to) & occupied)) == 0)
            & self.is_safe_after(from, to)
    }

    /// Whether our king is out of check after a move that is neither castling nor a capture en passant.
    #[inline(always)]
    pub(crate) fn is_safe_after(&self, from: Square, to: Square) -> bool {
        let king = core::hint::select_unpredictable(from == self.king(), to, self.king());
        let occupied = (self.men.occupied() & !from.bit()) | to.bit();
        self.attackers(king, self.side.opponent(), occupied) & !to.bit() == 0
    }
}
