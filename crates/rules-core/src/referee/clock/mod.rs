//! Game clocks. They are told how much time has passed and never read the system's.

mod control;
mod text;

use core::time::Duration;

pub use control::{Stage, Stages, TimeControl};
pub use text::ParseTimeControlError;
pub(crate) use text::Seconds;
pub use text::read_seconds;

use crate::rules::player::{MAX_PLAYERS, Player};

/// The clocks of a [`Game`](crate::Game), which runs them for the player whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "stored::Clock", try_from = "stored::Clock")
)]
pub struct Clock {
    control: TimeControl,
    remaining: [Duration; MAX_PLAYERS],
    /// How many turns each player has finished.
    turns: [u32; MAX_PLAYERS],
    player_count: u8,
    this_turn: Duration,
    called: bool,
}

impl Clock {
    pub(crate) fn new(control: TimeControl, player_count: u8) -> Self {
        let (first_stage, _) = control.stage_after(0);
        Self {
            control,
            remaining: [first_stage.time; MAX_PLAYERS],
            turns: [0; MAX_PLAYERS],
            player_count,
            this_turn: Duration::ZERO,
            called: false,
        }
    }

    /// The time control in force.
    pub const fn control(&self) -> TimeControl {
        self.control
    }

    /// What the player's clock shows, or zero if the game has no such player.
    ///
    /// Under [`TimeControl::PerMove`] it is the time until a call is allowed and, after a call, what
    /// is left of the grace.
    pub fn remaining(&self, player: Player) -> Duration {
        let known = player.index() < usize::from(self.player_count);
        if known { self.remaining[player.index()] } else { Duration::ZERO }
    }

    /// How long the current turn has lasted.
    pub const fn this_turn(&self) -> Duration {
        self.this_turn
    }

    /// Whether time has been called in the current turn.
    pub const fn is_called(&self) -> bool {
        self.called
    }

    pub(crate) fn turns(&self, player: Player) -> u32 {
        self.turns[player.index()]
    }

    /// How much longer `player`, whose turn it is, can take. `None` while a call is still needed.
    pub(crate) fn until_flag(&self, player: Player) -> Option<Duration> {
        if matches!(self.control, TimeControl::PerMove { .. }) && !self.called {
            return None;
        }
        Some(self.remaining(player).saturating_add(self.free_time(player)))
    }

    fn free_time(&self, player: Player) -> Duration {
        let (stage, _) = self.control.stage_after(self.turns(player));
        stage.delay.saturating_sub(self.this_turn)
    }

    /// What the player's clock would show if that player's turn ended now.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let settings = Settings::default().with_time_control("increment 60 2".parse()?);
    /// let game = Game::with_settings(Position::default(), settings);
    /// assert_eq!(game.clock().unwrap().remaining_after_turn(Player::FIRST).as_secs(), 62);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn remaining_after_turn(&self, player: Player) -> Duration {
        let mut after = *self;
        after.end_turn(player, true);
        after.remaining(player)
    }

    pub(crate) fn set(&mut self, player: Player, time: Duration) {
        self.remaining[player.index()] = time;
    }

    pub(crate) fn add(&mut self, player: Player, time: Duration) {
        self.set(player, self.remaining(player).saturating_add(time));
    }

    /// Lets time pass, and charges it to `player`.
    pub(crate) fn run(&mut self, player: Player, time: Duration) {
        let charged = time.saturating_sub(self.free_time(player));
        self.set(player, self.remaining(player).saturating_sub(charged));
        self.wait(time);
    }

    /// Lets time pass, and charges it to nobody.
    pub(crate) fn wait(&mut self, time: Duration) {
        self.this_turn = self.this_turn.saturating_add(time);
    }

    /// Starts the grace period. False if there is none, or it has already started.
    pub(crate) fn call(&mut self, player: Player) -> bool {
        let TimeControl::PerMove { grace, .. } = self.control else { return false };
        if self.called {
            return false;
        }
        self.called = true;
        self.set(player, grace);
        true
    }

    /// A turn in which the clock did not run earns no increment, but counts toward its stage.
    pub(crate) fn end_turn(&mut self, player: Player, was_running: bool) {
        let (stage, _) = self.control.stage_after(self.turns(player));
        if was_running {
            self.add(player, stage.increment);
        }
        self.turns[player.index()] = self.turns(player).saturating_add(1);
        let (next_stage, has_just_begun) = self.control.stage_after(self.turns(player));
        if has_just_begun {
            self.add(player, next_stage.time);
        }
        if let Some(limit) = self.control.limit_per_turn() {
            self.set(player, limit);
        }
        self.abandon_turn();
    }

    pub(crate) fn abandon_turn(&mut self) {
        self.this_turn = Duration::ZERO;
        self.called = false;
    }
}

#[cfg(feature = "serde")]
mod stored {
    use alloc::vec::Vec;
    use core::time::Duration;

    use super::{MAX_PLAYERS, TimeControl};

    #[derive(serde::Serialize, serde::Deserialize)]
    pub(super) struct Clock {
        control: TimeControl,
        remaining: Vec<Duration>,
        turns: Vec<u32>,
        this_turn: Duration,
        called: bool,
    }

    impl From<super::Clock> for Clock {
        fn from(clock: super::Clock) -> Self {
            let count = usize::from(clock.player_count);
            Self {
                control: clock.control,
                remaining: clock.remaining[..count].to_vec(),
                turns: clock.turns[..count].to_vec(),
                this_turn: clock.this_turn,
                called: clock.called,
            }
        }
    }

    impl TryFrom<Clock> for super::Clock {
        type Error = &'static str;

        fn try_from(stored: Clock) -> Result<Self, Self::Error> {
            let count = stored.remaining.len();
            if !(1..=MAX_PLAYERS).contains(&count) || stored.turns.len() != count {
                return Err("a clock has a time and a count of turns for each of 1 to 8 players");
            }
            let mut clock = Self::new(stored.control, count as u8);
            clock.remaining[..count].copy_from_slice(&stored.remaining);
            clock.turns[..count].copy_from_slice(&stored.turns);
            clock.this_turn = stored.this_turn;
            clock.called = stored.called;
            Ok(clock)
        }
    }
}
