//! `rules perft`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Instant;

use rayon::ThreadPool;
use rules_core::perft::{self, Suite};
use rules_core::support::counted;
use rules_core::{GameState, Notation};

use super::shared::thread_pool;
use crate::args::Perft;
use crate::failure::{Context, Failure, Result, tell};
use crate::files;

struct Counter(Option<ThreadPool>);

impl Counter {
    fn count(&self, position: &impl GameState, depth: u32) -> u64 {
        match &self.0 {
            Some(pool) => pool.install(|| perft::parallel(position, depth)),
            None => position.perft(depth),
        }
    }
}

pub(super) fn run<P: Notation>(start: &P, options: &Perft) -> Result<()> {
    let pool = if options.threads > 1 { Some(thread_pool(Some(options.threads))?) } else { None };
    let counter = Counter(pool);
    if let Some(path) = &options.suite {
        return check_suite::<P>(path, options.max_nodes.unwrap_or(u64::MAX), &counter);
    }
    let depth = options.depth.unwrap_or(0);
    let began = Instant::now();
    let mut out = io::stdout().lock();
    let mut total = 0;
    if options.divide && depth > 0 {
        for mv in start.legal_moves() {
            let count = counter.count(&start.play_unchecked(mv), depth - 1);
            writeln!(out, "{}: {count}", start.move_text(mv))?;
            total += count;
        }
    } else {
        total = counter.count(start, depth);
    }
    let seconds = began.elapsed().as_secs_f64();
    if io::stderr().is_terminal() && seconds >= 0.01 {
        tell(format_args!(
            "{seconds:.2} s, {:.0} million nodes per second",
            total as f64 / seconds / 1e6
        ));
    }
    Ok(writeln!(out, "{total}")?)
}

fn check_suite<P: Notation>(path: &Path, max_nodes: u64, counter: &Counter) -> Result<()> {
    let name = files::name(path);
    let mut suite = Suite::<_, P>::new(files::open(path)?);
    let mut right = 0;
    let mut skipped = 0;
    let mut faults = 0_u64;
    while let Some(case) = suite.next() {
        let place = format!("{name}, line {}", suite.line());
        let case = match case.at(&place) {
            Ok(case) => case,
            Err(failure) => {
                tell(failure);
                faults += 1;
                continue;
            }
        };
        for &(depth, expected) in &case.counts {
            if expected > max_nodes {
                skipped += 1;
                continue;
            }
            let count = counter.count(&case.position, depth);
            if count == expected {
                right += 1;
            } else {
                faults += 1;
                let id = case.id.clone().unwrap_or_else(|| case.position.to_string());
                tell(format_args!("{place} ({id}): depth {depth} gives {count}, not {expected}"));
            }
        }
    }
    // A closed pipe must not hide a failed check.
    let printed = writeln!(io::stdout(), "{right} right, {faults} wrong, {skipped} skipped");
    if faults > 0 {
        return Err(Failure::Input(format!("{name} has {}", counted(faults, "fault"))));
    }
    if right + skipped == 0 {
        return Err(Failure::Input(format!("{name} holds no counts")));
    }
    Ok(printed?)
}
