//! `rules simulate`.

use std::io::{self, Write};
use std::time::Instant;

use indicatif::ProgressBar;
use rayon::prelude::*;
use rules_core::{Dice, Outcome, Player};
use rules_games::AnyPosition;
use serde_json::json;

use super::shared::thread_pool;
use crate::args::Simulate;
use crate::failure::{Context, Result};

/// Each run of this many games has dice of its own, whichever thread plays it.
const BATCH: u64 = 128;
/// How many of them `--observe` plays side by side.
const TABLES: u64 = 8;

#[derive(Clone, Copy, Default)]
struct Tally {
    wins: [u64; 8],
    draws: u64,
    truncated: u64,
    plies: u64,
    shortest: Option<u64>,
    longest: u64,
    /// The actions taken, with `--observe`.
    steps: u64,
}

impl Tally {
    fn add(&mut self, outcome: Option<Outcome<()>>, plies: u64) {
        match outcome.map(|outcome| outcome.winner()) {
            Some(Some(winner)) => self.wins[winner.index()] += 1,
            Some(None) => self.draws += 1,
            None => self.truncated += 1,
        }
        self.plies += plies;
        self.shortest = Some(self.shortest.unwrap_or(u64::MAX).min(plies));
        self.longest = self.longest.max(plies);
    }

    fn merge(self, other: Self) -> Self {
        Self {
            wins: std::array::from_fn(|player| self.wins[player] + other.wins[player]),
            draws: self.draws + other.draws,
            truncated: self.truncated + other.truncated,
            plies: self.plies + other.plies,
            shortest: self.shortest.into_iter().chain(other.shortest).min(),
            longest: self.longest.max(other.longest),
            steps: self.steps + other.steps,
        }
    }
}

fn play(start: &AnyPosition, mut dice: Dice, games: u64, max_plies: u64) -> Tally {
    let mut tally = Tally::default();
    for _ in 0..games {
        let (outcome, plies) = start.playout(&mut dice, max_plies);
        tally.add(outcome, plies);
    }
    tally
}

/// Plays random actions in a batch, which fills the observations and the masks.
fn observe(
    start: &AnyPosition,
    mut dice: Dice,
    games: u64,
    max_plies: u64,
) -> std::result::Result<Tally, rules_games::Error> {
    let tables = games.min(TABLES);
    let mut batch =
        start.env(Dice::from_random(&mut dice), max_plies)?.batch(tables as usize, &[])?;
    let mut storage = batch.storage();
    let mut tally = Tally::default();
    // The games that count are the first to start, since the first to end would be the short ones.
    let mut counts = vec![true; tables as usize];
    let mut to_start = games - tables;
    while counts.contains(&true) {
        batch.step(&batch.random_actions(&mut dice), &mut storage.buffers())?;
        for (counts, ended) in counts.iter_mut().zip(batch.ended()).filter(|(counts, _)| **counts) {
            tally.steps += 1;
            if let Some(game) = ended {
                tally.add(game.outcome, game.plies);
                *counts = to_start > 0;
                to_start = to_start.saturating_sub(1);
            }
        }
    }
    Ok(tally)
}

pub(super) fn run(start: &AnyPosition, options: &Simulate) -> Result<()> {
    let Simulate { games, seed, max_plies, .. } = *options;
    let pool = thread_pool(options.threads)?;
    let progress = ProgressBar::new(games);
    let play_batch = |batch| {
        let dice = Dice::new(seed).stream(batch);
        let size = BATCH.min(games - batch * BATCH);
        let tally = if options.observe {
            observe(start, dice, size, max_plies)
        } else {
            Ok(play(start, dice, size, max_plies))
        };
        progress.inc(size);
        tally
    };
    let began = Instant::now();
    let batches = (0..games.div_ceil(BATCH)).into_par_iter().map(play_batch);
    let tally = pool.install(|| batches.try_reduce(Tally::default, |a, b| Ok(a.merge(b))));
    let tally = tally.at("--observe")?;
    let seconds = began.elapsed().as_secs_f64();
    progress.finish_and_clear();

    let Tally { draws, truncated, plies, longest, .. } = tally;
    let wins = &tally.wins[..start.player_count().into()];
    let shortest = tally.shortest.unwrap_or(0);
    let mut out = io::stdout().lock();
    if options.json {
        let mut figures = json!({
            "games": games, "wins": wins, "draws": draws, "truncated": truncated, "plies": plies,
            "shortest": shortest, "longest": longest, "seed": seed, "seconds": seconds,
        });
        if options.observe {
            figures["steps"] = tally.steps.into();
        }
        return Ok(writeln!(out, "{figures}")?);
    }
    let winners =
        Player::all(start.player_count()).map(|p| format!("{} wins", start.player_name(p)));
    let others = [("draws".to_string(), &draws), (format!("cut at {max_plies}"), &truncated)];
    writeln!(out, "{:<16} {games:>10}", "games")?;
    for (label, &count) in winners.zip(wins).chain(others) {
        writeln!(out, "{label:<16} {count:>10} {:>6.2}%", 100.0 * count as f64 / games as f64)?;
    }
    let mean = plies as f64 / games as f64;
    writeln!(out, "{:<16} {mean:>10.1} (from {shortest} to {longest})", "plies a game")?;
    if options.observe {
        let speed = tally.steps as f64 / seconds.max(1e-9);
        writeln!(out, "{:<16} {speed:>10.0}", "steps a second")?;
    }
    let speed = plies as f64 / seconds.max(1e-9);
    Ok(writeln!(out, "{:<16} {speed:>10.0} (in {seconds:.2} s)", "plies a second")?)
}
