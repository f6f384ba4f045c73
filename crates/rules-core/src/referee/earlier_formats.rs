//! The rulings of save formats 1 and 2, which were later corrected.
//!
//! A save is loaded by ruling on its events again, so a corrected ruling could change a stored
//! result or refuse a stored event. A game therefore counts how many of its first events come from
//! each earlier format, and those are judged as they were then. Every difference is named here, or
//! in a game's own [`Format2`].

use alloc::string::String;
use core::time::Duration;

use super::{Game, RollNumbers, Settings};
use crate::support::Format2;
use crate::{Clock, GameState, Player};

/// The change that a game from an earlier format puts in its journal before any other. The changes
/// above it are of format 2.
pub(super) const END_OF_FORMAT_2: &str = "format 3";

/// What a game that began in an earlier format remembers of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Version2 {
    /// How many of the first events come from format 2, or from format 1.
    pub(super) events: u64,
    /// Whether they were played under `dead-positions`, which was then off by default.
    pub(super) dead_positions: bool,
    /// Whether the journal may still bring changes of format 2.
    pub(super) journal_is_open: bool,
}

impl Version2 {
    /// For a save of format 1 or 2 with these settings and this many events.
    pub(super) fn of_save(settings: &[String], events: usize) -> Self {
        let dead_positions = settings.iter().any(|line| line.trim() == "dead-positions");
        Self { events: events as u64, dead_positions, journal_is_open: true }
    }
}

/// Which rulings an event is judged by.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rulings {
    Version1,
    Version2,
    Current,
}

impl Rulings {
    /// The game's own rulings.
    pub(super) fn of_game<P: GameState>(self) -> Format2<P> {
        if self == Self::Current { Format2::UNCHANGED } else { P::FORMAT_2 }
    }

    /// Until version 3 only a setting could forbid an early draw.
    pub(super) fn lets_the_game_forbid_early_draws(self) -> bool {
        self == Self::Current
    }

    /// Until version 3 a takeback erased the time that the host had added since the move.
    pub(super) fn keeps_added_time_at_a_takeback(self) -> bool {
        self == Self::Current
    }

    /// Version 1 let a player repeat any offer without end, and lower a resignation.
    pub(super) fn limits_offers(self) -> bool {
        self > Self::Version1
    }

    /// In version 1 an offer of a draw outlived a player's finishing.
    pub(super) fn lapses_offers_at_a_finish(self) -> bool {
        self > Self::Version1
    }

    /// In version 1 a player without the means to win still won by resignation or forfeit.
    pub(super) fn needs_the_means_for_every_win(self) -> bool {
        self > Self::Version1
    }

    /// Version 1 counted the roll that decides who starts as a turn of player 0.
    pub(super) fn stops_clocks_for_the_opening_roll(self) -> bool {
        self > Self::Version1
    }

    /// In version 1 a flag fell only as time passed, by [`Self::flags_during`].
    pub(super) fn flags_whenever_time_is_up(self) -> bool {
        self > Self::Version1
    }

    pub(super) fn flags_during(self, time: Duration, clock: &Clock, mover: Player) -> bool {
        self == Self::Version1 && clock.until_flag(mover).is_some_and(|left| time >= left)
    }

    /// Version 1 went by the length of the turn, and not by what the clock shows.
    pub(super) fn allows_call(self, clock: &Clock, mover: Player) -> bool {
        if self == Self::Version1 {
            Some(clock.this_turn()) >= clock.control().limit_per_turn()
        } else {
            clock.remaining(mover).is_zero()
        }
    }
}

impl<P: GameState> Game<P> {
    /// For a file's game that today's rulings would cut short: the game that `play` makes from
    /// `start` under the laxer rulings of format 2. What is played after that gets today's.
    #[doc(hidden)]
    pub fn played_in_format_2<E>(
        start: P,
        settings: Settings,
        play: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<Self, E> {
        let version_2 = Version2 { events: 0, dead_positions: false, journal_is_open: false };
        let mut game = Self::begin(start, settings, None, Some(version_2));
        game.in_version_2(play)?;
        Ok(game)
    }

    /// The rulings for the next event.
    pub(super) fn rulings(&self) -> Rulings {
        let next = self.status.events;
        if self.version_1_events.is_some_and(|count| next < count) {
            Rulings::Version1
        } else if self.version_2.is_some_and(|old| (next as u64) < old.events) {
            Rulings::Version2
        } else {
            Rulings::Current
        }
    }

    /// Whether the next event is judged by proof of who can win, and not by material alone.
    pub(super) fn rules_by_proof(&self) -> bool {
        match self.version_2 {
            Some(old) if self.rulings() != Rulings::Current => old.dead_positions,
            _ => self.settings.dead_positions,
        }
    }

    /// Makes a call under the rulings of format 2, if the game began in that format or before it.
    /// All the events that there then are count as such.
    pub(super) fn in_version_2<T>(&mut self, call: impl FnOnce(&mut Self) -> T) -> T {
        self.set_version_2_events(u64::MAX);
        let answer = call(self);
        self.set_version_2_events(self.status.events as u64);
        answer
    }

    pub(super) fn set_version_2_events(&mut self, count: u64) {
        if let Some(old) = &mut self.version_2 {
            old.events = count;
        }
    }

    /// Whether the next change that is applied is of format 2, unless it is [`END_OF_FORMAT_2`].
    pub(super) fn journal_is_in_version_2(&self) -> bool {
        self.version_2.is_some_and(|old| old.journal_is_open)
    }

    /// Makes a change of format 2. There the roll after an undo took the undone roll's number.
    pub(super) fn change_in_version_2<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let thrown = self.rolls();
        self.roll_numbers = RollNumbers::default();
        // While it is made, the change must not pass for the first of today's format.
        self.set_journal_in_version_2(false);
        let answer = self.in_version_2(change);
        self.set_journal_in_version_2(true);
        let thrown = thrown.max(self.rolls());
        self.roll_numbers = RollNumbers::default();
        self.roll_numbers.resume(self.status.rolls, thrown);
        answer
    }

    pub(super) fn set_journal_in_version_2(&mut self, is_open: bool) {
        if let Some(old) = &mut self.version_2 {
            old.journal_is_open = is_open;
        }
    }

    /// Whether the events before and from this index are judged by different rulings.
    pub(super) fn rulings_change_at(&self, index: usize) -> bool {
        self.version_1_events == Some(index)
            || self.version_2.is_some_and(|old| old.events == index as u64)
    }

    /// Events that take the place of those from this index on get today's rulings.
    pub(super) fn forget_earlier_events_from(&mut self, index: usize) {
        self.version_1_events = self.version_1_events.map(|count| count.min(index));
        if let Some(old) = &mut self.version_2 {
            old.events = old.events.min(index as u64);
        }
    }

    /// Before the first event after version 1, drops an offer of a draw that version 1 left to
    /// players who had finished, or with nobody to answer it.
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
