//! Reading the usual move in SAN, with hardly a branch.
//!
//! Nothing predicts which piece moves next or whether it takes, so every case is worked out and the right
//! one is picked. Castling, promotion, en passant and anything odd are left to [`read`](super::read).

use core::hint::select_unpredictable;

use crate::board::CODES;
use crate::legal::REACH;
use crate::tables::{BACK_RANKS, FILE_A, RANK_1, between, has_several, second_rank};
use crate::{Move, Position, Role, Square};

const PAWN: u8 = CODES[Role::Pawn.index()] as u8;

/// The role code of the man whose move starts with this letter.
static ROLES: [u8; 256] = {
    let mut table = [PAWN; 256];
    let mut at = 1;
    while at < Role::ALL.len() {
        table[Role::ALL[at].to_char() as usize] = CODES[at] as u8;
        at += 1;
    }
    table
};

/// The squares of the file or the rank with this name.
static LINES: [u64; 256] = {
    let mut table = [0; 256];
    let mut at = 0;
    while at < 8 {
        table[b'a' as usize + at] = FILE_A << at;
        table[b'1' as usize + at] = RANK_1 << (8 * at);
        at += 1;
    }
    table
};

impl Position {
    /// The move, if the text has the form of `e4`, `exd5`, `Nf3` or `Rdxe1+` and exactly one man fits and
    /// may make it.
    #[inline(always)]
    pub(crate) fn parse_usual_move(&self, text: &[u8]) -> Option<Move> {
        let board = &self.board;
        let end = text.len() - usize::from(matches!(text.last()?, b'+' | b'#'));
        let &[file, rank] = text[..end].last_chunk()?;
        let code = ROLES[usize::from(text[0])];
        let is_pawn = code == PAWN;
        let start = usize::from(!is_pawn);
        let takes = text[end.saturating_sub(3)] == b'x';
        let hints = end.wrapping_sub(2 + start + usize::from(takes));
        let hint = LINES[usize::from(text[start])];
        let to_index =
            usize::from(file.wrapping_sub(b'a')) + 8 * usize::from(rank.wrapping_sub(b'1'));
        let to = Square::wrapping(to_index);
        // A pawn has a hint exactly if it takes, and that is its file.
        let is_pawn_form = (hints == usize::from(takes)) & (text[0] >= b'a');
        let has_form = (file.wrapping_sub(b'a') < 8)
            & (to_index < 64)
            & (hints <= 1)
            & (!is_pawn | is_pawn_form);

        let occupied = board.men.occupied();
        let back = board.side.opponent().forward() as u32;
        let step = to.bit().rotate_left(back);
        let double_step = (step & !occupied).rotate_left(back) & second_rank(board.side);
        let on_empty_board =
            REACH[to.index()][1][board.side.opponent() as usize][usize::from(code % 8)];
        let reach = select_unpredictable(is_pawn & !takes, step | double_step, on_empty_board);
        let hinted = select_unpredictable(hints == 0, !0, hint);
        let mut candidates = reach & hinted & board.us & board.men.with_code(code.into());
        // One candidate is the rule, and playing it then need not wait for a look-up of sliders.
        if has_several(candidates) {
            candidates &= board.attackers(to, board.side, occupied);
        }
        let from = Square::lowest(candidates);

        let for_pawn = select_unpredictable(takes, board.them(), !occupied) & !BACK_RANKS;
        let has_room = select_unpredictable(is_pawn, for_pawn, !board.us) & to.bit() != 0;
        let is_alone = (candidates != 0) & !has_several(candidates);
        let is_safe = (between(to, from) & occupied == 0) & board.is_safe_after(from, to);
        if has_form & has_room & is_alone & is_safe { Some(Move::new(from, to)) } else { None }
    }
}
