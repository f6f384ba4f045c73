//! [cookbook]: #cookbook
//! [manual]: guide::rules
#![doc = include_str!("../README.md")]
#![doc = ""]
#![doc = include_str!("../guide/cookbook.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;

mod cell;
mod codes;
mod draw;
mod entry;
mod generate;
pub mod guide;
mod hosted;
mod illegal;
mod moves;
mod notation;
mod position;
#[cfg(feature = "testing")]
mod sample;
mod setup;
mod solve;
mod state;
mod symmetry;

pub use cell::{Cell, ParseCellError, Side};
pub use entry::MoveDraft;
pub use illegal::IllegalMove;
pub use moves::{IntoIter, Move, MoveList};
pub use notation::{ParseMoveError, ParsePositionError};
pub use position::Position;
pub use rules_core;
pub use setup::InvalidPosition;
pub use solve::Value;
pub use state::Ending;

/// The traits and types that nearly every program needs.
pub mod prelude {
    pub use rules_core::prelude::*;

    pub use crate::{Cell, Ending, Move, Position, Side};
}
