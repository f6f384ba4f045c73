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
mod cube;
mod draw;
mod entry;
mod generate;
pub mod guide;
mod hosted;
mod illegal;
#[cfg(feature = "std")]
pub mod mat;
mod matches;
mod moves;
mod notation;
mod numbering;
mod point;
mod position;
mod roll;
mod rules;
#[cfg(feature = "testing")]
mod sample;
mod setup;
mod state;
mod symmetry;
#[cfg(feature = "testing")]
pub mod testing;

pub use board::{Board, Win};
pub use cube::{Cube, Offer};
pub use entry::MoveDraft;
pub use illegal::IllegalMove;
pub use matches::{Match, MatchError};
pub use moves::{BoardList, IntoIter, Move, MoveList, Play, Step};
pub use notation::{GnuId, ParseMoveError, ParsePositionError, Resignation};
pub use numbering::Numbering;
pub use point::{Cell, ParsePointError, Point, Side};
pub use position::{Phase, Position};
pub use roll::{OpeningRoll, Roll};
pub use rules::{ParseRulesError, Redoubles, Rules, Variant};
pub use rules_core;
pub use setup::{InvalidPosition, Setup};
pub use state::Ending;

/// The traits and types that nearly every program needs.
pub mod prelude {
    pub use rules_core::prelude::*;

    pub use crate::{Board, BoardList, Ending, Match, Move, Point, Position, Roll, Rules, Side};
}
