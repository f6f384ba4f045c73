//! Playing a move, with the key and the counters kept up to date.

use core::hint::select_unpredictable;

use super::key;
use crate::board::{Board, CODES, back_rank};
use crate::tables::NOWHERE;
use crate::{Move, Position, Role, Wing};

const PAWN: usize = CODES[Role::Pawn.index()];

/// The code of the piece that the top bits of a [`Move`] ask for.
const PROMOTED: [usize; 8] = [PAWN, PAWN, CODES[1], CODES[2], CODES[3], CODES[4], CODES[5], PAWN];

impl Position {
    /// Most moves are quiet ones by a piece, and each other kind adds its own work behind a branch.
    #[inline(always)]
    pub(crate) fn advance(&self, mv: Move) -> Self {
        let board = &self.board;
        let from = mv.from();
        let to = mv.to();
        let path = from.bit() | to.bit();
        let mover = board.men.code_at(from);
        let mut men = board.men;
        let mut them = board.them();
        let mut key = key::after_step(self.key, board.side, mover, from, to);
        let mut halfmove_clock = self.halfmove_clock.saturating_add(1);
        let mut passed = NOWHERE as u8;
        let mut castling = board.castling;
        if self.capturable {
            key ^= key::en_passant(self.en_passant());
            if board.takes_passer(from, to) {
                let victim = Board::passer(to);
                key ^= key::man(board.side.opponent(), PAWN, victim);
                men.clear(victim.bit());
                them ^= victim.bit();
            }
        }
        if them & to.bit() != 0 {
            key ^= key::man(board.side.opponent(), men.code_at(to), to);
            men.clear(to.bit());
            them ^= to.bit();
            halfmove_clock = 0;
        }
        // Asking the board settles this branch sooner than asking for the code would.
        if board.men.pawns() & from.bit() != 0 {
            halfmove_clock = 0;
            let is_double_step = from.index() ^ to.index() == 16;
            // A neighbour round the edge of the board only costs the slower path.
            let neighbors = ((to.bit() << 1) | (to.bit() >> 1)) & men.pawns() & them;
            if is_double_step & (neighbors != 0) {
                return self.step_beside_pawn(mv);
            }
            if mv.is_promotion() {
                let promoted = PROMOTED[usize::from(mv.to_bits() >> 12) % 8];
                key ^= key::man(board.side, PAWN, to) ^ key::man(board.side, promoted, to);
                men.toggle(PAWN ^ promoted, to.bit());
            }
            passed = select_unpredictable(is_double_step, Board::passer(to).index() as u8, passed);
        }
        if castling & path != 0 {
            if board.us & to.bit() != 0 {
                return self.castle(mv);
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

    /// A double step after which a capture en passant may be legal.
    #[inline(never)]
    fn step_beside_pawn(&self, mv: Move) -> Self {
        let board = self.board.carry(mv);
        let capturable = board.en_passant_sources() != 0;
        let passed = if capturable { Some(Board::passer(mv.to())) } else { None };
        let key = key::after_step(self.key, self.board.side, PAWN, mv.from(), mv.to());
        Self {
            board,
            key: key ^ key::en_passant(self.en_passant()) ^ key::en_passant(passed),
            halfmove_clock: 0,
            fullmove_number: self.fullmove_number.saturating_add(self.board.side as u32),
            capturable,
        }
    }

    #[inline(never)]
    fn castle(&self, mv: Move) -> Self {
        let board = &self.board;
        let side = board.side;
        let (king_to, rook_to) = Wing::of(mv.from(), mv.to()).targets(side);
        let mut men = board.men;
        let mut key = self.key ^ key::TURN ^ key::en_passant(self.en_passant());
        for (role, from, to) in [(Role::King, mv.from(), king_to), (Role::Rook, mv.to(), rook_to)] {
            let code = CODES[role.index()];
            // In Chess960 a man may stay where it is, or take the other's square.
            men.toggle(code, from.bit() ^ to.bit());
            key ^= key::man(side, code, from) ^ key::man(side, code, to);
        }
        let castling = board.castling & !back_rank(side);
        Self {
            board: Board { men, castling, ..board.pass() },
            key: key ^ key::castling(board, !castling),
            halfmove_clock: self.halfmove_clock.saturating_add(1),
            fullmove_number: self.fullmove_number.saturating_add(side as u32),
            capturable: false,
        }
    }
}
