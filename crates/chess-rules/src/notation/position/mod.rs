//! Position text: FEN.

mod read;
mod write;

pub use read::ParsePositionError;
pub use write::FenStyle;
