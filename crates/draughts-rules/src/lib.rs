//! [cookbook]: #cookbook
//! [manual]: guide::rules
#![doc = include_str!("../README.md")]
#![doc = ""]
#![doc = include_str!("../guide/cookbook.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod board;
mod codes;
mod draw;
mod draws;
mod entry;
mod format_2;
mod generate;
mod geometry;
pub mod guide;
mod hosted;
mod illegal;
mod memo;
mod moves;
mod notation;
pub mod pdn;
mod piece;
mod position;
mod route;
mod rules;
#[cfg(any(test, feature = "testing"))]
mod sample;
mod set;
mod setup;
mod square;
mod state;
mod symmetry;
mod tangle;

pub use entry::MoveDraft;
pub use illegal::{CaptureRule, IllegalMove};
pub use moves::{IntoIter, Move, MoveList, Step};
pub use notation::{ParseMoveError, ParsePositionError};
pub use piece::{Piece, Role, Side};
pub use position::Position;
pub use rules::{ParseVariantError, Variant};
pub use rules_core;
pub use setup::{InvalidPosition, Setup};
pub use square::{ParseSquareError, Square, Squares};
pub use state::Ending;

/// The traits and types that nearly every program needs.
pub mod prelude {
    pub use rules_core::prelude::*;

    pub use crate::{Ending, Move, Piece, Position, Role, Side, Square, Variant};
}
