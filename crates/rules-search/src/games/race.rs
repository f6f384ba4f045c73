//! What the games share in which players finish one by one.

use rules_core::{GameState, Player};

use crate::evaluator::{place_reward, value_of};

/// A lead of less than a point as a value between those of the best and the worst free place, so
/// that finishing is always better than playing on.
pub(super) fn among_free_places<P: GameState>(position: &P, lead: i64) -> i64 {
    let players = Player::all(position.player_count());
    let playing = players.clone().filter(|&player| position.place(player).is_none()).count();
    // The rewards of all places add up to zero.
    let taken: f32 = players.filter_map(|player| place_reward(position, player)).sum();
    let mean_free_place = value_of(-taken / playing.max(1) as f32);
    mean_free_place + lead / i64::from(position.player_count().max(2) - 1)
}
