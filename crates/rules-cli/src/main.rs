//! The `rules` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    rules_cli::main(&rules_games::Games::all())
}
