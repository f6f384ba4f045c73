#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod any_game;
mod clock;
mod diagram;
mod dice;
mod game;
#[cfg(feature = "std")]
pub mod input;
mod key;
mod notation;
mod outcome;
pub mod perft;
mod player;
mod playout;
pub mod record;
#[cfg(feature = "serde")]
mod serde_text;
mod state;
pub mod support;
#[cfg(feature = "svg")]
pub mod svg;
#[cfg(feature = "testing")]
pub mod testing;

pub use any_game::{AnyGame, AnyGameError, BoxedError};
pub use clock::{Clock, TimeControl};
pub use diagram::{Diagram, Ink, Mark, View};
pub use dice::{Dice, Random};
pub use game::{
    Action, Event, Game, GameError, LoadError, Reason, ResignationOffer, SavedGame, Settings,
};
#[doc(hidden)]
pub use key::mix as __mix;
pub use notation::Notation;
pub use outcome::{InvalidRanks, Outcome};
pub use player::{Player, Turn};
pub use playout::Playout;
pub use state::GameState;

/// The traits and types that nearly every program needs.
pub mod prelude {
    #[cfg(feature = "svg")]
    pub use crate::svg::Svg;
    pub use crate::{
        Action, Diagram, Dice, Game, GameState, Notation, Outcome, Player, Random, Reason,
        Settings, TimeControl, Turn, View,
    };
}
