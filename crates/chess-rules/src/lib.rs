//! [cookbook]: #cookbook
//! [manual]: guide::rules
#![doc = include_str!("../README.md")]
#![doc = ""]
#![doc = include_str!("../guide/cookbook.md")]
#![cfg_attr(
    all(feature = "serde", feature = "svg"),
    doc = include_str!("../guide/cookbook-features.md")
)]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

pub mod attacks;
mod bitboard;
mod board;
pub mod book;
mod codes;
mod draw;
mod entry;
pub mod epd;
mod generate;
pub mod guide;
mod hosted;
mod illegal;
mod legal;
mod mating;
mod moves;
mod notation;
#[cfg(feature = "openings")]
mod opening;
mod packed;
pub mod pgn;
mod piece;
mod position;
mod premove;
mod queries;
#[cfg(feature = "testing")]
mod sample;
mod setup;
mod sliders;
mod square;
mod state;
mod symmetry;
mod tables;
#[cfg(feature = "variants")]
pub mod variant;

pub use bitboard::{Bitboard, Squares};
pub use entry::{IntoSteps, MoveDraft, Step, Steps};
pub use illegal::IllegalMove;
pub use mating::CanMate;
pub use moves::{IntoIter, Move, MoveList};
pub use notation::{FenStyle, Language, ParseLanguageError, ParseMoveError, ParsePositionError};
#[cfg(feature = "openings")]
pub use opening::Opening;
pub use packed::UnpackError;
pub use piece::{Piece, Role, Side, Wing};
pub use position::Position;
pub use queries::ChessPosition;
pub use rules_core;
pub use setup::{InvalidPosition, Setup};
pub use square::{File, ParseSquareError, Rank, Square};
pub use state::Ending;

/// The traits and types that nearly every program needs.
pub mod prelude {
    pub use rules_core::prelude::*;

    pub use crate::{
        Bitboard, ChessPosition, Ending, Move, MoveList, Piece, Position, Role, Side, Square,
    };
}
