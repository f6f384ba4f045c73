use checkers_rules::{Move, MoveList, Piece, Position, Role, Side, Square};
use rules_core::Player;

use crate::{Evaluator, Heuristic, Tension};

const MAN: i64 = 100;
const KING: i64 = 150;
/// What a man gains on each row. At home it keeps the enemy from crowning.
const ROW_BONUS: [i64; 8] = [10, 0, 2, 4, 7, 10, 14, 0];
const CENTRE_BONUS: i64 = 3;

/// Material and advance, in hundredths of a man.
impl Evaluator<Position> for Heuristic {
    fn evaluate(&self, position: &Position, player: Player) -> i64 {
        let lead = material(position, Side::Black) - material(position, Side::White);
        let for_black =
            if position.rules().is_giveaway() { -lead } else { lead + pressure(position, lead) };
        if Side::Black.player() == player { for_black } else { -for_black }
    }

    fn priority(&self, position: &Position, mv: Move) -> i32 {
        2 * mv.capture_count() as i32 + i32::from(position.crowns(mv))
    }

    fn tension(&self, position: &Position, moves: &mut MoveList) -> Tension {
        if !position.can_capture() {
            return Tension::Quiet;
        }
        *moves = position.captures();
        if position.rules().is_capture_optional() { Tension::Optional } else { Tension::Forced }
    }
}

fn material(position: &Position, side: Side) -> i64 {
    let man = |square: Square| {
        let row = if side == Side::Black { square.row() } else { 7 - square.row() };
        let is_central = (2..=5).contains(&square.column());
        MAN + ROW_BONUS[usize::from(row)] + CENTRE_BONUS * i64::from(is_central)
    };
    let men = position.by_piece(Piece::new(side, Role::Man));
    let kings = position.by_piece(Piece::new(side, Role::King));
    men.map(man).sum::<i64>() + KING * kings.len() as i64
}

/// Makes the side that is ahead trade down and close in with its kings. `lead` is Black's.
fn pressure(position: &Position, lead: i64) -> i64 {
    if lead.abs() < KING - MAN {
        return 0;
    }
    let leader = if lead > 0 { Side::Black } else { Side::White };
    let to_nearest_prey = |king: Square| {
        let steps = |prey: Square| {
            king.row().abs_diff(prey.row()).max(king.column().abs_diff(prey.column()))
        };
        position.by_side(leader.opponent()).map(steps).min().map_or(0, i64::from)
    };
    let distance: i64 =
        position.by_piece(Piece::new(leader, Role::King)).map(to_nearest_prey).sum();
    let pieces = position.by_side(Side::Black).len() + position.by_side(Side::White).len();
    lead.signum() * (48 - 2 * pieces as i64 - 2 * distance)
}
