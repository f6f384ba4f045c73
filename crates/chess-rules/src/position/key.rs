//! The Polyglot key, whole and in the parts that a move changes.

use super::polyglot::NUMBERS;
use crate::board::{Board, CODES};
use crate::tables::RANK_1;
use crate::{Bitboard, Piece, Position, Side, Square, Wing};

// Where each group starts in `NUMBERS`.
const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
pub(crate) const TURN: u64 = NUMBERS[780];

/// By side, role code and square. An empty square's code gives 0.
static MEN: [[[u64; 64]; 8]; 2] = {
    let mut table = [[[0; 64]; 8]; 2];
    let mut at = 0;
    while at < CASTLING {
        let role = at / 128;
        // Polyglot has Black first.
        let side = 1 - at / 64 % 2;
        table[side][CODES[role]][at % 64] = NUMBERS[at];
        at += 1;
    }
    table
};

#[inline(always)]
pub(super) const fn man(side: Side, code: usize, square: Square) -> u64 {
    MEN[side as usize][code][square.index()]
}

/// `key` once a man has moved and the turn has passed.
#[inline(always)]
pub(super) fn after_step(key: u64, side: Side, code: usize, from: Square, to: Square) -> u64 {
    (key ^ TURN) ^ (man(side, code, from) ^ man(side, code, to))
}

/// The part of the key that comes from the men on `squares`.
#[inline]
pub(crate) fn men(board: &Board, squares: u64) -> u64 {
    let black = board.men_of(Side::Black);
    Bitboard(squares & board.men.occupied()).into_iter().fold(0, |key, square| {
        let side = ((black >> square.index()) & 1) as usize;
        key ^ MEN[side][board.men.code_at(square)][square.index()]
    })
}

/// The part of the key that comes from the castling rights on `squares`.
#[inline]
pub(crate) fn castling(board: &Board, squares: u64) -> u64 {
    let kings = board.castling & board.men.kings();
    Bitboard(board.castling & squares & !kings).into_iter().fold(0, |key, rook| {
        let rank = RANK_1 << (rook.index() & 56);
        let king = Square::lowest(kings & rank);
        let side = rook.index() / 32;
        key ^ NUMBERS[CASTLING + 2 * side + Wing::of(king, rook) as usize]
    })
}

#[inline]
pub(crate) fn en_passant(square: Option<Square>) -> u64 {
    square.map_or(0, |square| NUMBERS[EN_PASSANT + square.index() % 8])
}

/// The whole key, where `capturable` is the square of a legal en passant capture.
pub(crate) fn from_scratch(board: &Board, capturable: Option<Square>) -> u64 {
    let turn = if board.side == Side::White { TURN } else { 0 };
    men(board, !0) ^ castling(board, !0) ^ en_passant(capturable) ^ turn
}

impl Position {
    /// The key under which a Polyglot book has this position.
    ///
    /// Unlike [`key`](rules_core::GameState::key), it counts the en passant file whenever a pawn stands
    /// ready to take, even one that is pinned. So two positions that are equal, and have the same FEN,
    /// can differ in it.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let mut position = Position::default();
    /// for text in "e4 e5 d4 exd4 e5 Qe7 Nf3 d5".split(' ') {
    ///     position = position.play(position.parse_move(text)?)?;
    /// }
    /// assert_eq!(position.polyglot_key(), 0xee1e_6f8e_b6ee_b743);
    /// assert_ne!(position.polyglot_key(), position.key());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn polyglot_key(&self) -> u64 {
        let is_forbidden = !self.capturable && self.board.en_passant_candidates() != 0;
        self.key ^ en_passant(Square::new(self.board.passed).filter(|_| is_forbidden))
    }
}

impl Piece {
    /// What this piece on `square` adds to a position's key, by exclusive or: for a pawn hash, say.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let pawn_key = |position: &Position| {
    ///     let pawns = position.pieces().filter(|(_, piece)| piece.role == Role::Pawn);
    ///     pawns.fold(0, |key, (square, piece)| key ^ piece.key(square))
    /// };
    /// let start = Position::default();
    /// assert_eq!(pawn_key(&start), pawn_key(&start.play(start.parse_move("Nf3")?)?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[doc(alias = "zobrist")]
    pub const fn key(self, square: Square) -> u64 {
        man(self.side, CODES[self.role.index()], square)
    }
}
