use chess_rules::variant::{Move, MoveList, Position, Variant};
use chess_rules::{ChessPosition, Piece, Role, Side, Square};
use rules_core::{GameState, Player};

use super::chess::{QUIET, bonus, value};
use crate::{Evaluator, Heuristic, Tension};

/// What it is worth to have given no check, one, two and three.
const CHECKS: [i32; 4] = [0, 200, 600, 600];
/// What a king is worth on each ring of the board, from the edge to the hill.
const HILL: [i32; 4] = [0, 60, 250, 250];
const RACING_RANK: i32 = 300;
const ANTICHESS_PIECE: i32 = -100;

/// Material and placing as in chess, with a term for each variant's goal, in hundredths of a pawn.
impl Evaluator<Position> for Heuristic {
    fn evaluate(&self, position: &Position, player: Player) -> i64 {
        if let Some(standard) = position.as_standard() {
            return self.evaluate(standard, player);
        }
        let for_white = standing(position, Side::White) - standing(position, Side::Black);
        i64::from(if Side::White.player() == player { for_white } else { -for_white })
    }

    /// Captures and promotions, the most valuable victim first. Then the rest, and drops last.
    fn priority(&self, position: &Position, mv: Move) -> i32 {
        if let (Some(standard), Some(mv)) = (position.as_standard(), mv.to_standard()) {
            return self.priority(standard, mv);
        }
        let Some(from) = mv.from() else { return 2 * QUIET };
        let Some(piece) = position.piece_at(from) else { return 0 };
        let gain = position.captured(mv).map_or(0, value) + mv.promotion().map_or(0, value);
        if gain > 0 {
            return gain - piece.role.index() as i32;
        }
        QUIET + worth(position, piece, mv.to()) - worth(position, piece, from)
    }

    /// Every answer to a check, compulsory captures, and other captures that seem to lose nothing.
    fn tension(&self, position: &Position, moves: &mut MoveList) -> Tension {
        position.generate(moves);
        if position.is_check() {
            return Tension::Forced;
        }
        if position.rules() == Variant::Antichess {
            let must_capture = moves.first().is_some_and(|&mv| position.captured(mv).is_some());
            return if must_capture { Tension::Forced } else { Tension::Quiet };
        }
        moves.retain(|mv| mv.promotion() == Some(Role::Queen) || is_safe_capture(position, mv));
        Tension::Optional
    }
}

fn is_safe_capture(position: &Position, mv: Move) -> bool {
    let Some(victim) = position.captured(mv) else { return false };
    let Some(piece) = mv.from().and_then(|from| position.piece_at(from)) else { return false };
    position.rules() == Variant::Atomic
        || value(victim) >= value(piece.role)
        || position.attackers(mv.to(), piece.side.opponent()).is_empty()
}

fn standing(position: &Position, side: Side) -> i32 {
    let mut total = CHECKS[usize::from(position.checks_given(side).min(3))];
    for role in Role::ALL {
        let piece = Piece::new(side, role);
        total += value(role) * i32::from(position.pocket(side).count(role));
        for square in position.by_piece(piece) {
            total += worth(position, piece, square);
        }
    }
    total
}

fn worth(position: &Position, piece: Piece, square: Square) -> i32 {
    let file = square.file().index();
    let rank = square.rank().index();
    match (position.rules(), piece.role) {
        (Variant::Antichess, _) => ANTICHESS_PIECE,
        (Variant::RacingKings, Role::King) => RACING_RANK * rank as i32,
        (Variant::KingOfTheHill, Role::King) => HILL[file.min(7 - file).min(rank).min(7 - rank)],
        // The horde wins by promoting.
        (Variant::Horde, Role::Pawn) => value(Role::Pawn) + bonus(piece, square, true),
        _ => value(piece.role) + bonus(piece, square, false),
    }
}
