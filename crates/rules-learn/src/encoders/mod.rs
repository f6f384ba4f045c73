//! The standard encoder of each game, with its action numbers and the layout of its observations.
//!
//! Get one from [`Learnable::encoder`](crate::Learnable::encoder). "Ours" means the mover's. The rules
//! of a variant are not in an observation, since they are the same throughout an environment.

#[cfg(feature = "backgammon")]
mod backgammon;
#[cfg(feature = "checkers")]
mod checkers;
#[cfg(feature = "chess")]
mod chess;
#[cfg(feature = "chess-variants")]
mod chess_variants;
#[cfg(feature = "draughts")]
mod draughts;
#[cfg(feature = "halma")]
mod halma;
#[cfg(feature = "ludo")]
mod ludo;
#[cfg(feature = "tictactoe")]
mod tictactoe;

#[cfg(feature = "backgammon")]
pub use backgammon::BackgammonEncoder;
#[cfg(feature = "checkers")]
pub use checkers::CheckersEncoder;
#[cfg(feature = "chess")]
pub use chess::ChessEncoder;
#[cfg(feature = "chess-variants")]
pub use chess_variants::ChessVariantEncoder;
#[cfg(feature = "draughts")]
pub use draughts::DraughtsEncoder;
#[cfg(feature = "halma")]
pub use halma::{HalmaDraft, HalmaEncoder};
#[cfg(feature = "ludo")]
pub use ludo::LudoEncoder;
#[cfg(feature = "tictactoe")]
pub use tictactoe::TicTacToeEncoder;
