// The README links to docs.rs. These definitions come first, and so win in rustdoc.
//! [adding-a-game]: guide::adding_a_game
//! [codes]: guide::codes
//! [compatibility]: guide::compatibility
//! [hosting]: guide::hosting
//! [move-entry]: guide::entry
//! [records]: guide::records
//! [testing-page]: guide::testing
//!
#![doc = include_str!("../README.md")]
#![doc = include_str!("../guide/cookbook.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod any_game;
mod clock;
mod diagram;
mod dice;
#[cfg(feature = "hosting")]
mod dice_key;
pub mod entry;
mod game;
#[cfg(any(doc, doctest))]
pub mod guide;
#[cfg(feature = "std")]
pub mod input;
mod key;
mod message;
mod notation;
mod outcome;
pub mod perft;
mod player;
mod playout;
pub mod record;
mod registry;
#[cfg(feature = "serde")]
mod serde_text;
mod state;
pub mod support;
#[cfg(feature = "svg")]
pub mod svg;
mod symmetry;
#[cfg(feature = "hosting")]
mod table;
#[cfg(feature = "testing")]
pub mod testing;

pub use any_game::{AnyGame, AnyGameError, BoxedError};
pub use clock::{Clock, ParseTimeControlError, Stage, Stages, TimeControl};
pub use diagram::{Diagram, Ink, Mark, View};
pub use dice::{Dice, Random};
#[cfg(feature = "hosting")]
pub use dice_key::{DiceKey, ParseDiceKeyError};
pub use game::{
    Action, ApplyError, Change, Event, Game, GameError, LoadError, Note, ParseChangeError,
    ParseNoteError, PlayerSnapshot, Reason, Request, ResignationOffer, SavedGame, Settings,
    Snapshot, TakebackOffer,
};
#[doc(hidden)]
pub use key::mix as __mix;
pub use message::{Coded, Message};
pub use notation::Notation;
pub use outcome::{InvalidRanks, Outcome};
pub use player::{Player, Turn};
pub use playout::Playout;
pub use registry::{
    ExportError, GameFile, GameInfo, Hosted, ImportError, Imported, Imports, OpenError,
    OptionValue, Registry, Start, VariantInfo,
};
pub use state::GameState;
pub use symmetry::{Symmetric, Symmetry};
#[cfg(feature = "hosting")]
pub use table::Table;

/// The traits and types that nearly every program needs.
pub mod prelude {
    pub use crate::entry::{Choice, Draft, Entry, MoveEntry};
    #[cfg(feature = "svg")]
    pub use crate::svg::Svg;
    pub use crate::{
        Action, Diagram, Dice, Game, GameState, Notation, Outcome, Player, Random, Reason,
        Settings, Symmetric, TimeControl, Turn, View,
    };
}
