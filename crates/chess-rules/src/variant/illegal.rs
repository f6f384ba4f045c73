//! Judging one move of a variant, and naming the rule that it breaks.

use rules_core::GameState;

use super::board::VariantBoard;
use super::{Move, Position, Variant};
use crate::board::{Board, back_rank};
use crate::generate::variants::antichess_capturers;
use crate::tables::{BACK_RANKS, between, has_several};
use crate::{Bitboard, IllegalMove, Piece, Role, Square, Wing};

impl Board {
    /// Castling on `wing` in atomic, or the rule that forbids it.
    ///
    /// The king may cross a square that only the rook shields, since it may end safely beside the
    /// other king.
    pub(crate) fn atomic_castling_move(&self, wing: Wing) -> Result<crate::Move, IllegalMove> {
        let rook = self.castling_rook_with_room(wing)?;
        let king = self.king();
        let (king_to, rook_to) = wing.targets(self.side);
        let on_the_way = self.men.occupied() ^ king.bit();
        let checkers = self.atomic_attackers(king, on_the_way);
        if checkers != 0 {
            let (attacker, by) = self.culprit(checkers);
            return Err(IllegalMove::CastlingOutOfCheck { attacker, by });
        }
        let at_the_end = (on_the_way ^ rook.bit()) | rook_to.bit();
        for square in Bitboard(between(king, king_to) | king_to.bit()) {
            let occupied = if square == king_to { at_the_end } else { on_the_way };
            let attackers = self.atomic_attackers(square, occupied);
            if attackers != 0 {
                let (attacker, by) = self.culprit(attackers);
                return Err(IllegalMove::CastlingThroughCheck { square, attacker, by });
            }
        }
        Ok(crate::Move::new(king, rook))
    }
}

impl VariantBoard {
    /// Castling on `wing`, or the rule that forbids it.
    pub(super) fn castling_move(&self, wing: Wing) -> Result<crate::Move, IllegalMove> {
        if self.is_decided() {
            return Err(IllegalMove::GameOver);
        }
        match self.extras.variant {
            Variant::Atomic => self.board.atomic_castling_move(wing),
            variant if variant.has_castling() => self.board.castling_move(wing),
            variant => Err(IllegalMove::NoCastling { variant }),
        }
    }

    pub(super) fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        if self.is_decided() {
            return Err(IllegalMove::GameOver);
        }
        if let Some(role) = mv.dropped() {
            return self.check_drop(role, mv.to());
        }
        let board = &self.board;
        let variant = self.extras.variant;
        let from = mv.0.from();
        let to = mv.to();
        let piece = board.piece_at(from).ok_or(IllegalMove::NoPiece { from })?;
        if piece.side != board.side {
            return Err(IllegalMove::WrongSide { piece, from });
        }
        let promotes = piece.role == Role::Pawn && to.bit() & BACK_RANKS != 0;
        if mv.promotion().is_some() && !promotes {
            return Err(IllegalMove::CannotPromote);
        }
        // The king's own square is among the castling rights.
        if piece.role == Role::King && from != to {
            if board.castling & board.us & to.bit() != 0 {
                return self.castling_move(Wing::of(from, to)).map(drop);
            }
            if let Some(wing) = board.wing_by_destination(from, to) {
                return Err(IllegalMove::CastlingTarget { rook: self.castling_move(wing)?.to() });
            }
        }
        self.check_route(piece, from, to)?;
        match variant {
            Variant::Antichess => self.check_duty_to_capture(from, to)?,
            Variant::Atomic => self.check_atomic(piece.role, from, to)?,
            _ => self.check_kings(piece.role, mv.0)?,
        }
        // This comes last, so that a board asks for a piece only when the move is otherwise legal.
        if promotes && !mv.promotion().is_some_and(|role| variant.promotions().contains(&role)) {
            return Err(self.must_promote(to));
        }
        Ok(())
    }

    pub(super) fn must_promote(&self, to: Square) -> IllegalMove {
        match self.extras.variant {
            Variant::Antichess => IllegalMove::MustPromoteInAntichess { to },
            _ => IllegalMove::MustPromote { to },
        }
    }

    fn check_route(&self, piece: Piece, from: Square, to: Square) -> Result<(), IllegalMove> {
        let role = piece.role;
        // Only the horde has pawns on its first rank.
        let is_on_first_rank = role == Role::Pawn && from.bit() & back_rank(piece.side) != 0;
        if !is_on_first_rank || from.offset(0, 2) != Some(to) {
            return self.board.check_route(piece, from, to);
        }
        match Bitboard((between(from, to) | to.bit()) & self.board.men.occupied()).first() {
            Some(blocker) => Err(IllegalMove::Blocked { role, from, to, blocker }),
            None => Ok(()),
        }
    }

    fn check_kings(&self, role: Role, mv: crate::Move) -> Result<(), IllegalMove> {
        if self.ignores_check() {
            return Ok(());
        }
        let board = &self.board;
        let checkers = board.checkers_after(mv.from(), mv.to());
        if checkers != 0 {
            return Err(board.exposure(role, mv.from(), mv.to(), checkers));
        }
        if self.extras.variant == Variant::RacingKings {
            let next = board.play(mv);
            if next.checkers() != 0 {
                let (attacker, by) = next.culprit(next.checkers());
                return Err(IllegalMove::GivesCheck { attacker, by });
            }
        }
        Ok(())
    }

    fn check_duty_to_capture(&self, from: Square, to: Square) -> Result<(), IllegalMove> {
        if self.board.is_capture(from, to) {
            return Ok(());
        }
        let capturers = antichess_capturers(&self.board);
        if capturers == 0 {
            return Ok(());
        }
        let (role, from) = self.board.culprit(capturers);
        Err(IllegalMove::MustCapture { role, from })
    }

    fn check_atomic(&self, role: Role, from: Square, to: Square) -> Result<(), IllegalMove> {
        let board = &self.board;
        let king = board.king();
        let occupied = board.men.occupied();
        let is_capture = board.is_capture(from, to);
        let checkers = if is_capture {
            let blast = board.blast(from, to);
            if blast & king.bit() != 0 {
                return Err(IllegalMove::ExplodesOwnKing { to, king });
            }
            board.atomic_attackers(king, occupied & !blast)
        } else {
            let king = if role == Role::King { to } else { king };
            board.atomic_attackers(king, occupied ^ from.bit() ^ to.bit())
        };
        if checkers == 0 {
            return Ok(());
        }
        if is_capture && checkers & self.checkers() == 0 {
            let (attacker, by) = board.culprit(checkers);
            return Err(IllegalMove::ExplosionExposesKing { to, attacker, by });
        }
        Err(board.exposure(role, from, to, checkers))
    }

    fn check_drop(&self, role: Role, to: Square) -> Result<(), IllegalMove> {
        let board = &self.board;
        let variant = self.extras.variant;
        if variant != Variant::Crazyhouse {
            return Err(IllegalMove::NoDrops { variant });
        }
        if self.extras.pockets[board.side as usize].count(role) == 0 {
            return Err(IllegalMove::NotInPocket { piece: Piece::new(board.side, role) });
        }
        if board.men.occupied() & to.bit() != 0 {
            return Err(IllegalMove::DropOnPiece { to });
        }
        if role == Role::Pawn && to.bit() & BACK_RANKS != 0 {
            return Err(IllegalMove::PawnDropOnBackRank { to });
        }
        let checkers = board.checkers();
        let blocks = between(board.king(), Square::lowest(checkers)) & to.bit() != 0;
        if blocks && !has_several(checkers) {
            return Ok(());
        }
        board.check_null()
    }
}

impl Position {
    /// The legal move that a player means by dragging a piece from square to square. To castle, the
    /// king may be dropped on its rook or, from two or more files away, on its destination.
    ///
    /// ```
    /// use chess_rules::variant::prelude::*;
    ///
    /// let position: Position = "4k3/8/8/8/8/8/4n3/4K3 w - - 0 1 atomic".parse()?;
    /// let refusal = position.find_move(Square::E1, Square::E2, None).unwrap_err();
    /// assert_eq!(refusal.to_string(), "a capture on e2 would explode the mover's own king on e1");
    /// # Ok::<(), chess_rules::ParsePositionError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The rule that the move breaks. [`IllegalMove::MustPromote`] and
    /// [`IllegalMove::MustPromoteInAntichess`] are the cues to ask for a piece.
    pub fn find_move(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<Move, IllegalMove> {
        let plain = Move::new(from, to);
        // With a role, a move that stays on its square would be a drop.
        let promotion = promotion.filter(|_| from != to);
        let mv = promotion.map_or(plain, |role| plain.with_promotion(role));
        match self.check(mv) {
            Err(IllegalMove::CastlingTarget { rook }) => Ok(Move::new(from, rook)),
            ruling => ruling.map(|()| mv),
        }
    }
}
