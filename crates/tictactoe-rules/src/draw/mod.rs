//! Drawing the board: where each cell goes, a text diagram and an SVG picture.

mod diagram;
#[cfg(feature = "svg")]
mod layout;
#[cfg(feature = "svg")]
mod svg;
