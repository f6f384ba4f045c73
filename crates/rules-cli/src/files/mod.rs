//! Opening inputs, and replacing outputs without risk to the old file.

mod replacement;

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use same_file::Handle;

pub(crate) use self::replacement::Replacement;
use crate::failure::{Context, Result};

/// The extensions that follow a compressed file's own.
pub(crate) const COMPRESSED: [&str; 3] = ["gz", "zst", "zstd"];

pub(crate) fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// Opens a file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>> {
    if is_standard_input(path) {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(File::open(path).at(path.display())?))
}

/// What `input` holds, if its first bytes are those of gzip or zstd, and otherwise `input` itself.
pub(crate) fn decompressed(mut input: impl Read + 'static) -> io::Result<Box<dyn Read>> {
    /// More than a signature, since a `TextReader` tells what a file holds from its first read.
    const HEAD: u64 = 1024;

    let mut head = Vec::new();
    input.by_ref().take(HEAD).read_to_end(&mut head)?;
    let whole = Cursor::new(head.clone()).chain(input);
    Ok(match head[..] {
        [0x1f, 0x8b, ..] => Box::new(Compressed("gzip", MultiGzDecoder::new(whole))),
        // A frame, or a skippable frame (RFC 8878, section 3.1).
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            Box::new(Compressed("zstd", zstd::Decoder::new(whole)?))
        }
        _ => Box::new(whole),
    })
}

/// A decoder whose errors name its kind of compression.
struct Compressed<R>(&'static str, R);

impl<R: Read> Read for Compressed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(kind, decoder) = self;
        decoder.read(buffer).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot decompress the {kind} data: {error}"))
        })
    }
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

pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
