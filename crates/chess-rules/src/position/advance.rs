//! Playing a move, with the key and the counters kept up to date.

use super::key;
use crate::{Move, Position, Side};

impl Position {
    #[inline(always)]
    pub(crate) fn advance(&self, mv: Move) -> Self {
        let board = &self.board;
        let landed = self.board.double_steps(mv);
        // A neighbour round the edge of the board only costs the slower path.
        let neighbors = ((landed << 1) | (landed >> 1)) & board.men.pawns() & board.them();
        let rights = board.castling & (mv.from().bit() | mv.to().bit());
        let castles = rights & board.us & mv.to().bit();
        let is_rare = ((neighbors | castles) != 0) | mv.is_promotion() | self.capturable;
        if is_rare {
            return self.advance_fully(mv);
        }
        let mut next = self.carry(mv);
        if rights != 0 {
            next.board.castling = board.castling_after(mv);
            next.key ^= key::castling(board, !next.board.castling);
        }
        next
    }

    #[inline(always)]
    fn carry(&self, mv: Move) -> Self {
        let board = &self.board;
        let from = mv.from();
        let to = mv.to();
        let (mover, victim) = (board.men.code_at(from), board.men.code_at(to));
        let moved = key::man(board.side, mover, from) ^ key::man(board.side, mover, to);
        let taken = key::man(board.side.opponent(), victim, to);
        let running = self.halfmove_clock.saturating_add(1);
        Self {
            board: board.carry(mv),
            key: self.key ^ key::TURN ^ moved ^ taken,
            halfmove_clock: core::hint::select_unpredictable(board.resets_clock(mv), 0, running),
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
