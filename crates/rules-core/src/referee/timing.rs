//! What a game tells of its clocks.

use core::time::Duration;

use super::{Game, Settings};
use crate::{Clock, GameState, Player};

impl<P: GameState> Game<P> {
    /// The clocks, if the game has a time control.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use tictactoe_rules::prelude::*;
    ///
    /// let settings = Settings::default().with_time_control("increment 180 2".parse()?);
    /// let mut game = Game::with_settings(Position::default(), settings);
    /// game.elapse(Duration::from_secs(10));
    /// game.play("b2".parse()?)?;
    ///
    /// let clock = game.clock().unwrap();
    /// assert_eq!(clock.remaining(Player::FIRST), Duration::from_secs(172));
    /// assert_eq!(clock.remaining(Player::SECOND), Duration::from_secs(180));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn clock(&self) -> Option<&Clock> {
        self.status.clock.as_ref()
    }

    /// Whether time that passes is charged to the player whose turn it is. It is not before the roll
    /// that decides who starts, in a [free first turn](Settings::with_free_first_turns), in a pause,
    /// or once the game is over.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let settings = Settings::default().with_time_control("delay 600 12".parse()?);
    /// let mut game = Game::with_settings(Position::default(), settings);
    /// assert!(!game.is_clock_running());
    /// game.roll(&mut Dice::new(1))?;
    /// assert!(game.is_clock_running());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_clock_running(&self) -> bool {
        self.clock_runs_in_play() && !self.is_paused()
    }

    /// Rulings go by this, since the log knows of no pause.
    pub(super) fn clock_runs_in_play(&self) -> bool {
        let Some(clock) = self.clock() else { return false };
        let is_free = self.settings.free_first_turns && clock.turns(self.turn().player()) == 0;
        !is_free && !self.is_over() && !self.is_nobodys_turn()
    }

    /// How much more time may pass before a flag falls: what a host sets its timer to.
    ///
    /// `None` if no clock [is running](Self::is_clock_running), or time has to be called first.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use chess_rules::prelude::*;
    ///
    /// // The delay is free time, and so counts too.
    /// let settings = Settings::default().with_time_control("delay 600 12".parse()?);
    /// let game = Game::with_settings(Position::default(), settings);
    /// assert_eq!(game.time_until_flag(), Some(Duration::from_secs(612)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn time_until_flag(&self) -> Option<Duration> {
        if self.is_paused() { None } else { self.time_left_in_play() }
    }

    pub(super) fn time_left_in_play(&self) -> Option<Duration> {
        if !self.clock_runs_in_play() {
            return None;
        }
        self.clock()?.until_flag(self.turn().player())
    }

    /// The settings for a game that goes on with these clocks, as the next game of a match does.
    /// Each player starts with the time now left, unless time is counted by the turn.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use tictactoe_rules::prelude::*;
    ///
    /// let settings = Settings::default().with_time_control("sudden-death 60".parse()?);
    /// let mut first = Game::with_settings(Position::default(), settings);
    /// first.elapse(Duration::from_secs(15));
    /// let second = Game::with_settings(Position::default(), first.carried_settings());
    /// assert_eq!(second.time_until_flag(), Some(Duration::from_secs(45)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn carried_settings(&self) -> Settings {
        let mut settings = self.settings;
        if let Some(clock) = self.clock()
            && clock.control().limit_per_turn().is_none()
        {
            for player in Player::all(self.position().player_count()) {
                settings = settings.with_starting_time(player, clock.remaining(player));
            }
        }
        settings
    }

    /// The clocks as each of the [`moves`](Self::moves) left them.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let settings = Settings::default().with_time_control("increment 60 2".parse()?);
    /// let mut game = Game::with_settings(Position::default(), settings);
    /// game.play("b2".parse()?)?;
    /// let clock = game.clocks_after_moves().flatten().next().unwrap();
    /// assert_eq!(clock.remaining(Player::FIRST).as_secs(), 62);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn clocks_after_moves(&self) -> impl Iterator<Item = Option<Clock>> {
        let mut again =
            Self::begin(self.start().clone(), self.settings, self.version_1_events, self.version_2);
        self.events().filter_map(move |(_, event)| {
            again.rule_on(event).ok()?;
            event.played().map(|_| again.status.clock)
        })
    }
}
