//! Counting with the threads and the table that the flags ask for.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::ThreadPool;
use rules_games::{AnyCounter, AnyPosition, Error};

use crate::args::Perft;
use crate::commands::shared::thread_pool;
use crate::failure::{Context, Failure, Result};

/// A count that is over sooner shows no progress bar.
const QUIET_TIME: Duration = Duration::from_millis(500);

const BAR_STEPS: u64 = 1000;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error.to_string())
    }
}

pub(super) struct Counting {
    counter: AnyCounter,
    pool: ThreadPool,
    style: ProgressStyle,
}

impl Counting {
    pub(super) fn new(game: &AnyPosition, options: &Perft) -> Result<Self> {
        let megabytes = options.hash.unwrap_or(0);
        let bytes = usize::try_from(u64::from(megabytes) << 20).unwrap_or(usize::MAX);
        let mut counter = game.counter(bytes).at(format_args!("--hash {megabytes}"))?;
        if options.threads > 1 {
            counter = counter.parallel();
        }
        let template = "{wide_bar} {percent}% {elapsed} {msg}";
        let style = ProgressStyle::with_template(template).at("cannot show progress")?;
        Ok(Self { counter, pool: thread_pool(Some(options.threads))?, style })
    }

    /// Counts, with a progress bar that carries `label` if it takes long.
    pub(super) fn count(
        &self,
        position: &AnyPosition,
        depth: u32,
        label: &str,
    ) -> Result<u64, Error> {
        let bar = ProgressBar::new(BAR_STEPS).with_style(self.style.clone());
        let bar = bar.with_message(label.to_string());
        let show = |share: f64| {
            if bar.elapsed() > QUIET_TIME {
                bar.set_position((share * BAR_STEPS as f64) as u64);
            }
        };
        let count = self.with(|counter| counter.count(position, depth, &show));
        bar.finish_and_clear();
        count
    }

    /// Runs `work` on the threads.
    pub(super) fn with<T: Send>(&self, work: impl FnOnce(&AnyCounter) -> T + Send) -> T {
        self.pool.install(|| work(&self.counter))
    }
}
