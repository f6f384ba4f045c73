//! How much the page takes from a file, a link or the browser's storage.

use crate::Result;

/// The most bytes in a file, a pasted text, or a link once it is decompressed.
pub(crate) const MAX_BYTES: usize = 2_000_000;
/// The most games in a file.
pub(crate) const MAX_GAMES: usize = 5_000;
/// The most moves and rolls in a game. Some games can go on for ever by legal moves.
pub(crate) const MAX_PLIES: usize = 10_000;

pub(crate) fn check_size(what: &str, bytes: &[u8]) -> Result<()> {
    if bytes.len() > MAX_BYTES {
        let megabytes = MAX_BYTES / 1_000_000;
        return Err(format!("{what} is larger than the limit of {megabytes} MB").into());
    }
    Ok(())
}
