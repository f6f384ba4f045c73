//! The settings that a table acts on.

use alloc::format;
use alloc::string::{String, ToString};
use core::time::Duration;

use super::clock::{Seconds, read_seconds};

/// What a [table](crate::guide::hosting#what-a-table-does-by-itself) does by itself. A bare
/// [`Game`](crate::Game) only keeps these rules.
///
/// Each field names its line in the [`Settings`](crate::Settings), with the default. Times are in
/// seconds, and `off` stands for `None` or `false`.
///
/// ```
/// use std::time::Duration;
///
/// use rules_core::Settings;
///
/// let mut settings = Settings::default();
/// settings.table.first_move_limit = Some(Duration::from_secs(30));
/// settings.table.max_plies = None;
/// # #[cfg(feature = "serde")]
/// assert_eq!(serde_json::to_string(&settings)?, r#"["first-move-limit 30","max-plies off"]"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TableRules {
    /// `forced-passes`: the table passes for a player who has no other move.
    pub forced_passes: bool,
    /// `strikes 3`: in a game of three or more, a player is put out on overrunning this many turns.
    /// Until then the table moves for the player.
    pub strikes: u8,
    /// `first-move-limit 900`: the game is aborted if a player's first move takes longer, or if the
    /// flag falls before it. A longer time limit for each turn takes its place.
    pub first_move_limit: Option<Duration>,
    /// `idle-limit 2592000`, or 30 days: a player whose move takes longer has abandoned the game,
    /// whatever the clocks show.
    pub idle_limit: Option<Duration>,
    /// `max-plies 10000`: a game that is not over after this many moves and rolls is aborted.
    pub max_plies: Option<u32>,
    /// `lag-quota 2`: how much [lag](crate::Request::lag_ms) each player can be forgiven. A quarter of
    /// it comes back with each move.
    pub lag_quota: Duration,
    /// `seed-wait 0`: how long the first roll waits for the players' [seeds](crate::Action::Seed).
    pub seed_wait: Duration,
}

impl Default for TableRules {
    fn default() -> Self {
        Self {
            forced_passes: true,
            strikes: 3,
            first_move_limit: Some(Duration::from_secs(15 * 60)),
            idle_limit: Some(Duration::from_secs(30 * 24 * 60 * 60)),
            max_plies: Some(10_000),
            lag_quota: Duration::from_secs(2),
            seed_wait: Duration::ZERO,
        }
    }
}

fn write_limit(limit: Option<impl ToString>) -> String {
    limit.map_or("off".into(), |limit| limit.to_string())
}

impl TableRules {
    /// A table that only throws the dice and runs the clocks. A save has these where it names no others.
    pub(crate) const NONE: Self = Self {
        forced_passes: false,
        strikes: 1,
        first_move_limit: None,
        idle_limit: None,
        max_plies: None,
        lag_quota: Duration::ZERO,
        seed_wait: Duration::ZERO,
    };

    /// How much of the quota comes back with each move.
    pub(crate) fn lag_regained(&self) -> Duration {
        self.lag_quota / 4
    }

    pub(super) fn lines(self) -> [String; 7] {
        // No `..`, so that a new rule does not compile until it is saved.
        let Self {
            forced_passes,
            strikes,
            first_move_limit,
            idle_limit,
            max_plies,
            lag_quota,
            seed_wait,
        } = self;
        [
            if forced_passes { "forced-passes" } else { "forced-passes off" }.into(),
            format!("strikes {strikes}"),
            format!("first-move-limit {}", write_limit(first_move_limit.map(Seconds))),
            format!("idle-limit {}", write_limit(idle_limit.map(Seconds))),
            format!("max-plies {}", write_limit(max_plies)),
            format!("lag-quota {}", Seconds(lag_quota)),
            format!("seed-wait {}", Seconds(seed_wait)),
        ]
    }

    /// `None` if the words are no line of these rules.
    pub(super) fn with_line(mut self, words: &[&str]) -> Option<Self> {
        match *words {
            ["forced-passes"] => self.forced_passes = true,
            ["forced-passes", "off"] => self.forced_passes = false,
            ["strikes", count] => self.strikes = count.parse().ok()?,
            ["first-move-limit", "off"] => self.first_move_limit = None,
            ["first-move-limit", time] => self.first_move_limit = Some(read_seconds(time)?),
            ["idle-limit", "off"] => self.idle_limit = None,
            ["idle-limit", time] => self.idle_limit = Some(read_seconds(time)?),
            ["max-plies", "off"] => self.max_plies = None,
            ["max-plies", count] => self.max_plies = Some(count.parse().ok()?),
            ["lag-quota", time] => self.lag_quota = read_seconds(time)?,
            ["seed-wait", time] => self.seed_wait = read_seconds(time)?,
            _ => return None,
        }
        Some(self)
    }
}
