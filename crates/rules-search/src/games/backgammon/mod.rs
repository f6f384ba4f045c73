mod chances;
mod cube;

use backgammon_rules::{Board, Move, Phase, Point, Position};
use rules_core::Player;

use crate::{Evaluator, Heuristic, POINT};

/// What being on roll is worth: half of an average roll.
const ROLL_PIPS: i64 = 4;
/// What owning the cube is worth.
const CUBE_OWNERSHIP: i64 = POINT / 6;

/// The points to expect in money play, from the race, the blots and the points made.
impl Evaluator<Position> for Heuristic {
    fn evaluate(&self, position: &Position, player: Player) -> i64 {
        let on_roll = position.side_on_roll();
        let equity = cubeless_equity(&position.board());
        let if_taken = 2 * (equity - CUBE_OWNERSHIP);
        let per_stake = match position.phase() {
            Phase::Opening => 0,
            Phase::Offered(_) if position.side_to_move() == on_roll => if_taken.max(-POINT),
            Phase::Offered(_) => if_taken.min(POINT),
            _ => {
                let ownership = match position.cube().owner() {
                    Some(owner) if owner == on_roll => CUBE_OWNERSHIP,
                    Some(_) => -CUBE_OWNERSHIP,
                    None => 0,
                };
                (equity + ownership).clamp(1 - POINT, POINT - 1)
            }
        };
        let value = i64::from(position.cube().value()) * per_stake;
        if on_roll.player() == player { value } else { -value }
    }

    /// A search compares a double with rolling on at different depths, and so would double too soon.
    fn known_move(&self, position: &Position) -> Option<Move> {
        cube::action(position)
    }
}

/// For the side on roll. The longer the race, the less a lead is worth.
fn cubeless_equity(board: &Board) -> i64 {
    let ours = burden(board);
    let theirs = burden(&board.flip());
    let lead = theirs - ours + ROLL_PIPS;
    POINT * lead / (lead.abs() + 4 + (ours + theirs) / 12)
}

/// The pip count, with pips added for what is bad about the position and taken off for what is good.
fn burden(board: &Board) -> i64 {
    let has_contact = board.has_contact();
    let enemy_back = board.flip().back_point().number();
    let extra_pips = |point: Point| {
        let checkers = i64::from(board.checkers(point));
        let number = i64::from(point.number());
        let faces_enemy = has_contact && point.number() + enemy_back > 25;
        let blot = 2 + (25 - number) / 4;
        let blocking_point = checkers - 5;
        match (number, checkers) {
            (0, _) => 0,
            (25, _) => 4 * checkers,
            (_, 1) if faces_enemy => blot,
            (3..=8, 2..) if faces_enemy => blocking_point,
            (7.., _) => 2 * checkers,
            _ => checkers,
        }
    };
    i64::from(board.pip_count()) + Point::all().map(extra_pips).sum::<i64>()
}
