//! Drawing the board.

mod diagram;
mod layout;
#[cfg(feature = "svg")]
mod svg;

pub(crate) use layout::layout;
