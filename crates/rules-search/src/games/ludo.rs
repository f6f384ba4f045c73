use ludo_rules::{Position, Seat, Spot};
use rules_core::{GameState, Player};

use super::race::among_free_places;
use crate::{Evaluator, Heuristic};

/// The value of one square of progress.
const SQUARE: i64 = 1_500;
/// What it is worth, in squares, to be out of the yard, and to be past the ring.
const ENTERED: i64 = 15;
const SHELTERED: i64 = 30;

/// The progress of the pieces against that of the average rival.
impl Evaluator<Position> for Heuristic {
    fn evaluate(&self, position: &Position, player: Player) -> i64 {
        let rules = position.rules();
        let Some(seat) = rules.seat(player) else { return 0 };
        let mut rivals = 0;
        let mut their_progress = 0;
        for rival in Player::all(position.player_count()) {
            if rival != player && position.place(rival).is_none() {
                rivals += 1;
                their_progress += rules.seat(rival).map_or(0, |seat| progress(position, seat));
            }
        }
        let lead = SQUARE * progress(position, seat) - SQUARE * their_progress / rivals.max(1);
        among_free_places(position, lead)
    }
}

fn progress(position: &Position, seat: Seat) -> i64 {
    let of_piece = |spot: Spot| {
        let Some(squares) = spot.progress() else { return 0 };
        let is_sheltered = squares > 0 && position.board().ring_square(seat, spot).is_none();
        i64::from(squares) + if is_sheltered { SHELTERED } else { ENTERED }
    };
    position.spots(seat).into_iter().map(of_piece).sum()
}
