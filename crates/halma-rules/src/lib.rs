#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod board;
mod builder;
mod cell;
mod cpu;
mod diagram;
mod generate;
mod geometry;
mod layout;
mod moves;
mod notation;
mod position;
mod route;
mod rules;
mod set;
mod setup;
#[cfg(feature = "svg")]
mod svg;

pub use board::Board;
pub use builder::MoveBuilder;
pub use cell::{Cell, ParseCellError, Seat};
pub use moves::{IllegalMove, IntoIter, Move, MoveList, Step};
pub use notation::{ParseMoveError, ParsePositionError};
pub use position::{Ending, Position};
pub use rules::{HouseRule, InvalidRules, Rules, Variant};
pub use rules_core;
pub use setup::{InvalidPosition, Setup};

/// The traits and types that nearly every program needs.
pub mod prelude {
    pub use rules_core::prelude::*;

    pub use crate::{
        Board, Cell, Ending, HouseRule, Move, MoveBuilder, Position, Rules, Seat, Variant,
    };
}
