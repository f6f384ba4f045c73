//! The queries whose answers depend on the variant.

use core::fmt::Display;

use rules_core::GameState;

use super::{Move, MoveList, Position, Variant};
use crate::queries::sealed::{Base, Sealed};
use crate::{Bitboard, ChessPosition, IllegalMove, Language, Side, Square, attacks};

impl Position {
    fn legal_moves_where(&self, keep: impl FnMut(Move) -> bool) -> MoveList {
        let mut moves = self.legal_moves();
        moves.retain(keep);
        moves
    }

    /// Whether there is no move though the variant's own ending has not come.
    fn is_stuck(&self) -> bool {
        !self.has_moves() && !self.board().is_decided()
    }
}

impl Sealed for Position {
    #[inline]
    fn base(&self) -> Base<'_> {
        Base(&self.base)
    }

    #[inline]
    fn bits(mv: Move) -> u16 {
        mv.to_bits()
    }
}

impl ChessPosition for Position {
    #[inline]
    fn checkers(&self) -> Bitboard {
        Bitboard(self.board().checkers())
    }

    fn pinned(&self, side: Side) -> Bitboard {
        let can_be_checked = match (self.rules(), self.king(side), self.king(side.opponent())) {
            (_, None, _) | (Variant::Antichess, ..) | (Variant::Atomic, _, None) => false,
            (Variant::Atomic, Some(king), Some(rival)) => !attacks::king(king).contains(rival),
            _ => true,
        };
        if can_be_checked { self.base.pinned(side) } else { Bitboard::EMPTY }
    }

    fn is_checkmate(&self) -> bool {
        self.is_check() && self.is_stuck()
    }

    fn is_stalemate(&self) -> bool {
        self.is_stuck() && !self.is_check()
    }

    fn is_insufficient_material(&self) -> bool {
        !Side::ALL.into_iter().any(|side| self.has_winning_material(side))
    }

    fn moves_from(&self, square: Square) -> MoveList {
        self.legal_moves_where(|mv| mv.from() == Some(square))
    }

    fn captures(&self) -> MoveList {
        self.legal_moves_where(|mv| self.captured(mv).is_some())
    }

    fn quiet_moves(&self) -> MoveList {
        self.legal_moves_where(|mv| self.captured(mv).is_none())
    }

    #[inline]
    fn standard_move(mv: Move) -> Option<crate::Move> {
        mv.to_standard()
    }

    fn play_null(&self) -> Result<Self, IllegalMove> {
        Self::play_null(self)
    }

    fn san(&self, mv: Move) -> impl Display + use<> {
        self.san_in(mv, Language::English)
    }

    fn uci(&self, mv: Move) -> impl Display + use<> {
        Move(self.base.uci_move(mv.0))
    }
}
