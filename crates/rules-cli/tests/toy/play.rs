//! Making and undoing a move.

use super::{Bug, CORNERS, EMPTY, Move, State, Toy};

pub(super) struct Undo {
    before: State,
    victim: Option<(usize, u8)>,
    rook: Option<(usize, usize)>,
}

impl Toy {
    pub(super) fn make(&mut self, mv: Move) -> Undo {
        let before = self.state;
        let mut piece = before.board[mv.from];
        let role = piece.to_ascii_lowercase();

        let may_take_passer = role == b'p' || self.has(Bug::AnyPieceTakesEnPassant);
        let is_en_passant = may_take_passer && before.en_passant == Some(mv.to);
        let taken =
            if is_en_passant && !self.has(Bug::EnPassantLeavesPawn) { mv.to ^ 8 } else { mv.to };
        let victim = Some((taken, before.board[taken])).filter(|&(_, victim)| victim != EMPTY);

        let may_castle = role == b'k' || self.has(Bug::RookMoveCastles);
        let is_castling = may_castle && mv.from % 56 == 4 && mv.from.abs_diff(mv.to) == 2;
        let corner = if mv.to > mv.from { mv.from + 3 } else { mv.from.saturating_sub(4) };
        let moves_rook = is_castling && !self.has(Bug::CastlingLeavesRook);
        let rook = moves_rook.then_some((corner, (mv.from + mv.to) / 2));

        if let Some(letter) = mv.promotion {
            let letter = if self.has(Bug::AlwaysBecomesQueen) { b'q' } else { letter };
            piece = if before.is_white { letter.to_ascii_uppercase() } else { letter };
        }
        self.update_rights(mv, role);
        let may_pass = role == b'p' || (role == b'r' && self.has(Bug::EnPassantAfterRookMove));
        let keeps_square = self.has(Bug::EnPassantNeverExpires)
            || (is_castling && self.has(Bug::EnPassantOutlastsCastling));
        if may_pass && mv.from.abs_diff(mv.to) == 16 {
            self.state.en_passant = Some((mv.from + mv.to) / 2);
        } else if !keeps_square {
            self.state.en_passant = None;
        }

        let board = &mut self.state.board;
        board[taken] = EMPTY;
        board[mv.from] = EMPTY;
        board[mv.to] = piece;
        if let Some((from, to)) = rook {
            board.swap(from, to);
        }
        self.state.is_white ^= true;
        Undo { before, victim, rook }
    }

    fn update_rights(&mut self, mv: Move, role: u8) {
        let own = if self.state.is_white { 0..2 } else { 2..4 };
        let leaves_corner = CORNERS.contains(&mv.from);
        let overlooks_capture = match self.bug {
            Some(Bug::RightsSurviveRookCapture) => true,
            Some(Bug::RightsSurviveCaptureByPromotion) => mv.promotion.is_some(),
            Some(Bug::RightsSurviveCaptureByKing) => role == b'k',
            Some(Bug::RookTakesRookLosesOneRight) => leaves_corner,
            _ => false,
        };
        for (right, corner) in CORNERS.into_iter().enumerate() {
            let is_own = own.contains(&right);
            let has_rook_moved = match self.bug {
                Some(Bug::RightsSurviveRookMove) => false,
                Some(Bug::RookMoveLosesBothRights) => is_own && leaves_corner,
                Some(Bug::AnyRookOnFileLosesRight) => {
                    is_own && role == b'r' && mv.from % 8 == corner % 8
                }
                _ => is_own && mv.from == corner,
            };
            let has_king_moved = is_own && role == b'k' && !self.has(Bug::RightsSurviveKingMove);
            let is_captured = !is_own && mv.to == corner && !overlooks_capture;
            self.state.rights[right] &= !(has_rook_moved || has_king_moved || is_captured);
        }
    }

    pub(super) fn unmake(&mut self, mv: Move, undo: &Undo) {
        let Undo { before, mut victim, rook } = *undo;
        let mut board = self.state.board;
        let keeps_piece = mv.promotion.is_none() || self.has(Bug::UndoKeepsPromotedPiece);
        board[mv.from] = if keeps_piece { board[mv.to] } else { before.board[mv.from] };
        board[mv.to] = EMPTY;
        if mv.promotion.is_some() && self.has(Bug::UndoLosesVictimOfPromotion) {
            victim = None;
        }
        if let Some((square, piece)) = victim {
            board[if self.has(Bug::UndoMisplacesEnPassantPawn) { mv.to } else { square }] = piece;
        }
        if let Some((from, to)) = rook.filter(|_| !self.has(Bug::UndoLeavesCastledRook)) {
            board.swap(from, to);
        }
        let mut state = State { board, ..before };
        if self.has(Bug::UndoForgetsRights) {
            state.rights = self.state.rights;
        }
        if self.has(Bug::UndoForgetsEnPassantSquare) {
            state.en_passant = None;
        }
        self.state = state;
    }
}
