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

mod ballot;
mod board;
mod codes;
mod conduct;
mod draw;
mod entry;
mod generate;
pub mod guide;
mod hosted;
mod illegal;
mod moves;
mod notation;
pub mod pdn;
mod piece;
mod position;
mod referee;
mod rules;
#[cfg(feature = "testing")]
mod sample;
mod setup;
mod square;
mod state;
mod symmetry;

pub use ballot::{Ballot, BallotStatus, Deck};
pub use entry::MoveDraft;
pub use illegal::IllegalMove;
pub use moves::{IntoIter, InvalidPath, Move, MoveList, Step};
pub use notation::{ParseMoveError, ParsePositionError};
pub use piece::{Piece, Role, Side};
pub use position::Position;
pub use referee::{Foul, Penalty, Referee, RefereeError, Ruling};
pub use rules::{ParseRulesError, Rules};
pub use rules_core;
pub use setup::{InvalidPosition, Setup};
pub use square::{ParseSquareError, Square, Squares};
pub use state::Ending;

/// The traits and types that nearly every program needs.
pub mod prelude {
    pub use rules_core::prelude::*;

    pub use crate::{Ending, Move, Piece, Position, Role, Rules, Side, Square};
}
