//! Move text: SAN, long algebraic notation and UCI.

mod read;
mod write;

pub use read::ParseMoveError;
