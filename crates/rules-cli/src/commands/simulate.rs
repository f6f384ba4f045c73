//! `rules simulate`.

use std::io::{self, Write};
use std::time::Instant;

use indicatif::ProgressBar;
use rayon::prelude::*;
use rules_core::{Dice, GameState, Notation, Player, Playout};
use serde_json::json;

use super::shared::thread_pool;
use crate::args::Simulate;
use crate::failure::Result;

/// Each run of this many games has dice of its own, whichever thread plays it.
const BATCH: u64 = 128;

#[derive(Clone, Copy, Default)]
struct Tally {
    wins: [u64; 8],
    draws: u64,
    truncated: u64,
    plies: u64,
    shortest: Option<u64>,
    longest: u64,
}

impl Tally {
    fn add<P: GameState>(&mut self, game: &Playout<P>) {
        match game.outcome.map(|outcome| outcome.winner()) {
            Some(Some(winner)) => self.wins[winner.index()] += 1,
            Some(None) => self.draws += 1,
            None => self.truncated += 1,
        }
        self.plies += game.plies;
        self.shortest = Some(self.shortest.unwrap_or(u64::MAX).min(game.plies));
        self.longest = self.longest.max(game.plies);
    }

    fn merge(self, other: Self) -> Self {
        Self {
            wins: std::array::from_fn(|player| self.wins[player] + other.wins[player]),
            draws: self.draws + other.draws,
            truncated: self.truncated + other.truncated,
            plies: self.plies + other.plies,
            shortest: self.shortest.into_iter().chain(other.shortest).min(),
            longest: self.longest.max(other.longest),
        }
    }
}

pub(super) fn run<P: Notation>(start: &P, options: &Simulate) -> Result<()> {
    let Simulate { games, seed, max_plies, .. } = *options;
    let pool = thread_pool(options.threads)?;
    let progress = ProgressBar::new(games);
    let play_batch = |batch| {
        let mut dice = Dice::new(seed).stream(batch);
        let mut tally = Tally::default();
        let size = BATCH.min(games - batch * BATCH);
        for _ in 0..size {
            tally.add(&start.playout(&mut dice, max_plies));
        }
        progress.inc(size);
        tally
    };
    let began = Instant::now();
    let batches = (0..games.div_ceil(BATCH)).into_par_iter();
    let tally = pool.install(|| batches.map(play_batch).reduce(Tally::default, Tally::merge));
    let seconds = began.elapsed().as_secs_f64();
    progress.finish_and_clear();

    let Tally { draws, truncated, plies, longest, .. } = tally;
    let wins = &tally.wins[..start.player_count().into()];
    let shortest = tally.shortest.unwrap_or(0);
    let mut out = io::stdout().lock();
    if options.json {
        let figures = json!({
            "games": games, "wins": wins, "draws": draws, "truncated": truncated, "plies": plies,
            "shortest": shortest, "longest": longest, "seed": seed, "seconds": seconds,
        });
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
    let speed = plies as f64 / seconds.max(1e-9);
    Ok(writeln!(out, "{:<16} {speed:>10.0} (in {seconds:.2} s)", "plies a second")?)
}
