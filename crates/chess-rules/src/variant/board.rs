//! All that decides the legal moves of a variant, and what a move does to it.

pub(crate) use super::pocket::POCKET_ROLES;
use super::{Move, Pocket, Variant};
use crate::board::{Board, back_rank};
use crate::tables::{RANK_1, SQUARES};
use crate::{Bitboard, Role, Side, Square};

/// What the variants add to a standard board. Each uses only its own fields.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Extras {
    /// By side.
    pub(crate) pockets: [Pocket; 2],
    /// The pieces that turn back into pawns when they are taken.
    pub(crate) promoted: u64,
    /// The checks that each side has given.
    pub(crate) checks: [u8; 2],
    pub(crate) variant: Variant,
    /// Whether the moves are those of standard chess, but a side has more men than its lists allow.
    pub(crate) is_crowded: bool,
}

impl Variant {
    pub(crate) const fn has_standard_moves(self) -> bool {
        matches!(self, Self::Standard | Self::KingOfTheHill | Self::ThreeCheck)
    }
}

pub(super) const fn is_crowded(board: &Board) -> bool {
    board.us.count_ones() > 16 || board.them().count_ones() > 16
}

/// A position without its key and its move counters.
///
/// A side of `board` may have no king or several, so its own notions of check and legality hold only
/// where the variant agrees with them.
#[derive(Clone, Copy)]
pub(crate) struct VariantBoard {
    pub(crate) board: Board,
    pub(crate) extras: Extras,
}

impl Board {
    /// The men that leave the board when a capture lands on `to` in atomic.
    #[inline(always)]
    pub(crate) fn blast(&self, from: Square, to: Square) -> u64 {
        let victim = if self.takes_passer(from, to) { Self::passer(to) } else { to };
        let pieces = self.men.occupied() & !self.men.pawns();
        from.bit() | victim.bit() | (SQUARES[to.index()].king & pieces)
    }

    /// The squares next to the king of the waiting side.
    #[inline(always)]
    pub(crate) fn beside_their_king(&self) -> u64 {
        SQUARES[(self.men.kings() & self.them()).trailing_zeros() as usize].king
    }

    /// The men that would check our king on `square` in atomic, if only `occupied` held men. No man
    /// may take a king whose explosion would reach its own.
    #[inline(always)]
    pub(crate) fn atomic_attackers(&self, square: Square, occupied: u64) -> u64 {
        let their_king = self.men.kings() & self.them() & occupied;
        if their_king == 0 || their_king & SQUARES[square.index()].king != 0 {
            return 0;
        }
        self.attackers(square, self.side.opponent(), occupied) & occupied
    }

    /// Whether a capture in atomic leaves our king on the board and out of check.
    #[inline(always)]
    pub(crate) fn survives_blast(&self, from: Square, to: Square) -> bool {
        let king = self.king();
        let left = self.men.occupied() & !self.blast(from, to);
        left & king.bit() != 0 && self.atomic_attackers(king, left) == 0
    }

    /// Whether a move that is not a drop takes a man.
    #[inline(always)]
    pub(crate) fn is_capture(&self, from: Square, to: Square) -> bool {
        self.them() & to.bit() != 0 || self.takes_passer(from, to)
    }
}

impl VariantBoard {
    /// The men that give check.
    #[inline]
    pub(crate) fn checkers(&self) -> u64 {
        let board = &self.board;
        if board.men.kings() & board.us == 0 {
            return 0;
        }
        match self.extras.variant {
            Variant::Antichess => 0,
            Variant::Atomic => board.atomic_attackers(board.king(), board.men.occupied()),
            _ => board.checkers(),
        }
    }

    /// Whether the side to move has no king that it must keep safe.
    #[inline(always)]
    pub(crate) fn ignores_check(&self) -> bool {
        match self.extras.variant {
            Variant::Antichess => true,
            Variant::Horde => self.board.side == Side::White,
            _ => false,
        }
    }

    /// Our pawns that may take en passant.
    #[inline]
    pub(crate) fn en_passant_sources(&self) -> u64 {
        let board = &self.board;
        let candidates = board.en_passant_candidates();
        if candidates == 0 || self.is_decided() {
            return 0;
        }
        if self.ignores_check() {
            return candidates;
        }
        if self.extras.variant != Variant::Atomic {
            return board.en_passant_sources();
        }
        let to = Square::wrapping(board.passed.into());
        let legal = Bitboard(candidates).into_iter().filter(|&from| board.survives_blast(from, to));
        legal.collect::<Bitboard>().0
    }

    /// The board with the turn handed over and nothing moved.
    #[inline]
    pub(crate) fn pass(&self) -> Self {
        Self { board: self.board.pass(), extras: self.extras }
    }

    #[inline(always)]
    pub(crate) fn play(&self, mv: Move) -> Self {
        let board = &self.board;
        let mut extras = self.extras;
        if extras.variant == Variant::Crazyhouse {
            if let Some(role) = mv.dropped() {
                return self.after_drop(role, mv.to());
            }
            self.fill_pocket(mv.0, &mut extras);
        }
        let from = mv.0.from();
        let to = mv.to();
        if extras.variant == Variant::Atomic && board.is_capture(from, to) {
            return Self { board: self.after_blast(from, to), extras };
        }
        let mut next = board.play(mv.0);
        match extras.variant {
            // A double step from the first rank cannot be answered en passant.
            Variant::Horde if from.bit() & RANK_1 != 0 => next = next.without_en_passant(),
            Variant::ThreeCheck if next.checkers() != 0 => extras.checks[board.side as usize] += 1,
            _ => {}
        }
        Self { board: next, extras }
    }

    #[inline(always)]
    fn after_drop(&self, role: Role, to: Square) -> Self {
        let mut next = self.pass();
        next.board.men.put(to, role);
        next.extras.pockets[self.board.side as usize].remove(role);
        next
    }

    /// Pockets what a move takes, and keeps the marks on the promoted pieces.
    #[inline(always)]
    fn fill_pocket(&self, mv: crate::Move, extras: &mut Extras) {
        let board = &self.board;
        let from = mv.from();
        let to = mv.to();
        if board.is_capture(from, to) {
            // A capture en passant finds no man on its square.
            let victim = board.men.role_at(to).unwrap_or(Role::Pawn);
            let was_pawn = extras.promoted & to.bit() != 0;
            extras.pockets[board.side as usize].add(if was_pawn { Role::Pawn } else { victim });
        }
        let is_promoted = mv.is_promotion() || extras.promoted & from.bit() != 0;
        extras.promoted &= !(from.bit() | to.bit());
        if is_promoted {
            extras.promoted |= to.bit();
        }
    }

    #[inline(always)]
    fn after_blast(&self, from: Square, to: Square) -> Board {
        let board = &self.board;
        let blast = board.blast(from, to);
        let mut next = board.pass();
        next.men.clear(blast);
        next.us &= !blast;
        next.castling &= !blast;
        if board.men.kings() & blast != 0 {
            next.castling &= !back_rank(next.side);
        }
        next
    }
}
