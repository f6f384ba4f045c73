//! `rules perft`.

mod counting;
mod engine;
mod suite;
mod survey;
mod versus;

use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use rules_core::perft::CountError;
use rules_games::AnyPosition;

use self::counting::Counting;
use crate::args::Perft;
use crate::failure::{Result, tell};

pub(super) fn run(start: &AnyPosition, options: &Perft) -> Result<()> {
    let counting = Counting::new(start, options)?;
    if let Some(command) = &options.engine {
        return versus::run(start, command, &counting, options);
    }
    if let Some(path) = &options.suite {
        return suite::check(start, path, options.max_nodes, &counting, |_, _| Ok(None));
    }
    let depth = options.depth.unwrap_or(0);
    let began = Instant::now();
    let total = if options.divide && depth > 0 {
        print_parts(start, depth, &counting)?
    } else {
        counting.count(start, depth, "")?
    };
    let seconds = began.elapsed().as_secs_f64();
    if io::stderr().is_terminal() && seconds >= 0.01 {
        tell(format_args!(
            "{seconds:.2} s, {:.0} million nodes per second",
            total as f64 / seconds / 1e6
        ));
    }
    Ok(writeln!(io::stdout(), "{total}")?)
}

/// Prints the count under each first move, and returns their sum.
fn print_parts(start: &AnyPosition, depth: u32, counting: &Counting) -> Result<u64> {
    let moves = start.legal_moves();
    let mut total = 0_u64;
    for (index, mv) in moves.iter().enumerate() {
        let label = format!("move {} of {}", index + 1, moves.len());
        let count = counting.count(&mv.after(), depth - 1, &label)?;
        writeln!(io::stdout(), "{mv}: {count}")?;
        total = total.checked_add(count).ok_or(rules_games::Error::from(CountError::Overflow))?;
    }
    Ok(total)
}
