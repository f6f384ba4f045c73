//! The board as text and as a picture.

mod diagram;
mod layout;
#[cfg(feature = "svg")]
pub(crate) mod svg;

#[cfg(feature = "variants")]
pub(crate) use layout::GRID;
pub(crate) use layout::layout;
