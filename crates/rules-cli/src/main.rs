//! The `rules` command. Each subcommand is written once, for any game.
//!
//! Imports flow one way: `commands`, then `args` and `bot`, `games`, `formats`, `files`, `failure`.

mod args;
mod bot;
mod commands;
mod failure;
mod files;
mod formats;
mod games;

use std::io::{self, Write};
use std::process::ExitCode;

use args::Command;
use failure::{Failure, Result};

fn run(command: Command) -> Result<()> {
    match command {
        Command::Game(command) => commands::run(&command),
        Command::Replay(options) => commands::replay::run(&options),
        Command::Games { json } => commands::games::run(json),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut args::definition(), "rules", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}

fn main() -> ExitCode {
    match run(args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            failure::tell(format_args!("rules: {failure}"));
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}
