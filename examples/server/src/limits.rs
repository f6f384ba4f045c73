//! What clients may take of the server.

use std::time::Duration;

use rules_core::AnyGame;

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
    pub(crate) max_plies: usize,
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
    /// How long the server waits for the next move. It is never for ever, so every table ends.
    pub(crate) fn patience(&self, game: &dyn AnyGame) -> Duration {
        let seconds = if !game.has_started() {
            self.start_timeout
        } else if game.clock().is_none() {
            self.idle_timeout
        } else {
            self.turn_timeout
        };
        Duration::from_secs(seconds.into())
    }
}
