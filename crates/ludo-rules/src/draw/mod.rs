//! Drawing the board: where each cell goes, a text diagram and an SVG picture.

mod diagram;
mod layout;
#[cfg(feature = "svg")]
mod svg;

pub(crate) use self::layout::layout;
pub use self::layout::{Piece, Square, SquareKind};
