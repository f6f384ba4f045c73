//! Move text: SAN, long algebraic notation and UCI.

mod error;
pub(crate) mod read;
pub(crate) mod write;

pub use error::ParseMoveError;
