#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod board;
mod builder;
mod cube;
mod diagram;
mod enumerate;
mod gnu_id;
mod illegal;
mod judge;
mod list;
#[cfg(feature = "std")]
pub mod mat;
mod matches;
mod move_text;
mod moves;
mod point;
mod position;
mod roll;
mod rules;
mod setup;
mod state;
#[cfg(feature = "svg")]
mod svg;
mod text;
mod xgid;

pub use board::{Board, Win};
pub use builder::MoveBuilder;
pub use cube::{Cube, Offer};
pub use gnu_id::{GnuId, Resignation};
pub use illegal::IllegalMove;
pub use list::{BoardList, IntoIter, MoveList};
pub use matches::{Match, MatchError};
pub use move_text::ParseMoveError;
pub use moves::{Move, Play, Step};
pub use point::{Cell, ParsePointError, Point, Side};
pub use position::{Ending, Phase, Position};
pub use roll::{OpeningRoll, Roll};
pub use rules::{ParseRulesError, Redoubles, Rules, Variant};
pub use rules_core;
pub use setup::{InvalidPosition, Setup};
pub use xgid::ParsePositionError;

/// The traits and types that nearly every program needs.
pub mod prelude {
    pub use rules_core::prelude::*;

    pub use crate::{
        Board, BoardList, Ending, Match, Move, MoveBuilder, Point, Position, Roll, Rules, Side,
    };
}

#[cfg(feature = "serde")]
rules_core::serde_as_text!(Position, Move, Point, Cell, Roll, Rules, GnuId);
