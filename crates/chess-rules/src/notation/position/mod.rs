//! Position text: FEN.

pub(crate) mod read;
pub(crate) mod repair;
mod write;

pub use read::ParsePositionError;
pub use write::FenStyle;
