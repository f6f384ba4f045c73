//! Position text: FEN.

pub(crate) mod mend;
pub(crate) mod read;
mod write;

pub use read::ParsePositionError;
pub use write::FenStyle;
