//! What a [`Search`](crate::Search) needs of an environment, to play many lines from one place.

use rules_core::support::mix;
use rules_core::{GameState, Player};

use super::Env;
use crate::Encoder;

impl<P: GameState, E: Encoder<P>> Env<P, E> {
    /// Takes on the game of `other`, and keeps its own dice. A search looks past the limit on plies.
    pub(crate) fn follow(&mut self, other: &Self) {
        self.max_plies = u64::MAX;
        self.scales_by_points = other.scales_by_points;
        self.position.clone_from(&other.position);
        self.draft.clone_from(&other.draft);
        self.begun.clone_from(&other.begun);
        self.legal.clone_from(&other.legal);
        self.outcome = other.outcome;
        self.plies = other.plies;
        self.keys.clone_from(&other.keys);
        self.occurrences = other.occurrences;
    }

    /// Takes a legal action, and leaves the list of actions stale.
    pub(crate) fn step_unlisted(&mut self, action: u16) {
        let Some(mv) = self.encoder.advance(&mut self.draft, action) else {
            return self.begun.push(action);
        };
        self.play(mv);
        self.roll_while_due();
        self.begun.clear();
        self.encoder.redraft(&self.position, &mut self.draft);
    }

    /// As [`is_over`](Self::is_over), without the list.
    pub(crate) fn has_ended(&self) -> bool {
        self.outcome.is_some() || self.position.turn().is_roll()
    }

    /// By seat.
    pub(crate) fn rewards(&self) -> [f32; 8] {
        let mut rewards = [0.0; 8];
        for player in Player::all(self.position.player_count()) {
            rewards[player.index()] = self.reward(player);
        }
        rewards
    }

    /// A hash of all that decides how the game can go on.
    pub(crate) fn situation(&self) -> u64 {
        let earlier = self.keys.iter().fold(self.plies, |sum, &key| sum.wrapping_add(key));
        let start = mix(self.position.key()) ^ earlier;
        self.begun.iter().fold(start, |hash, &action| mix(hash.wrapping_add(1 + u64::from(action))))
    }
}
