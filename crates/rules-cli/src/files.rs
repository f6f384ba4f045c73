//! Opening inputs.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use same_file::Handle;

use crate::failure::{Context, Result};

pub(crate) fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// Opens a file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if is_standard_input(path) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).at(path.display())?))
}

/// Whether `path` is the file that `input` reads, under any name or through standard input.
pub(crate) fn is_input(path: &Path, input: &Path) -> bool {
    // Opening a named pipe would wait for its other end.
    let handle = |path: &Path| if path.is_file() { Handle::from_path(path).ok() } else { None };
    let input = if is_standard_input(input) { Handle::stdin().ok() } else { handle(input) };
    input.is_some() && handle(path) == input
}

/// What messages call an input.
pub(crate) fn name(path: &Path) -> String {
    if is_standard_input(path) { "standard input".into() } else { path.display().to_string() }
}
