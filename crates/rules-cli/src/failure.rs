//! Why the command stops, and how it says so.

use std::fmt::Display;
use std::io::{self, Write};

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// Bad input or a failed check: exit status 1.
    #[error("{0}")]
    Input(String),
    /// Options that do not go together: exit status 2.
    #[error("{0}")]
    Usage(String),
    /// Standard output failed. Errors of other files go through [`Context`], which names the file.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

/// Turns an error into bad input, with the place where it was found in front.
pub(crate) trait Context<T> {
    fn at(self, place: impl Display) -> Result<T>;
}

impl<T, E: Display> Context<T> for std::result::Result<T, E> {
    fn at(self, place: impl Display) -> Result<T> {
        self.map_err(|error| Failure::Input(format!("{place}: {error}")))
    }
}

/// Without control characters, since those from a file must not steer the terminal.
pub(crate) fn printable(line: &str) -> String {
    line.replace(char::is_control, "\u{fffd}")
}

/// Writes a line to standard error.
pub(crate) fn tell(message: impl Display) {
    let message = printable(&message.to_string()) + "\n";
    // If standard error is closed there is nobody left to tell.
    let _ = io::stderr().write_all(message.as_bytes());
}

/// `1 ply` or `2 plies`.
pub(crate) fn count_plies(count: u64) -> String {
    if count == 1 { "1 ply".into() } else { format!("{count} plies") }
}
