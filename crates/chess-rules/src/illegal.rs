//! The rules that a move can break, and judging one move without generating the others.

use crate::board::{Board, back_rank};
use crate::tables::{BACK_RANKS, between, is_on_sixth_rank, second_rank};
#[cfg(feature = "variants")]
use crate::variant::Variant;
use crate::{Bitboard, Move, Piece, Role, Side, Square, Wing, attacks};

/// The rule that a move breaks, with the squares that a board might highlight.
///
/// ```
/// use chess_rules::IllegalMove;
/// use chess_rules::prelude::*;
///
/// let position: Position = "4k3/4r3/8/8/8/8/4N3/4K3 w - - 0 1".parse()?;
/// let refused = position.check("e2c3".parse()?).unwrap_err();
/// assert!(matches!(refused, IllegalMove::Pinned { by: Square::E7, .. }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message shows what its fields are")]
pub enum IllegalMove {
    /// The side to move is mated or stalemated, or a variant's own ending has come.
    #[error("the game is over")]
    GameOver,
    /// The move starts on an empty square.
    #[error("there is no piece on {from}")]
    #[non_exhaustive]
    NoPiece { from: Square },
    /// The piece is the opponent's.
    #[error("it is {}'s turn, but {from} holds a {piece}", piece.side.opponent())]
    #[non_exhaustive]
    WrongSide { piece: Piece, from: Square },
    /// A piece cannot take one of its own side.
    #[error("the {role} cannot move to {to}: its own {occupant} stands there")]
    #[non_exhaustive]
    OwnPiece { role: Role, to: Square, occupant: Role },
    /// The piece does not move that way.
    #[error("a {role} cannot move from {from} to {to}")]
    #[non_exhaustive]
    Unreachable { role: Role, from: Square, to: Square },
    /// A piece stands in the way.
    #[error("the {role} on {from} cannot reach {to}: {blocker} is occupied")]
    #[non_exhaustive]
    Blocked { role: Role, from: Square, to: Square, blocker: Square },
    /// A pawn moves diagonally only to capture.
    #[error("the pawn on {from} has nothing to capture on {to}")]
    #[non_exhaustive]
    NothingToCapture { from: Square, to: Square },
    /// A pawn can be taken en passant only at once (FIDE Laws 3.7).
    #[error("the pawn on {victim} can be taken en passant only right after its double step")]
    #[non_exhaustive]
    EnPassantLapsed { victim: Square },
    /// A pawn on the last rank must become another piece (FIDE Laws 3.7).
    #[error("a pawn that reaches {to} must promote to a queen, rook, bishop or knight")]
    #[non_exhaustive]
    MustPromote { to: Square },
    /// The move names a promotion but is none.
    #[error("only a pawn that reaches the last rank can promote")]
    CannotPromote,
    /// The move would uncover an attack on the mover's king (FIDE Laws 3.9.2).
    #[error("the {role} on {from} is pinned by the {attacker} on {by}")]
    #[non_exhaustive]
    Pinned { role: Role, from: Square, attacker: Role, by: Square },
    /// The king would stand attacked (FIDE Laws 3.9.2).
    #[error("the king would be in check on {to} from the {attacker} on {by}")]
    #[non_exhaustive]
    IntoCheck { to: Square, attacker: Role, by: Square },
    /// The move does not answer a check (FIDE Laws 3.9.2).
    #[error("the king is in check from the {attacker} on {by}")]
    #[non_exhaustive]
    InCheck { attacker: Role, by: Square },
    /// The king or that rook has moved (FIDE Laws 3.8.2.1).
    #[error("{side} has no right to castle {wing}")]
    #[non_exhaustive]
    NoCastlingRight { side: Side, wing: Wing },
    /// A square that the king or rook needs is not empty (FIDE Laws 3.8.2.2).
    #[error("castling is blocked: {blocker} is occupied")]
    #[non_exhaustive]
    CastlingBlocked { blocker: Square },
    /// A king in check may not castle (FIDE Laws 3.8.2.2).
    #[error("the king cannot castle out of check from the {attacker} on {by}")]
    #[non_exhaustive]
    CastlingOutOfCheck { attacker: Role, by: Square },
    /// The king may not cross or land on an attacked square (FIDE Laws 3.8.2.2).
    #[error("the king cannot castle through check: the {attacker} on {by} attacks {square}")]
    #[non_exhaustive]
    CastlingThroughCheck { square: Square, attacker: Role, by: Square },
    /// Castling was given by the king's destination, not as a [`Move`](crate::Move) holds it.
    #[error("as a `Move`, castling goes from the king to its rook on {rook}")]
    #[non_exhaustive]
    CastlingTarget { rook: Square },
    /// Antichess: a side that can capture must.
    #[cfg(feature = "variants")]
    #[error("a capture is compulsory, and the {role} on {from} can capture")]
    #[non_exhaustive]
    MustCapture { role: Role, from: Square },
    /// Antichess: a pawn on the last rank must become another piece, which may be a king.
    #[cfg(feature = "variants")]
    #[error("a pawn that reaches {to} must promote to a queen, rook, bishop, knight or king")]
    #[non_exhaustive]
    MustPromoteInAntichess { to: Square },
    /// Antichess and Racing Kings have no castling.
    #[cfg(feature = "variants")]
    #[error("there is no castling in {variant}")]
    #[non_exhaustive]
    NoCastling { variant: Variant },
    /// Atomic: a king cannot capture, and no piece can capture next to its own king.
    #[cfg(feature = "variants")]
    #[error("a capture on {to} would explode the mover's own king on {king}")]
    #[non_exhaustive]
    ExplodesOwnKing { to: Square, king: Square },
    /// Atomic: the explosion would open a line to the mover's king.
    #[cfg(feature = "variants")]
    #[error("the explosion on {to} would leave the king in check from the {attacker} on {by}")]
    #[non_exhaustive]
    ExplosionExposesKing { to: Square, attacker: Role, by: Square },
    /// Only crazyhouse has drops.
    #[cfg(feature = "variants")]
    #[error("pieces can be dropped only in crazyhouse, and this is {variant}")]
    #[non_exhaustive]
    NoDrops { variant: Variant },
    /// Crazyhouse: the pocket has no such piece.
    #[cfg(feature = "variants")]
    #[error("there is no {piece} in the pocket")]
    #[non_exhaustive]
    NotInPocket { piece: Piece },
    /// Crazyhouse: a piece can be dropped only on an empty square.
    #[cfg(feature = "variants")]
    #[error("a piece cannot be dropped on {to}, which is occupied")]
    #[non_exhaustive]
    DropOnPiece { to: Square },
    /// Crazyhouse: a pawn can be dropped only on the second to seventh ranks.
    #[cfg(feature = "variants")]
    #[error("a pawn cannot be dropped on {to}, or anywhere on the first or last rank")]
    #[non_exhaustive]
    PawnDropOnBackRank { to: Square },
    /// Racing Kings: no move may give check.
    #[cfg(feature = "variants")]
    #[error("the {attacker} on {by} would give check, which racing kings does not allow")]
    #[non_exhaustive]
    GivesCheck { attacker: Role, by: Square },
}

impl Board {
    /// The lowest of `men`, and its role.
    pub(crate) fn culprit(&self, men: u64) -> (Role, Square) {
        let square = Square::lowest(men);
        (self.men.role_at(square).unwrap_or(Role::King), square)
    }

    /// The men that would attack our king after a move that is otherwise legal, and not castling.
    #[inline(always)]
    pub(crate) fn checkers_after(&self, from: Square, to: Square) -> u64 {
        let victim_square = if self.takes_passer(from, to) { Self::passer(to) } else { to };
        let victim = victim_square.bit();
        let vacated = from.bit() | victim;
        let occupied = (self.men.occupied() & !vacated) | to.bit();
        let king = if from == self.king() { to } else { self.king() };
        self.attackers(king, self.side.opponent(), occupied) & !victim
    }

    /// The rook with which the side to move has the right to castle on `wing`.
    pub(crate) fn castling_rook(&self, wing: Wing) -> Option<Square> {
        let king = self.king();
        let rooks = Bitboard(self.castling & back_rank(self.side) & !king.bit());
        rooks.into_iter().find(|&rook| Wing::of(king, rook) == wing)
    }

    /// The wing, if this is a king's move of two or more files to where castling puts it.
    pub(crate) fn wing_by_destination(&self, from: Square, to: Square) -> Option<Wing> {
        let wing = Wing::of(from, to);
        let leaps = from.rank() == to.rank() && from.index().abs_diff(to.index()) > 1;
        let (king_to, _) = wing.targets(self.side);
        if from == self.king() && leaps && to == king_to { Some(wing) } else { None }
    }

    pub(crate) fn check_null(&self) -> Result<(), IllegalMove> {
        let checkers = self.checkers();
        if checkers == 0 {
            return Ok(());
        }
        let (attacker, by) = self.culprit(checkers);
        Err(IllegalMove::InCheck { attacker, by })
    }

    /// The rook with which to castle on `wing`, if there is a right and no man is in the way.
    #[inline(always)]
    pub(crate) fn castling_rook_with_room(&self, wing: Wing) -> Result<Square, IllegalMove> {
        let side = self.side;
        let king = self.king();
        let rook = self.castling_rook(wing).ok_or(IllegalMove::NoCastlingRight { side, wing })?;
        let (king_to, rook_to) = wing.targets(side);
        let king_path = between(king, king_to) | king_to.bit();
        let others = self.men.occupied() ^ king.bit() ^ rook.bit();
        let blockers = (king_path | between(rook, rook_to) | rook_to.bit()) & others;
        match Bitboard(blockers).first() {
            Some(blocker) => Err(IllegalMove::CastlingBlocked { blocker }),
            None => Ok(rook),
        }
    }

    /// Castling on `wing`, or the rule that forbids it.
    pub(crate) fn castling_move(&self, wing: Wing) -> Result<Move, IllegalMove> {
        let rook = self.castling_rook_with_room(wing)?;
        let side = self.side;
        let king = self.king();
        let (king_to, _) = wing.targets(side);
        let king_path = between(king, king_to) | king_to.bit();
        let others = self.men.occupied() ^ king.bit() ^ rook.bit();
        if let Err(IllegalMove::InCheck { attacker, by }) = self.check_null() {
            return Err(IllegalMove::CastlingOutOfCheck { attacker, by });
        }
        for square in Bitboard(king_path) {
            let attackers = self.attackers(square, side.opponent(), others);
            if attackers != 0 {
                let (attacker, by) = self.culprit(attackers);
                return Err(IllegalMove::CastlingThroughCheck { square, attacker, by });
            }
        }
        Ok(Move::new(king, rook))
    }

    pub(crate) fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        let from = mv.from();
        let to = mv.to();
        let piece = self.piece_at(from).ok_or(IllegalMove::NoPiece { from })?;
        let role = piece.role;
        if piece.side != self.side {
            return Err(IllegalMove::WrongSide { piece, from });
        }
        if from == to {
            return Err(IllegalMove::Unreachable { role, from, to });
        }
        let promotes = role == Role::Pawn && to.bit() & BACK_RANKS != 0;
        if mv.is_promotion() && !promotes {
            return Err(IllegalMove::CannotPromote);
        }
        if role == Role::King && self.castling & self.us & to.bit() != 0 {
            return self.castling_move(Wing::of(from, to)).map(drop);
        }
        if let Some(wing) = self.wing_by_destination(from, to) {
            return Err(IllegalMove::CastlingTarget { rook: self.castling_move(wing)?.to() });
        }
        self.check_route(piece, from, to)?;
        let checkers = self.checkers_after(from, to);
        if checkers != 0 {
            return Err(self.exposure(role, from, to, checkers));
        }
        // This comes last, so that a board asks for a piece only when the move is otherwise legal.
        if promotes && matches!(mv.promotion(), None | Some(Role::Pawn | Role::King)) {
            return Err(IllegalMove::MustPromote { to });
        }
        Ok(())
    }

    /// Whether the piece moves that way and finds room.
    #[inline(always)]
    pub(crate) fn check_route(
        &self,
        piece: Piece,
        from: Square,
        to: Square,
    ) -> Result<(), IllegalMove> {
        let role = piece.role;
        let occupied = self.men.occupied();
        let advances = role == Role::Pawn && self.pawn_advances(from) & to.bit() != 0;
        if !advances && !attacks::piece(piece, from, Bitboard::EMPTY).contains(to) {
            return Err(IllegalMove::Unreachable { role, from, to });
        }
        if self.us & to.bit() != 0 {
            return Err(IllegalMove::OwnPiece { role, to, occupant: self.culprit(to.bit()).0 });
        }
        let mut must_be_empty = between(from, to);
        if advances {
            must_be_empty |= to.bit();
        }
        if let Some(blocker) = Bitboard(must_be_empty & occupied).first() {
            return Err(IllegalMove::Blocked { role, from, to, blocker });
        }
        let takes = occupied & to.bit() != 0 || to.index() == usize::from(self.passed);
        if role != Role::Pawn || advances || takes {
            return Ok(());
        }
        let victim = Self::passer(to);
        let has_victim = self.men.pawns() & self.them() & victim.bit() != 0;
        if is_on_sixth_rank(to, self.side) && has_victim {
            return Err(IllegalMove::EnPassantLapsed { victim });
        }
        Err(IllegalMove::NothingToCapture { from, to })
    }

    /// Where our pawn on `from` could step on an empty board.
    pub(crate) fn pawn_advances(&self, from: Square) -> u64 {
        let forward = self.side.forward() as u32;
        let step = from.bit().rotate_left(forward);
        let is_unmoved = from.bit() & second_rank(self.side) != 0;
        if is_unmoved { step | step.rotate_left(forward) } else { step }
    }

    /// The rule broken by a move after which `checkers` would attack our king.
    #[cold]
    pub(crate) fn exposure(
        &self,
        role: Role,
        from: Square,
        to: Square,
        checkers: u64,
    ) -> IllegalMove {
        let standing = checkers & self.checkers();
        let (attacker, by) = self.culprit(if standing == 0 { checkers } else { standing });
        if role == Role::King {
            IllegalMove::IntoCheck { to, attacker, by }
        } else if standing != 0 {
            IllegalMove::InCheck { attacker, by }
        } else {
            IllegalMove::Pinned { role, from, attacker, by }
        }
    }
}
