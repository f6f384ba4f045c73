#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;

mod cell;
mod diagram;
mod moves;
mod notation;
mod position;
mod solve;
#[cfg(feature = "svg")]
mod svg;

pub use cell::{Cell, ParseCellError, Side, Symmetry};
pub use moves::{IllegalMove, IntoIter, Move, MoveList};
pub use notation::{ParseMoveError, ParsePositionError};
pub use position::{Ending, InvalidPosition, Position};
pub use rules_core;
pub use solve::Value;

/// The traits and types that nearly every program needs.
pub mod prelude {
    pub use rules_core::prelude::*;

    pub use crate::{Cell, Ending, Move, Position, Side};
}
