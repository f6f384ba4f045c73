use chess_rules::{Move, MoveList, Piece, Position, Role, Side, Square};
use rules_core::{GameState, Player};

use crate::{Evaluator, Heuristic, Tension};

/// From the pawn to the queen.
const VALUES: [i32; 5] = [100, 310, 325, 500, 900];
/// The ending begins when either side has less material than this.
const ENDING_MATERIAL: i32 = 1_500;
/// Takes the priority of every quiet move below zero.
pub(super) const QUIET: i32 = -1_000;

/// Material and the placing of the pieces, in hundredths of a pawn.
impl Evaluator<Position> for Heuristic {
    fn evaluate(&self, position: &Position, player: Player) -> i64 {
        let white = material(position, Side::White);
        let black = material(position, Side::Black);
        let is_ending = white.min(black) < ENDING_MATERIAL;
        let mut for_white = white - black;
        for_white += placement(position, Side::White, is_ending);
        for_white -= placement(position, Side::Black, is_ending);
        if is_ending {
            // Mating takes the king's help.
            for_white -= (white - black).signum() * 12 * steps_between_kings(position);
        }
        i64::from(if Side::White.player() == player { for_white } else { -for_white })
    }

    /// Captures and promotions that lose nothing, the most valuable victim first. Then the rest.
    fn priority(&self, position: &Position, mv: Move) -> i32 {
        let Some(piece) = position.piece_at(mv.from()) else { return 0 };
        let gain = position.captured(mv).map_or(0, value) + mv.promotion().map_or(0, value);
        if gain == 0 {
            return QUIET + bonus(piece, mv.to(), false) - bonus(piece, mv.from(), false);
        }
        if position.exchange_value(mv, VALUES) < 0 {
            return 2 * QUIET;
        }
        gain - piece.role.index() as i32
    }

    /// Every answer to a check, or else the captures and queen promotions that lose nothing.
    fn tension(&self, position: &Position, moves: &mut MoveList) -> Tension {
        if position.is_check() {
            position.generate(moves);
            return Tension::Forced;
        }
        position.generate_captures_and_promotions(moves);
        moves.retain(|mv| {
            let is_underpromotion = mv.promotion().is_some_and(|role| role != Role::Queen);
            !is_underpromotion && position.exchange_value(mv, VALUES) >= 0
        });
        Tension::Optional
    }
}

pub(super) fn value(role: Role) -> i32 {
    VALUES.get(role.index()).copied().unwrap_or(0)
}

fn material(position: &Position, side: Side) -> i32 {
    let of_role = |role| value(role) * position.by_piece(Piece::new(side, role)).len() as i32;
    Role::ALL.into_iter().map(of_role).sum()
}

fn placement(position: &Position, side: Side, is_ending: bool) -> i32 {
    let mut total = 0;
    for role in Role::ALL {
        let piece = Piece::new(side, role);
        for square in position.by_piece(piece) {
            total += bonus(piece, square, is_ending);
        }
    }
    total
}

pub(super) fn bonus(piece: Piece, square: Square, is_ending: bool) -> i32 {
    let file = square.file().index() as i32;
    let rank = square.relative(piece.side).rank().index() as i32;
    let centrality = file.min(7 - file) + rank.min(7 - rank);
    match piece.role {
        Role::Pawn if is_ending => 4 * rank * rank,
        Role::Pawn => 5 * centrality,
        Role::Knight | Role::Bishop => 7 * centrality,
        Role::Rook | Role::Queen => centrality,
        Role::King if is_ending => 10 * centrality,
        Role::King => -12 * centrality - 15 * rank,
    }
}

/// Along ranks and files.
fn steps_between_kings(position: &Position) -> i32 {
    let white = position.king(Side::White);
    let black = position.king(Side::Black);
    let files = white.file().index().abs_diff(black.file().index());
    let ranks = white.rank().index().abs_diff(black.rank().index());
    (files + ranks) as i32
}
