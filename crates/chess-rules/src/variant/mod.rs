//! The seven variants of Lichess, and standard chess, in one position type.
//!
//! A [`Position`] knows its [`Variant`], so a server or a file can mix them. It has the same traits
//! as the [standard position](crate::Position), and under [`Variant::Standard`] the same texts,
//! keys, saves and order of moves.
//!
//! ```
//! use chess_rules::variant::prelude::*;
//!
//! let mut game = Game::new(Position::new(Variant::Atomic));
//! for text in ["Nf3", "a6", "Ne5", "a5", "Nxd7"] {
//!     game.play(game.position().parse_move(text)?)?;
//! }
//! assert_eq!(
//!     game.position().to_string(),
//!     "rn3bnr/1pp1pppp/8/p7/8/8/PPPPPPPP/RNBQKB1R b KQ - 0 3 atomic"
//! );
//! assert_eq!(game.position().outcome(), Some(Outcome::win(Player::FIRST, Ending::KingExploded)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod board;
mod draw;
pub(crate) mod ending;
mod entry;
mod format_2;
mod horde;
mod hosted;
mod illegal;
mod material;
mod moves;
mod notation;
mod packed;
pub mod pgn;
mod pocket;
mod position;
mod queries;
mod rules;
#[cfg(feature = "testing")]
mod sample;
mod setup;
mod state;
mod symmetry;

pub use ending::Ending;
pub use entry::{Cell, MoveDraft};
pub use moves::{IntoIter, Move, MoveList};
pub use packed::UnpackError;
pub use pocket::Pocket;
pub use position::Position;
pub use rules::{ParseVariantError, Variant};
pub use setup::{InvalidPosition, Setup};

/// The traits and types that nearly every program needs, in place of [`crate::prelude`].
pub mod prelude {
    pub use rules_core::prelude::*;

    pub use super::{Cell, Ending, Move, MoveList, Position, Variant};
    pub use crate::{Bitboard, ChessPosition, Piece, Role, Side, Square};
}
