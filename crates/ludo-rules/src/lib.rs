//! [cookbook]: #cookbook
//! [manual]: guide::rules
#![doc = include_str!("../README.md")]
#![doc = ""]
#![doc = include_str!("../guide/cookbook.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;

mod board;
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
mod packed;
mod position;
mod rules;
#[cfg(feature = "testing")]
mod sample;
mod setup;
mod state;
mod symmetry;

pub use board::{Board, ParseSpotError, Seat, Spot};
pub use cell::{Cell, ParseCellError};
pub use draw::{Piece, Square, SquareKind};
pub use entry::{IntoSteps, MoveDraft, Step, Steps};
pub use illegal::IllegalMove;
pub use moves::{IntoIter, Move, MoveList};
pub use notation::{ParseMoveError, ParsePositionError};
pub use position::Position;
pub use rules::{HouseRule, InvalidRules, Rules, Variant};
pub use rules_core;
pub use setup::{InvalidPosition, Setup};
pub use state::Ending;

/// The traits and types that nearly every program needs.
pub mod prelude {
    pub use rules_core::prelude::*;

    pub use crate::{
        Board, Cell, Ending, HouseRule, Move, Position, Rules, Seat, Spot, Step, Variant,
    };
}
