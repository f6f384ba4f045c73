use draughts_rules::{Move, MoveList, Piece, Position, Role, Side, Square, Variant};
use rules_core::{GameState, Player};

use crate::{Evaluator, Heuristic, Tension};

const MAN: i64 = 100;
const SHORT_KING: i64 = 160;
const FLYING_KING: i64 = 300;
/// What a man is worth for keeping the enemy from crowning.
const HOME_ROW_BONUS: i64 = 8;

/// Material and advance, in hundredths of a man.
impl Evaluator<Position> for Heuristic {
    fn evaluate(&self, position: &Position, player: Player) -> i64 {
        let variant = position.rules();
        let Some(side) = variant.side(player) else { return 0 };
        let ours = material(position, side);
        let theirs = material(position, side.opponent());
        if variant == Variant::Antidraughts {
            return theirs - ours;
        }
        // The same lead is worth more among fewer pieces, so the side that is ahead trades down.
        let lead = ours - theirs;
        lead + 2 * MAN * lead / (ours + theirs).max(1)
    }

    fn priority(&self, position: &Position, mv: Move) -> i32 {
        2 * mv.victims().len() as i32 + i32::from(position.crowns(mv))
    }

    fn tension(&self, position: &Position, moves: &mut MoveList) -> Tension {
        if !position.can_capture() {
            return Tension::Quiet;
        }
        position.generate(moves);
        Tension::Forced
    }
}

fn material(position: &Position, side: Side) -> i64 {
    let variant = position.rules();
    let last = variant.board_size() - 1;
    let man = |square: Square| {
        let Some((row, column)) = variant.row_and_column(square) else { return MAN };
        let advance = i64::from(if side == Side::White { last - row } else { row });
        let from_edge = i64::from(column.min(last - column));
        MAN + from_edge + if advance == 0 { HOME_ROW_BONUS } else { advance * advance / 3 }
    };
    let king = if variant == Variant::Italian { SHORT_KING } else { FLYING_KING };
    let men = position.by_piece(Piece::new(side, Role::Man));
    let kings = position.by_piece(Piece::new(side, Role::King));
    men.map(man).sum::<i64>() + king * kings.len() as i64
}
