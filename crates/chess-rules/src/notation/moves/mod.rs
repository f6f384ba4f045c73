//! Move text: SAN, long algebraic notation and UCI.

pub(crate) mod read;
pub(crate) mod write;

pub use read::ParseMoveError;
