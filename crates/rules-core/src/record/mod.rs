//! Annotated games of two players, as PGN and its close relative PDN hold them.
//!
//! A [`Record`] is a tree of moves with tags and comments. It keeps what a [`Game`](crate::Game)
//! would refuse, such as null moves and play past a draw. A [`Format`] supplies what differs from
//! game to game; the chess, checkers and draughts crates each have one, and their `pgn` and `pdn`
//! modules are the place to start.
//!
//! A game in a file is read as written, or mended with a [`Warning`], or refused with the cause. The
//! [manual](crate::guide::records) lists what falls under each.

mod commands;
mod convert;
mod format;
pub mod limits;
pub mod pdn;
#[cfg(feature = "std")]
mod read;
mod scan;
mod score;
mod spelling;
mod tags;
mod tree;
mod warning;
mod write;

pub use commands::{Evaluation, InvalidCommand};
pub use convert::ToGameError;
pub use format::{Dialect, Format};
#[cfg(feature = "std")]
pub use read::{Fault, RawGame, ReadError, Reader, Summary, Text, Visitor};
pub use score::Score;
pub use tags::{InvalidTagName, Tags};
pub use tree::{Node, NodeId, Ply, Record};
pub use warning::{Warning, WarningKind};
