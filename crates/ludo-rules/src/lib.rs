#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;

mod board;
mod diagram;
mod grid;
mod moves;
mod notation;
mod packed;
mod play;
mod position;
mod rules;
mod setup;
mod steps;
#[cfg(feature = "svg")]
mod svg;

pub use board::{Board, ParseSpotError, Seat, Spot};
pub use grid::{Cell, ParseCellError, Piece, Square, SquareKind};
pub use moves::{IllegalMove, IntoIter, Move, MoveList};
pub use notation::{ParseMoveError, ParsePositionError};
pub use position::{Ending, Position};
pub use rules::{HouseRule, InvalidRules, Rules, Variant};
pub use rules_core;
pub use setup::{InvalidPosition, Setup};
pub use steps::{IntoSteps, Step, Steps};

/// The traits and types that nearly every program needs.
pub mod prelude {
    pub use rules_core::prelude::*;

    pub use crate::{
        Board, Cell, Ending, HouseRule, Move, Position, Rules, Seat, Spot, Step, Variant,
    };
}
