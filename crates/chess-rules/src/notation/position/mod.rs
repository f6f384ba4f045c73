//! Position text: FEN.

mod mend;
mod read;
mod write;

pub use read::ParsePositionError;
pub use write::FenStyle;
