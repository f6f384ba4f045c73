//! Listing moves: those of each piece, less those that leave the king attacked.

use super::{Bug, EMPTY, Move, Toy};

type Board = [u8; 64];
type Offset = (i32, i32);

/// The rook's directions, and then the bishop's.
const RAYS: [Offset; 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const JUMPS: [Offset; 8] = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

fn step(square: usize, (files, ranks): Offset) -> Option<usize> {
    let file = square as i32 % 8 + files;
    let rank = square as i32 / 8 + ranks;
    ((0..8).contains(&file) && (0..8).contains(&rank)).then_some((8 * rank + file) as usize)
}

impl Toy {
    fn is_own(&self, piece: u8) -> bool {
        piece != EMPTY && piece.is_ascii_uppercase() == self.state.is_white
    }

    fn is_enemy(&self, piece: u8) -> bool {
        piece != EMPTY && !self.is_own(piece)
    }

    fn forward(&self) -> i32 {
        if self.state.is_white { 1 } else { -1 }
    }

    /// How many enemy pieces attack `target`, leaving out those of the role `ignored`.
    fn attackers(&self, board: &Board, target: usize, ignored: u8) -> usize {
        let role_at = |square: usize| {
            let role = board[square].to_ascii_lowercase();
            if self.is_enemy(board[square]) && role != ignored { role } else { EMPTY }
        };
        let mut count = 0;
        for jump in JUMPS {
            count += usize::from(step(target, jump).is_some_and(|from| role_at(from) == b'n'));
        }
        for ray @ (files, ranks) in RAYS {
            let next = step(target, ray);
            let mut from = next;
            while let Some(square) = from.filter(|&square| board[square] == EMPTY) {
                from = step(square, ray);
            }
            let is_diagonal = files != 0 && ranks != 0;
            count += usize::from(match from.map(role_at) {
                Some(b'q') => true,
                Some(b'r') => !is_diagonal,
                Some(b'b') => is_diagonal,
                Some(b'k') => from == next,
                Some(b'p') => from == next && is_diagonal && ranks == self.forward(),
                _ => false,
            });
        }
        count
    }

    pub(super) fn legal_moves(&self) -> Vec<Move> {
        let board = &self.state.board;
        let own_king = if self.state.is_white { b'K' } else { b'k' };
        let Some(king) = board.iter().position(|&piece| piece == own_king) else { return vec![] };
        let mut moves = Vec::with_capacity(64);
        for from in (0..64).filter(|&from| self.is_own(board[from])) {
            match board[from].to_ascii_lowercase() {
                b'p' => self.add_pawn_moves(from, &mut moves),
                b'n' => self.add_piece_moves(from, &JUMPS, false, &mut moves),
                b'k' => self.add_piece_moves(from, &RAYS, false, &mut moves),
                b'r' => self.add_piece_moves(from, &RAYS[..4], true, &mut moves),
                b'b' => self.add_piece_moves(from, &RAYS[4..], true, &mut moves),
                _ => self.add_piece_moves(from, &RAYS, true, &mut moves),
            }
        }
        let checks = self.attackers(board, king, 0);
        moves.retain(|&mv| {
            if mv.from == king { self.is_safe_step(mv) } else { self.is_legal(mv, king, checks) }
        });
        self.add_castling(king, &mut moves);
        if self.has(Bug::ListHolds128) {
            moves.truncate(128);
        }
        moves
    }

    fn add_piece_moves(&self, from: usize, rays: &[Offset], slides: bool, moves: &mut Vec<Move>) {
        for &ray in rays {
            let mut at = from;
            while let Some(to) = step(at, ray).filter(|&to| !self.is_own(self.state.board[to])) {
                moves.push(Move { from, to, promotion: None });
                if !slides || self.state.board[to] != EMPTY {
                    break;
                }
                at = to;
            }
        }
    }

    fn add_pawn_moves(&self, from: usize, moves: &mut Vec<Move>) {
        let board = &self.state.board;
        let Some(ahead) = step(from, (0, self.forward())) else { return };
        let mut add = |to: usize| {
            let only_queen = self.has(Bug::OnlyQueens)
                || (to != ahead && self.has(Bug::NoUnderpromotionByCapture));
            if (8..56).contains(&to) {
                moves.push(Move { from, to, promotion: None });
            } else {
                let letters = if only_queen { "q" } else { "qrbn" }.bytes();
                moves.extend(letters.map(|letter| Move { from, to, promotion: Some(letter) }));
            }
        };
        if board[ahead] == EMPTY {
            add(ahead);
        }
        let is_home = from / 8 == if self.state.is_white { 1 } else { 6 };
        let is_clear = board[ahead] == EMPTY || self.has(Bug::DoubleStepJumps);
        if is_home && is_clear && board[2 * ahead - from] == EMPTY {
            add(2 * ahead - from);
        }
        for aside in [-1, 1] {
            let Some(to) = ahead.checked_add_signed(aside).filter(|&to| to < 64) else { continue };
            let wraps = to / 8 != ahead / 8;
            let is_forgotten =
                self.has(Bug::NoEnPassant) || (aside == 1 && self.has(Bug::EnPassantFromOneSide));
            let is_allowed = if self.state.en_passant == Some(to) {
                !is_forgotten && (!wraps || self.has(Bug::EnPassantWraps))
            } else {
                self.is_enemy(board[to]) && (!wraps || self.has(Bug::PawnCaptureWraps))
            };
            if is_allowed {
                add(to);
            }
        }
    }

    fn is_safe_step(&self, mv: Move) -> bool {
        let mut board = self.state.board;
        if board[mv.to] != EMPTY && self.has(Bug::KingTakesDefendedPiece) {
            return true;
        }
        if !self.has(Bug::KingRetreatsAlongCheck) {
            board[mv.from] = EMPTY;
        }
        self.attackers(&board, mv.to, if self.has(Bug::KingsTouch) { b'k' } else { 0 }) == 0
    }

    fn is_legal(&self, mv: Move, king: usize, checks: usize) -> bool {
        let role = self.state.board[mv.from].to_ascii_lowercase();
        let is_en_passant = role == b'p' && self.state.en_passant == Some(mv.to);
        let mut after = self.state.board;
        after[mv.to] = after[mv.from];
        after[mv.from] = EMPTY;
        let with_victim = after;
        if is_en_passant {
            after[mv.to ^ 8] = EMPTY;
        }
        let checks_after = self.attackers(&after, king, 0);
        let is_pinned = || {
            let mut lifted = self.state.board;
            lifted[mv.from] = EMPTY;
            self.attackers(&lifted, king, 0) > checks
        };
        let is_double_step = role == b'p' && mv.from.abs_diff(mv.to) == 16;
        match self.bug {
            Some(Bug::EnPassantIgnoresRankPin) if is_en_passant && king / 8 == mv.from / 8 => {
                self.attackers(&with_victim, king, 0) == 0
            }
            Some(Bug::EnPassantIgnoresEveryPin) if is_en_passant && checks == 0 => true,
            Some(Bug::NoEnPassantInCheck) if is_en_passant && checks > 0 => false,
            Some(Bug::NoEnPassantAlongPin) if is_en_passant && is_pinned() => false,
            Some(Bug::PinnedKnightMoves) if role == b'n' && checks == 0 => true,
            Some(Bug::PinnedPieceIsFrozen) if is_pinned() => false,
            Some(Bug::PinnedPawnPromotes) if mv.promotion.is_some() && checks == 0 => true,
            Some(Bug::DoubleCheckIsSingle) if checks == 2 => checks_after < 2,
            Some(Bug::DoubleStepCannotBlock) if is_double_step && checks > 0 => false,
            Some(Bug::PromotionCannotBlock) if mv.promotion.is_some() && checks > 0 => false,
            _ => checks_after == 0,
        }
    }

    fn add_castling(&self, king: usize, moves: &mut Vec<Move>) {
        let board = &self.state.board;
        let (home, first_right, rook) =
            if self.state.is_white { (0, 0, b'R') } else { (56, 2, b'r') };
        let ignored = match self.bug {
            Some(Bug::CastlingIgnoresPawns) => b'p',
            Some(Bug::CastlingIgnoresKing) => b'k',
            _ => 0,
        };
        for (right, corner, crossed, to) in [(first_right, 7, 5, 6), (first_right + 1, 0, 3, 2)] {
            let is_long = corner == 0;
            let is_empty = |file: usize| board[home + file] == EMPTY;
            let is_safe = |file: usize| self.attackers(board, home + file, ignored) == 0;
            let may_castle = self.state.rights[right]
                && king == home + 4
                && board[home + corner] == rook
                && is_empty(crossed)
                && is_empty(to)
                && (!is_long || is_empty(1) || self.has(Bug::CastlesPastKnight))
                && (is_safe(4) || self.has(Bug::CastlesOutOfCheck))
                && (is_safe(crossed) || self.has(Bug::CastlesThroughCheck))
                && (is_safe(to) || self.has(Bug::CastlesIntoCheck))
                && (!self.has(Bug::CastlingNeedsSafeRook) || is_safe(corner))
                && (!self.has(Bug::CastlingNeedsSafeB1) || !is_long || is_safe(1))
                && (!self.has(Bug::BlackCannotCastleLong) || right != 3);
            if may_castle {
                moves.push(Move { from: king, to: home + to, promotion: None });
            }
        }
    }
}
