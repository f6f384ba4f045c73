//! The rulings of save format 1, which were later corrected.
//!
//! A save is loaded by ruling on its events again, so a corrected ruling could change a stored
//! result or refuse a stored event. A game therefore counts how many of its first events come from
//! a version 1 save, and those are judged as they were then. Every difference is named here.

use core::time::Duration;

use super::Game;
use crate::{Clock, GameState, Player};

/// Which rulings an event is judged by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rulings {
    Version1,
    Current,
}

impl Rulings {
    /// Version 1 let a player repeat any offer without end, and lower a resignation.
    pub(super) fn limits_offers(self) -> bool {
        self == Self::Current
    }

    /// In version 1 an offer of a draw outlived a player's finishing.
    pub(super) fn lapses_offers_at_a_finish(self) -> bool {
        self == Self::Current
    }

    /// In version 1 a player without the means to win still won by resignation or forfeit.
    pub(super) fn needs_the_means_for_every_win(self) -> bool {
        self == Self::Current
    }

    /// Version 1 counted the roll that decides who starts as a turn of player 0.
    pub(super) fn stops_clocks_for_the_opening_roll(self) -> bool {
        self == Self::Current
    }

    /// In version 1 a flag fell only as time passed, by [`Self::flags_during`].
    pub(super) fn flags_whenever_time_is_up(self) -> bool {
        self == Self::Current
    }

    pub(super) fn flags_during(self, time: Duration, clock: &Clock, mover: Player) -> bool {
        self == Self::Version1 && clock.until_flag(mover).is_some_and(|left| time >= left)
    }

    /// Version 1 went by the length of the turn, and not by what the clock shows.
    pub(super) fn allows_call(self, clock: &Clock, mover: Player) -> bool {
        match self {
            Self::Version1 => Some(clock.this_turn()) >= clock.control().limit_per_turn(),
            Self::Current => clock.remaining(mover).is_zero(),
        }
    }
}

impl<P: GameState> Game<P> {
    /// The rulings for the next event.
    pub(super) fn rulings(&self) -> Rulings {
        match self.version_1_events {
            Some(count) if self.status.events < count => Rulings::Version1,
            _ => Rulings::Current,
        }
    }

    /// Before the first event under the current rulings, drops an offer of a draw that version 1
    /// left to players who had finished, or with nobody to answer it.
    pub(super) fn leave_version_1(&mut self) {
        if self.version_1_events != Some(self.status.events) {
            return;
        }
        let agreed = self.status.offers.draw;
        let playing = self.playing();
        if !playing.includes(agreed) || agreed.includes(playing) {
            self.status.offers.lapse();
        }
    }
}
