//! How much time the players have.

use core::fmt;
use core::ops::Deref;
use core::time::Duration;

/// How much time the players have.
///
/// A turn lasts until another player is to act, so a roll and the move after it are one turn.
///
/// The text of a time control, which is also its serde form, has its times in seconds.
///
/// ```
/// use std::time::Duration;
///
/// use rules_core::TimeControl;
///
/// let a_day = TimeControl::PerTurn { limit: Duration::from_secs(86_400) };
/// assert_eq!(a_day.to_string(), "per-turn 86400");
/// assert_eq!("per-move 300 60".parse(), Ok(TimeControl::FIVE_PLUS_ONE));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TimeControl {
    /// A fixed time for the whole game: `sudden-death 300`.
    SuddenDeath {
        /// Each player's time.
        base: Duration,
    },
    /// Time is added after each turn (Fischer): `increment 180 2`.
    Increment {
        /// Each player's time at the start.
        base: Duration,
        /// What each finished turn adds.
        increment: Duration,
    },
    /// The clock starts to run only some way into each turn (simple delay): `delay 600 12`.
    Delay {
        /// Each player's time.
        base: Duration,
        /// The free time of each turn.
        delay: Duration,
    },
    /// Once a turn has lasted `limit`, time may be called. The player loses `grace` after the call:
    /// `per-move 300 60`.
    PerMove {
        /// How long a turn may last before a call.
        limit: Duration,
        /// How long it may last after the call.
        grace: Duration,
    },
    /// A time limit per turn that needs no call, as in correspondence play: `per-turn 86400`.
    PerTurn {
        /// How long a turn may last.
        limit: Duration,
    },
    /// More time is added after a number of turns: `stages 40/5400+30 1800+30`.
    Stages(Stages),
}

impl TimeControl {
    /// The rule of refereed checkers: time may be called after five minutes, and one more is given.
    pub const FIVE_PLUS_ONE: Self =
        Self::PerMove { limit: Duration::from_secs(300), grace: Duration::from_secs(60) };

    /// What the clock goes back to after each turn, if time is counted by the turn.
    #[doc(hidden)]
    pub const fn limit_per_turn(&self) -> Option<Duration> {
        match *self {
            Self::PerMove { limit, .. } | Self::PerTurn { limit } => Some(limit),
            _ => None,
        }
    }

    /// The stage of a player who has finished this many turns, and whether it has only just begun.
    pub(super) fn stage_after(&self, turns: u32) -> (Stage, bool) {
        let only_stage = match *self {
            Self::SuddenDeath { base } => Stage::new(base),
            Self::Increment { base, increment } => Stage::new(base).with_increment(increment),
            Self::Delay { base, delay } => Stage::new(base).with_delay(delay),
            Self::PerMove { limit, .. } | Self::PerTurn { limit } => Stage::new(limit),
            Self::Stages(stages) => return stages.after(turns),
        };
        (only_stage, turns == 0)
    }
}

/// One of the [`Stages`] of a time control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stage {
    /// The time that a player gains on entering the stage.
    pub time: Duration,
    /// How many of the player's turns it lasts, or 0 for the rest of the game.
    pub turns: u32,
    /// What each finished turn adds.
    pub increment: Duration,
    /// The free time of each turn.
    pub delay: Duration,
}

impl Stage {
    /// A stage with this much time for the rest of the game.
    pub const fn new(time: Duration) -> Self {
        Self { time, turns: 0, increment: Duration::ZERO, delay: Duration::ZERO }
    }

    /// This stage, lasting `turns` turns.
    #[must_use]
    pub const fn with_turns(mut self, turns: u32) -> Self {
        self.turns = turns;
        self
    }

    /// This stage with time added after each turn.
    #[must_use]
    pub const fn with_increment(mut self, increment: Duration) -> Self {
        self.increment = increment;
        self
    }

    /// This stage with free time at the start of each turn.
    #[must_use]
    pub const fn with_delay(mut self, delay: Duration) -> Self {
        self.delay = delay;
        self
    }
}

const MAX_STAGES: usize = 3;

/// The one to three stages of a time control, used as a slice. Unused time carries over, and a last
/// stage that has a number of turns repeats.
///
/// ```
/// use std::time::Duration;
///
/// use rules_core::{Stage, Stages, TimeControl};
///
/// // 40 moves in 90 minutes, then 30 minutes for the rest, with 30 seconds added for each move.
/// let stage = |minutes: u64| {
///     Stage::new(Duration::from_secs(60 * minutes)).with_increment(Duration::from_secs(30))
/// };
/// let stages = Stages::new(&[stage(90).with_turns(40), stage(30)]).unwrap();
/// assert_eq!(TimeControl::Stages(stages).to_string(), "stages 40/5400+30 1800+30");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stages {
    stages: [Stage; MAX_STAGES],
    len: u8,
}

impl Stages {
    /// These stages, in order. `None` unless there are one to three, and each but the last has a
    /// number of turns.
    pub fn new(stages: &[Stage]) -> Option<Self> {
        let (_, earlier) = stages.split_last()?;
        if stages.len() > MAX_STAGES || earlier.iter().any(|stage| stage.turns == 0) {
            return None;
        }
        let mut padded = [Stage::new(Duration::ZERO); MAX_STAGES];
        padded[..stages.len()].copy_from_slice(stages);
        Some(Self { stages: padded, len: stages.len() as u8 })
    }

    fn after(&self, mut turns: u32) -> (Stage, bool) {
        let last = self[self.len() - 1];
        for &stage in &self[..self.len() - 1] {
            if turns < stage.turns {
                return (stage, turns == 0);
            }
            turns -= stage.turns;
        }
        let into_last = turns.checked_rem(last.turns).unwrap_or(turns);
        (last, into_last == 0)
    }
}

impl Deref for Stages {
    type Target = [Stage];

    fn deref(&self) -> &[Stage] {
        &self.stages[..usize::from(self.len)]
    }
}

impl fmt::Debug for Stages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
