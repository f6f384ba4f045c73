//! Counting, printing and copying the games of one input, in their order.

use std::io::{self, BufWriter, StdoutLock, Write};

use indicatif::ProgressBar;
use rules_core::support::counted;
use rules_games::{Converted, Reader, Writer};

use super::verdict::{Judge, Verdict};
use crate::failure::{Context, Failure, Result, count_plies, printable, tell};
use crate::replacement::Replacement;

pub(super) struct Tally<'a> {
    options: &'a Judge<'a>,
    writer: Writer,
    output: Option<Replacement>,
    /// `None` once its reader has gone. The check goes on, for the exit status and `--output`.
    out: Option<BufWriter<StdoutLock<'static>>>,
    progress: ProgressBar,
    games: u64,
    faulty: u64,
    with_warnings: u64,
    written: u64,
    plies: u64,
}

impl<'a> Tally<'a> {
    pub(super) fn new(
        options: &'a Judge<'a>,
        output: Option<Replacement>,
        progress: ProgressBar,
    ) -> Self {
        Self {
            options,
            writer: Writer::default(),
            output,
            out: Some(BufWriter::new(io::stdout().lock())),
            progress,
            games: 0,
            faulty: 0,
            with_warnings: 0,
            written: 0,
            plies: 0,
        }
    }

    pub(super) fn record(&mut self, verdict: Verdict) -> Result<()> {
        self.games += 1;
        self.plies += verdict.plies;
        self.faulty += u64::from(verdict.is_faulty);
        self.with_warnings += u64::from(verdict.has_warnings && !verdict.is_faulty);
        for message in verdict.messages {
            self.progress.suspend(|| tell(message));
        }
        if let Some((file, copy)) = self.output.as_mut().zip(verdict.copy) {
            for warning in copy.iter().flat_map(Converted::warnings) {
                let message = format!("warning: in the copy of game {}: {warning}", verdict.number);
                self.progress.suspend(|| tell(message));
            }
            match copy.and_then(|game| self.writer.write(game)) {
                Ok(text) => {
                    file.write(&text)?;
                    self.written += 1;
                }
                Err(why) => {
                    let message = format!("game {} is not written: {why}", verdict.number);
                    self.progress.suspend(|| tell(message));
                }
            }
        }
        if let Some(line) = verdict.json {
            self.print(|out| writeln!(out, "{line}"))?;
        }
        let is_settled = self.out.is_none() && self.output.is_none() && self.faulty > 0;
        if is_settled {
            return Err(Failure::Input(format!("{} has a faulty game", self.options.name)));
        }
        Ok(())
    }

    fn print(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let Some(out) = &mut self.out else { return Ok(()) };
        match write(out) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.out = None,
            other => other?,
        }
        Ok(())
    }

    fn summary(&self, passed_over: u64) -> String {
        let games = counted(self.games, "game");
        let valid = self.games - self.faulty;
        let plies = count_plies(self.plies);
        let mut summary =
            format!("{games} checked: {valid} valid, {} faulty, {plies}", self.faulty);
        if self.with_warnings > 0 {
            summary += &format!("; {} with warnings", self.with_warnings);
        }
        if passed_over > 0 {
            summary += &format!("; {passed_over} passed over");
        }
        if let Some(file) = &self.output {
            summary += &format!("; {} written to {}", self.written, printable(&file.name));
            if self.written == 0 {
                summary += ", which is left as it was";
            }
        }
        summary
    }

    pub(super) fn finish(mut self, reader: &Reader<'_>) -> Result<()> {
        self.progress.finish_and_clear();
        self.print(|out| out.flush())?;
        let name = self.options.name;
        if self.games + reader.passed_over() == 0 {
            return Err(Failure::Input(format!("{name} holds no games")));
        }
        if reader.is_cut_short() {
            self.written = 0;
        }
        let summary = self.summary(reader.passed_over());
        let mut left_out = 0;
        if let Some(file) = self.output.take() {
            left_out = self.games - self.faulty - self.written;
            if self.written > 0 {
                file.finish()?;
            }
        }
        if self.options.json {
            tell(summary);
        } else {
            self.print(|out| writeln!(out, "{summary}"))?;
            self.print(|out| out.flush())?;
        }
        if self.faulty > 0 {
            return Err(Failure::Input(format!(
                "{name} has {}",
                counted(self.faulty, "faulty game")
            )));
        }
        if left_out > 0 {
            return Err(format!("{} could not be written", counted(left_out, "game"))).at(name);
        }
        Ok(())
    }
}
