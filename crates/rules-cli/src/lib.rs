#![doc = include_str!("../README.md")]

mod args;
mod commands;
mod failure;
mod files;
mod replacement;

use std::io;
use std::process::ExitCode;

use failure::Failure;
pub use rules_games;
use rules_games::Games;

/// Runs the command that the program's arguments ask for, on these games, and gives its exit status.
///
/// ```no_run
/// use rules_cli::rules_games::{Games, Parts};
/// # type MyGame = backgammon_rules::Position;
///
/// fn main() -> std::process::ExitCode {
///     rules_cli::main(&Games::new().with(Parts::<MyGame>::new()))
/// }
/// ```
pub fn main(games: &Games) -> ExitCode {
    match commands::run(games, args::parse(games)) {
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
