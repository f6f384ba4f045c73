//! Annotated games of two players, as PGN and its close relative PDN hold them.
//!
//! A [`Record`] is a tree of moves with tags and comments. It keeps what a [`Game`](crate::Game)
//! would refuse, such as null moves and play past a draw. A [`Format`] supplies what differs from
//! game to game; the chess and checkers crates each have one, and their `pgn` and `pdn` modules are
//! the place to start.

mod convert;
#[cfg(feature = "std")]
mod error;
mod format;
#[cfg(feature = "std")]
mod lexer;
pub mod limits;
#[cfg(feature = "std")]
mod reader;
#[cfg(feature = "std")]
mod source;
mod tags;
mod tree;
#[cfg(feature = "std")]
mod visitor;
mod writer;

pub use convert::ToGameError;
#[cfg(feature = "std")]
pub use error::{Fault, ReadError};
pub use format::{Dialect, Format, Score};
#[cfg(feature = "std")]
pub use reader::{Reader, Summary};
pub use tags::{InvalidTagName, Tags};
pub use tree::{Node, NodeId, Ply, Record};
#[cfg(feature = "std")]
pub use visitor::{Text, Visitor};
