//! How a game ruled in save formats 1 and 2.

use crate::{GameState, Outcome, Player};

/// A game's rulings as save formats 1 and 2 had them. The events of such a save are judged by
/// these, so that a ruling can be corrected without changing a stored result.
#[derive(Debug)]
pub struct Format2<P: GameState> {
    /// In place of [`GameState::play_unchecked`].
    pub play_unchecked: fn(&P, P::Move) -> P,
    /// Where a roll is due today but the player then had a choice first: the position with that choice.
    pub withdrawn_choice: fn(&P) -> Option<P>,
    /// In place of [`GameState::outcome`].
    pub outcome: fn(&P) -> Option<Outcome<P::Ending>>,
    /// In place of [`GameState::can_win`].
    pub can_win: fn(&P, Player) -> bool,
    /// In place of [`GameState::is_proved_unable_to_win`].
    pub is_proved_unable_to_win: fn(&P, Player) -> bool,
}

impl<P: GameState> Format2<P> {
    /// Today's rulings.
    pub const UNCHANGED: Self = Self {
        play_unchecked: P::play_unchecked,
        withdrawn_choice: |_| None,
        outcome: P::outcome,
        can_win: P::can_win,
        is_proved_unable_to_win: P::is_proved_unable_to_win,
    };
}
