//! Game clocks. They are told how much time has passed and never read the system's.

use core::time::Duration;

use crate::player::{MAX_PLAYERS, Player};

/// How much time the players have.
///
/// A turn lasts until another player is to act, so a roll and the move after it are one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TimeControl {
    /// A fixed time for the whole game.
    SuddenDeath {
        /// Each player's time.
        base: Duration,
    },
    /// Time is added after each turn (Fischer).
    Increment {
        /// Each player's time at the start.
        base: Duration,
        /// What each finished turn adds.
        increment: Duration,
    },
    /// The clock starts to run only some way into each turn (simple delay).
    Delay {
        /// Each player's time.
        base: Duration,
        /// The free time of each turn.
        delay: Duration,
    },
    /// Once a turn has lasted `limit`, time may be called. The player loses `grace` after the call.
    PerMove {
        /// How long a turn may last before a call.
        limit: Duration,
        /// How long it may last after the call.
        grace: Duration,
    },
}

impl TimeControl {
    /// The rule of refereed checkers: time may be called after five minutes, and one more is given.
    pub const FIVE_PLUS_ONE: Self =
        Self::PerMove { limit: Duration::from_secs(300), grace: Duration::from_secs(60) };
}

/// The clocks of a [`Game`](crate::Game), which runs them for the player whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    remaining: [Duration; MAX_PLAYERS],
    player_count: u8,
    this_turn: Duration,
    called: bool,
}

impl Clock {
    pub(crate) fn new(control: TimeControl, player_count: u8) -> Self {
        let (TimeControl::SuddenDeath { base }
        | TimeControl::Increment { base, .. }
        | TimeControl::Delay { base, .. }
        | TimeControl::PerMove { limit: base, .. }) = control;
        let remaining = [base; MAX_PLAYERS];
        Self { control, remaining, player_count, this_turn: Duration::ZERO, called: false }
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

    /// How much longer `player`, whose turn it is, can take. `None` while a call is still needed.
    pub(crate) fn until_flag(&self, player: Player) -> Option<Duration> {
        let waits_for_call = matches!(self.control, TimeControl::PerMove { .. }) && !self.called;
        (!waits_for_call).then(|| self.remaining(player).saturating_add(self.free_time()))
    }

    fn free_time(&self) -> Duration {
        match self.control {
            TimeControl::Delay { delay, .. } => delay.saturating_sub(self.this_turn),
            _ => Duration::ZERO,
        }
    }

    pub(crate) fn run(&mut self, player: Player, time: Duration) {
        let charged = time.saturating_sub(self.free_time());
        self.remaining[player.index()] = self.remaining(player).saturating_sub(charged);
        self.this_turn = self.this_turn.saturating_add(time);
    }

    /// Starts the grace period, if a call is allowed now.
    pub(crate) fn call(&mut self, player: Player) -> bool {
        let TimeControl::PerMove { limit, grace } = self.control else { return false };
        let allowed = !self.called && self.this_turn >= limit;
        if allowed {
            self.called = true;
            self.remaining[player.index()] = grace;
        }
        allowed
    }

    pub(crate) fn end_turn(&mut self, player: Player) {
        let remaining = &mut self.remaining[player.index()];
        match self.control {
            TimeControl::Increment { increment, .. } => {
                *remaining = remaining.saturating_add(increment);
            }
            TimeControl::PerMove { limit, .. } => *remaining = limit,
            TimeControl::SuddenDeath { .. } | TimeControl::Delay { .. } => {}
        }
        self.abandon_turn();
    }

    pub(crate) fn abandon_turn(&mut self) {
        self.this_turn = Duration::ZERO;
        self.called = false;
    }
}
