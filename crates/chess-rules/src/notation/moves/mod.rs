//! Move text: SAN, long algebraic notation and UCI.

mod error;
pub(crate) mod read;
mod usual;
pub(crate) mod write;

pub use error::ParseMoveError;
