//! The board as text and as a picture.

mod areas;
mod diagram;
mod layout;
#[cfg(feature = "svg")]
mod svg;

pub(crate) use areas::layout;
