//! `rules perft chess --engine` without a depth: testing all that the engine plays, for some time.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use chess_rules::variant::prelude::*;
use indicatif::ProgressBar;
use rules_core::support::counted;
use rules_core::testing::{Fault, Trial};

use super::engine::{Engine, Mode};
use super::versus::differs;
use crate::failure::{Context, Result, tell};

/// One kind of chess is tested for so long at a stretch, since an option may be slow to change.
const STRETCH: Duration = Duration::from_millis(100);

/// One kind of chess, and how far its test has come.
struct Subject {
    mode: Mode,
    trials: Box<dyn Iterator<Item = Trial<Position>>>,
    /// Its part of the time, relative to the others.
    share: u32,
    spent: Duration,
    passed: u64,
    has_passed_suite: bool,
}

impl Subject {
    fn new(start: &Position, share: u32) -> Self {
        Self {
            mode: Mode::of(start),
            trials: Box::new(Trial::all(start)),
            share,
            spent: Duration::ZERO,
            passed: 0,
            has_passed_suite: false,
        }
    }

    /// Runs at least one trial, and goes on until `deadline`.
    fn test(&mut self, engine: &mut Engine, deadline: Instant) -> Result<Option<Fault>> {
        let began = Instant::now();
        engine.set_mode(self.mode)?;
        let variant = self.mode.variant;
        let read = |fen: &str| Position::from_fen(variant, fen).at(fen);
        for trial in &mut self.trials {
            let found = trial.run(|fen, moves, depth| engine.divide(&read(fen)?, moves, depth))?;
            if let Some(mut fault) = found {
                fault.moves = engine.spell(&read(&fault.position)?, &fault.moves)?.0;
                return Ok(Some(fault));
            }
            self.passed += 1;
            self.has_passed_suite = !trial.is_essential();
            if Instant::now() >= deadline {
                break;
            }
        }
        self.spent += began.elapsed();
        Ok(None)
    }
}

/// Tests the rules of `only`, or else every kind of chess that the engine offers.
pub(super) fn run(engine: &mut Engine, only: Option<&Position>, time: Duration) -> Result<()> {
    let mut subjects = match only {
        Some(start) => vec![Subject::new(start, 1)],
        None => offered(engine),
    };
    let spinner = ProgressBar::new_spinner();
    spinner.enable_steady_tick(Duration::from_millis(200));
    let deadline = Instant::now() + time;
    while let Some(subject) = subjects.iter_mut().min_by_key(|it| it.spent / it.share) {
        spinner.set_message(format!("testing {}", subject.mode));
        if let Some(fault) = subject.test(engine, deadline.min(Instant::now() + STRETCH))? {
            spinner.finish_and_clear();
            if subject.mode == Mode::default() {
                return Err(differs(fault));
            }
            return Err(differs(format_args!("{fault}\nvariant: {}", subject.mode)));
        }
        if Instant::now() >= deadline {
            break;
        }
    }
    spinner.finish_and_clear();
    report(&subjects)
}

fn offered(engine: &Engine) -> Vec<Subject> {
    let mut subjects = vec![Subject::new(&Position::default(), 8)];
    let chess960 = Position::variant("chess960-0").expect("there are 960 starts");
    match engine.lacks(Mode::of(&chess960)) {
        Some(why) => tell(format_args!("skipped chess960: {why}")),
        None => subjects.push(Subject::new(&chess960, 3)),
    }
    let mut skipped = Vec::new();
    for &variant in Variant::ALL.iter().filter(|&&variant| variant != Variant::Standard) {
        let start = Position::new(variant);
        match engine.lacks(Mode::of(&start)) {
            Some(_) => skipped.push(variant.name()),
            None => subjects.push(Subject::new(&start, 1)),
        }
    }
    if !skipped.is_empty() {
        let names = skipped.join(", ");
        tell(format_args!("skipped {names}: the engine does not offer that as a `UCI_Variant`"));
    }
    subjects
}

fn report(subjects: &[Subject]) -> Result<()> {
    for Subject { mode, passed, has_passed_suite, .. } in subjects {
        if !has_passed_suite {
            tell(format_args!(
                "the time ran out among the built-in positions of {mode}; raise --seconds"
            ));
        }
        writeln!(io::stdout(), "{mode}: {} passed", counted(*passed, "test"))?;
    }
    Ok(writeln!(io::stdout(), "the engine agrees")?)
}
