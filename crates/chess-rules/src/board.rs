//! The men and the rights: all that decides the legal moves, and what a move does to it.
//!
//! A square's role is a three-bit code spread over three bitboards. A move copies one bit in each
//! from square to square, and so needs to know neither what moves nor what is taken.

use crate::tables::{NOWHERE, RANK_1, SQUARES, slide_diagonal, slide_straight};
use crate::{Move, Piece, Role, Side, Square, Wing};

/// Each role's code. Without bit 2, bit 0 means a diagonal slider and bit 1 a straight one.
pub(crate) const CODES: [usize; 6] = [0b101, 0b100, 0b001, 0b010, 0b011, 0b110];

const ROLES: [Option<Role>; 8] = {
    let mut roles = [None; 8];
    let mut at = 0;
    while at < 6 {
        roles[CODES[at]] = Some(Role::ALL[at]);
        at += 1;
    }
    roles
};

/// The squares on which `plane` agrees with that bit of `code`.
#[inline(always)]
const fn matching(plane: u64, code: usize, bit: u32) -> u64 {
    let bit_is_clear = (!code as u64 >> bit) & 1;
    plane ^ bit_is_clear.wrapping_neg()
}

/// Which role stands on each square, without regard to side.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Men(pub(crate) [u64; 3]);

impl Men {
    #[inline(always)]
    pub(crate) const fn occupied(&self) -> u64 {
        self.0[0] | self.0[1] | self.0[2]
    }

    /// Bishops and queens.
    #[inline(always)]
    pub(crate) const fn diagonal(&self) -> u64 {
        self.0[0] & !self.0[2]
    }

    /// Rooks and queens.
    #[inline(always)]
    pub(crate) const fn straight(&self) -> u64 {
        self.0[1] & !self.0[2]
    }

    #[inline(always)]
    pub(crate) const fn pawns(&self) -> u64 {
        self.0[0] & self.0[2]
    }

    #[inline(always)]
    pub(crate) const fn knights(&self) -> u64 {
        self.0[2] & !(self.0[0] | self.0[1])
    }

    #[inline(always)]
    pub(crate) const fn kings(&self) -> u64 {
        self.0[1] & self.0[2]
    }

    #[inline(always)]
    pub(crate) const fn of(&self, role: Role) -> u64 {
        self.with_code(CODES[role.index()])
    }

    #[inline(always)]
    pub(crate) const fn with_code(&self, code: usize) -> u64 {
        let [low, middle, high] = self.0;
        matching(low, code, 0) & matching(middle, code, 1) & matching(high, code, 2)
    }

    #[inline(always)]
    pub(crate) const fn code_at(&self, square: Square) -> usize {
        // Rotating the three bits together takes one variable shift instead of three.
        let [low, middle, high] = self.0;
        let bit = square.bit();
        let spread = (low & bit) | (middle & bit).rotate_left(1) | (high & bit).rotate_left(2);
        spread.rotate_right(square.index() as u32) as usize & 7
    }

    #[inline]
    pub(crate) const fn role_at(&self, square: Square) -> Option<Role> {
        ROLES[self.code_at(square)]
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self, squares: u64) {
        self.0 = [self.0[0] & !squares, self.0[1] & !squares, self.0[2] & !squares];
    }

    /// Puts a man with this code on each of `squares` that is empty, and lifts it off the others.
    #[inline(always)]
    pub(crate) fn toggle(&mut self, code: usize, squares: u64) {
        /// For each plane and code, all squares or none.
        static IN_PLANE: [[u64; 8]; 3] = [
            [0, !0, 0, !0, 0, !0, 0, !0],
            [0, 0, !0, !0, 0, 0, !0, !0],
            [0, 0, 0, 0, !0, !0, !0, !0],
        ];
        for (plane, in_plane) in self.0.iter_mut().zip(&IN_PLANE) {
            *plane ^= squares & in_plane[code];
        }
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, square: Square, role: Role) {
        self.clear(square.bit());
        for (bit, plane) in self.0.iter_mut().enumerate() {
            *plane |= (((CODES[role.index()] >> bit) & 1) as u64) << square.index();
        }
    }
}

/// A position without its key and its move counters.
#[derive(Clone, Copy)]
pub(crate) struct Board {
    pub(crate) men: Men,
    /// The men of the side to move.
    pub(crate) us: u64,
    /// The rooks that may castle, and their kings, so that one test finds a move that changes the
    /// rights. A king may stay in after its rooks have left.
    pub(crate) castling: u64,
    /// The square that a pawn has just passed over, whether or not it can be taken, or [`NOWHERE`].
    pub(crate) passed: u8,
    pub(crate) side: Side,
}

#[inline(always)]
pub(crate) const fn back_rank(side: Side) -> u64 {
    RANK_1 << (56 * side as usize)
}

impl Board {
    #[inline(always)]
    pub(crate) const fn them(&self) -> u64 {
        self.men.occupied() ^ self.us
    }

    #[inline]
    pub(crate) const fn men_of(&self, side: Side) -> u64 {
        if side as u8 == self.side as u8 { self.us } else { self.them() }
    }

    #[inline(always)]
    pub(crate) const fn king(&self) -> Square {
        Square::lowest(self.men.kings() & self.us)
    }

    #[inline]
    pub(crate) const fn piece_at(&self, square: Square) -> Option<Piece> {
        let Some(role) = self.men.role_at(square) else { return None };
        let side = if self.us & square.bit() != 0 { self.side } else { self.side.opponent() };
        Some(Piece { side, role })
    }

    /// The men of `side` that attack `square` when only `occupied` blocks the way.
    #[inline(always)]
    pub(crate) const fn attackers(&self, square: Square, side: Side, occupied: u64) -> u64 {
        let men = &self.men;
        let around = &SQUARES[square.index()];
        let pawns = around.pawn[side.opponent() as usize] & men.pawns();
        let knights = around.knight & men.knights();
        let kings = around.king & men.kings();
        let diagonal = slide_diagonal(square, occupied) & men.diagonal();
        let straight = slide_straight(square, occupied) & men.straight();
        (pawns | knights | kings | diagonal | straight) & self.men_of(side)
    }

    #[inline]
    pub(crate) const fn checkers(&self) -> u64 {
        self.attackers(self.king(), self.side.opponent(), self.men.occupied())
    }

    /// The pawn that would be taken en passant on `to`.
    #[inline(always)]
    pub(crate) const fn passer(to: Square) -> Square {
        Square::wrapping(to.index() ^ 8)
    }

    /// Whether a move between these squares takes en passant.
    #[inline(always)]
    pub(crate) const fn takes_passer(&self, from: Square, to: Square) -> bool {
        let is_pawn = self.men.pawns() & from.bit() != 0;
        is_pawn & (to.index() == self.passed as usize)
    }

    /// Our pawns that attack the passed square.
    #[inline(always)]
    pub(crate) fn en_passant_candidates(&self) -> u64 {
        let around = &SQUARES[usize::from(self.passed).min(NOWHERE)];
        around.pawn[self.side.opponent() as usize] & self.men.pawns() & self.us
    }

    /// Our pawns that may take en passant. Two men leave their squares, so no pin mask can tell.
    #[inline(always)]
    pub(crate) fn en_passant_sources(&self) -> u64 {
        let mut legal = 0;
        let to = Square::wrapping(self.passed.into());
        for from in crate::Bitboard(self.en_passant_candidates()) {
            let victim = Self::passer(to).bit();
            let occupied = self.men.occupied() ^ from.bit() ^ to.bit() ^ victim;
            let checkers = self.attackers(self.king(), self.side.opponent(), occupied) & !victim;
            if checkers == 0 {
                legal |= from.bit();
            }
        }
        legal
    }

    /// Whether a move is a capture or a pawn's.
    #[inline(always)]
    pub(crate) const fn resets_clock(&self, mv: Move) -> bool {
        let pawn = self.men.pawns() & mv.from().bit();
        let victim = self.them() & mv.to().bit();
        (pawn | victim) != 0
    }

    /// Whether a move does more than carry a man from square to square.
    #[inline(always)]
    pub(crate) fn is_special(&self, mv: Move) -> bool {
        let touches_rights = self.castling & (mv.from().bit() | mv.to().bit()) != 0;
        touches_rights | mv.is_promotion() | self.takes_passer(mv.from(), mv.to())
    }

    /// The pawn's new square if the move is a double step, and otherwise nothing.
    #[inline(always)]
    pub(crate) const fn double_steps(&self, mv: Move) -> u64 {
        let pawn = self.men.pawns() & mv.from().bit();
        ((pawn << 16) | (pawn >> 16)) & mv.to().bit()
    }

    /// The board after a move that is not [special](Self::is_special).
    #[inline(always)]
    pub(crate) fn carry(&self, mv: Move) -> Self {
        let from = mv.from().index();
        let to = mv.to().index();
        let origin = mv.from().bit();
        let untouched = !(origin | mv.to().bit());
        let distance = to.wrapping_sub(from) as u32;
        let [low, middle, high] = self.men.0;
        let is_double_step = self.double_steps(mv) != 0;
        Self {
            men: Men([
                (low & untouched) | (low & origin).rotate_left(distance),
                (middle & untouched) | (middle & origin).rotate_left(distance),
                (high & untouched) | (high & origin).rotate_left(distance),
            ]),
            us: self.them() & untouched,
            castling: self.castling,
            passed: core::hint::select_unpredictable(is_double_step, to ^ 8, NOWHERE) as u8,
            side: self.side.opponent(),
        }
    }

    #[inline(always)]
    pub(crate) fn play(&self, mv: Move) -> Self {
        let mut next = self.carry(mv);
        if self.is_special(mv) {
            self.finish_special(mv, &mut next);
        }
        next
    }

    /// Adds to a [carried](Self::carry) board what a special move does besides.
    #[inline(always)]
    pub(crate) fn finish_special(&self, mv: Move, next: &mut Self) {
        let from = mv.from();
        let to = mv.to();
        if let Some(role) = mv.promotion() {
            next.men.put(to, role);
        } else if self.takes_passer(from, to) {
            next.men.clear(Self::passer(to).bit());
            next.us &= !Self::passer(to).bit();
        } else if self.us & to.bit() != 0 {
            let (king, rook) = Wing::of(from, to).targets(self.side);
            next.men.clear(to.bit());
            next.men.put(king, Role::King);
            next.men.put(rook, Role::Rook);
        }
        next.castling = self.castling_after(mv);
    }

    /// A right is lost once its king or its rook has moved (FIDE Laws 3.8.2.1).
    #[inline(always)]
    pub(crate) const fn castling_after(&self, mv: Move) -> u64 {
        let by_king =
            if self.men.kings() & mv.from().bit() != 0 { back_rank(self.side) } else { 0 };
        self.castling & !(mv.from().bit() | mv.to().bit() | by_king)
    }

    /// The board with no pawn to take en passant.
    #[inline(always)]
    pub(crate) const fn without_en_passant(self) -> Self {
        Self { passed: NOWHERE as u8, ..self }
    }

    /// The board with the turn handed over and nothing moved.
    #[inline]
    pub(crate) const fn pass(&self) -> Self {
        Self { us: self.them(), passed: NOWHERE as u8, side: self.side.opponent(), ..*self }
    }
}
