//! Playing a move, with the key and the counters kept up to date.

use core::hint::select_unpredictable;

use super::key;
use crate::board::{Board, CODES};
use crate::tables::NOWHERE;
use crate::{Move, Position, Role, Side};

impl Position {
    /// Most moves are quiet ones by a piece, and each other kind adds its own work behind a branch.
    #[inline(always)]
    pub(crate) fn advance(&self, mv: Move) -> Self {
        let board = &self.board;
        let (from, to) = (mv.from(), mv.to());
        let path = from.bit() | to.bit();
        let mover = board.men.code_at(from);
        let mut men = board.men;
        let mut them = board.them();
        let mut key = self.key ^ key::step(board.side, mover, from, to);
        let mut halfmove_clock = self.halfmove_clock.saturating_add(1);
        let mut passed = NOWHERE as u8;
        let mut castling = board.castling;
        if self.capturable {
            return self.advance_fully(mv);
        }
        if them & to.bit() != 0 {
            key ^= key::man(board.side.opponent(), men.code_at(to), to);
            men.clear(to.bit());
            them ^= to.bit();
            halfmove_clock = 0;
        }
        if mover == CODES[Role::Pawn.index()] {
            halfmove_clock = 0;
            let is_double_step = from.index() ^ to.index() == 16;
            // A neighbour round the edge of the board only costs the slower path.
            let neighbors = ((to.bit() << 1) | (to.bit() >> 1)) & men.pawns() & them;
            if mv.is_promotion() | (is_double_step & (neighbors != 0)) {
                return self.advance_fully(mv);
            }
            passed = select_unpredictable(is_double_step, Board::passer(to).index() as u8, passed);
        }
        if castling & path != 0 {
            if board.us & to.bit() != 0 {
                return self.advance_fully(mv);
            }
            castling = board.castling_after(mv);
            key ^= key::castling(board, !castling);
        }
        men.toggle(mover, path);
        Self {
            board: Board { men, us: them, castling, passed, side: board.side.opponent() },
            key,
            halfmove_clock,
            fullmove_number: self.fullmove_number.saturating_add(board.side as u32),
            capturable: false,
        }
    }

    #[inline(always)]
    fn carry(&self, mv: Move) -> Self {
        let board = &self.board;
        let from = mv.from();
        let to = mv.to();
        let (mover, victim) = (board.men.code_at(from), board.men.code_at(to));
        let taken = key::man(board.side.opponent(), victim, to);
        let running = self.halfmove_clock.saturating_add(1);
        Self {
            board: board.carry(mv),
            key: self.key ^ key::step(board.side, mover, from, to) ^ taken,
            halfmove_clock: select_unpredictable(board.resets_clock(mv), 0, running),
            fullmove_number: self.fullmove_number.saturating_add(board.side as u32),
            capturable: false,
        }
    }

    /// The rarer moves: castling, promotion, and those before or after which en passant may be on.
    #[inline(never)]
    fn advance_fully(&self, mv: Move) -> Self {
        let board = &self.board;
        let mut next = self.carry(mv);
        if board.is_special(mv) {
            let carried = next.board;
            board.finish_special(mv, &mut next.board);
            let mut changed = 0;
            for plane in 0..3 {
                changed |= carried.men.0[plane] ^ next.board.men.0[plane];
            }
            next.key ^= key::men(&carried, changed) ^ key::men(&next.board, changed);
            next.key ^= key::castling(board, !next.board.castling);
            if self.castling_wing(mv).is_some() {
                // The rook was keyed out as if it were the opponent's.
                let rook = |side| key::man(side, board.men.code_at(mv.to()), mv.to());
                next.key ^= rook(Side::White) ^ rook(Side::Black);
            }
        }
        next.capturable = next.board.en_passant_sources() != 0;
        next.key ^= key::en_passant(self.en_passant()) ^ key::en_passant(next.en_passant());
        next
    }
}
