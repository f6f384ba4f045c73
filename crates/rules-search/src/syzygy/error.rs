//! Why tables are refused, and why a position has no answer.

use std::io;
use std::path::PathBuf;
use std::string::String;

/// Why Syzygy tables cannot be opened.
///
/// ```
/// use rules_search::{OpenSyzygyError, Syzygy};
///
/// let refusal = Syzygy::open("no/such/folder").unwrap_err();
/// assert!(matches!(refusal, OpenSyzygyError::Io { .. } | OpenSyzygyError::Unsupported));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenSyzygyError {
    /// A folder or a table cannot be read.
    #[error("{}: {error}", path.display())]
    #[non_exhaustive]
    Io {
        /// The folder or the table.
        path: PathBuf,
        /// What the system says.
        error: io::Error,
    },
    /// This folder has no table.
    #[error("{}: there is no Syzygy table here, such as KQvK.rtbw", .0.display())]
    NoTables(PathBuf),
    /// This table is shorter than its header says.
    #[error("{}: the table is cut short", .0.display())]
    CutShort(PathBuf),
    /// This file is not the table that its name says.
    #[error("{}: the file is damaged, or is not the Syzygy table of that name", .0.display())]
    Damaged(PathBuf),
    /// The prober cannot be given this folder.
    #[error(
        "{}: the prober needs a path in UTF-8 without a colon, and on Windows one on the current drive",
        .0.display()
    )]
    Path(PathBuf),
    /// The prober does not build for this platform.
    #[error(
        "Syzygy tables can be probed only on x86-64, and on 64-bit ARM under macOS and Windows"
    )]
    Unsupported,
}

/// Why the tables have no answer for a position. [`Syzygy::probe`](crate::Syzygy::probe) has an example.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProbeError {
    /// A side may still castle, which the tables leave out.
    #[error("the tables do not cover positions with castling rights")]
    Castling,
    /// The position has this many men.
    #[error("the tables have at most seven men, and the position has {0}")]
    TooManyMen(usize),
    /// This file is needed, for the position or for one after a capture or a promotion.
    #[error("the table {0} is missing")]
    Missing(String),
    /// The prober fails, though the tables were there when they were opened.
    #[error("the tables cannot be read: a file is damaged, or has changed since it was opened")]
    Failed,
}
