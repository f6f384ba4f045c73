//! Ludo for the command.

use ludo_rules::prelude::*;

use super::cli_game::CliGame;

/// What one square of progress is worth.
const SQUARE: i64 = 1_500;

/// Squares gone, with a bonus for being out of the yard and another for being past all danger.
fn worth(position: &Position, seat: Seat) -> i64 {
    let piece = |spot: Spot| {
        let Some(progress) = spot.progress() else { return 0 };
        let sheltered = progress > 0 && position.board().ring_square(seat, spot).is_none();
        i64::from(progress) + if sheltered { 30 } else { 15 }
    };
    position.spots(seat).into_iter().map(piece).sum()
}

impl CliGame for Position {
    fn evaluate(&self, player: Player) -> i64 {
        let rules = self.rules();
        let Some(seat) = rules.seat(player) else { return 0 };
        let rivals: i64 = rules.seats().filter(|&s| s != seat).map(|s| worth(self, s)).sum();
        SQUARE * worth(self, seat) - SQUARE * rivals / i64::from(rules.player_count() - 1)
    }
}
