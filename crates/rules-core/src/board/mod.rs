//! Boards: entering a move on one, drawing it, and turning it.

pub(crate) mod diagram;
pub mod entry;
#[cfg(feature = "svg")]
pub mod svg;
pub(crate) mod symmetry;
