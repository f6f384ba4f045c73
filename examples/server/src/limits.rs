//! What clients may take of the server.

use std::time::Duration;

use rules_core::Settings;

const MAX_LAG_QUOTA: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct Limits {
    /// The largest request body
    #[arg(long, value_name = "BYTES", default_value_t = 4096)]
    pub(crate) max_request: usize,
    /// The most unfinished tables
    #[arg(long, value_name = "COUNT", default_value_t = 10_000)]
    pub(crate) max_tables: u32,
    /// The most open streams of events
    #[arg(long, value_name = "COUNT", default_value_t = 20_000)]
    pub(crate) max_streams: u32,
    /// A game that is not over after this many moves and rolls is aborted
    #[arg(long, value_name = "COUNT", default_value_t = 5000)]
    max_plies: u32,
    /// The game is aborted if a player's first move takes longer
    #[arg(long, value_name = "SECONDS", default_value_t = 600)]
    start_timeout: u32,
    /// Without clocks, a player whose move takes longer has abandoned the game
    #[arg(long, value_name = "SECONDS", default_value_t = 3600)]
    idle_timeout: u32,
    /// The same with clocks, however much time they show
    #[arg(long, value_name = "SECONDS", default_value_t = 7 * 24 * 3600)]
    turn_timeout: u32,
}

impl Limits {
    /// These settings, with no limit looser than the server's. So every table ends.
    pub(crate) fn tighten(&self, mut settings: Settings) -> Settings {
        let seconds = |count: u32| Duration::from_secs(count.into());
        let idle =
            if settings.time_control.is_some() { self.turn_timeout } else { self.idle_timeout };
        let rules = &mut settings.table;
        rules.max_plies = at_most(rules.max_plies, self.max_plies);
        rules.first_move_limit = at_most(rules.first_move_limit, seconds(self.start_timeout));
        rules.idle_limit = at_most(rules.idle_limit, seconds(idle));
        rules.seed_wait = rules.seed_wait.min(seconds(self.start_timeout));
        rules.lag_quota = rules.lag_quota.min(MAX_LAG_QUOTA);
        settings
    }
}

fn at_most<T: Ord + Copy>(asked: Option<T>, most: T) -> Option<T> {
    Some(asked.map_or(most, |asked| asked.min(most)))
}
