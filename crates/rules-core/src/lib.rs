// The examples use game crates that depend on this one, so only the workspace can run them.
#![cfg(any(not(doctest), in_workspace))]
// The README links to files. These definitions come first, and so win in rustdoc.
//! [adding-a-game]: guide::adding_a_game
//! [codes]: guide::codes
//! [compatibility]: guide::compatibility
//! [hosting]: guide::hosting
//! [move-entry]: guide::entry
//! [testing-page]: guide::testing
//!
#![doc = include_str!("../README.md")]
#![doc = include_str!("../guide/cookbook.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod board;
pub mod guide;
mod hosting;
pub mod input;
pub mod perft;
mod referee;
mod rules;
pub mod support;
#[cfg(feature = "testing")]
pub mod testing;

pub use board::diagram::{Diagram, Ink, View};
pub use board::entry;
#[cfg(feature = "svg")]
pub use board::svg;
pub use board::symmetry::{Symmetric, Symmetry};
pub use hosting::any_game::{AnyGame, AnyGameError, BoxedError};
#[cfg(feature = "hosting")]
pub use hosting::dice_key::{DiceAudit, DiceKey, ParseDiceKeyError};
pub use hosting::registry::{
    ExportError, GameFile, GameInfo, Hosted, ImportError, Imported, Imports, Label, OpenError,
    OptionValue, Registry, Start, VariantInfo,
};
#[cfg(feature = "hosting")]
pub use hosting::table::Table;
pub use referee::clock::{Clock, ParseTimeControlError, Stage, Stages, TimeControl};
pub use referee::{
    Action, ApplyError, Change, Event, Game, GameError, LoadError, MatchScore, NoNextGame, Note,
    ParseChangeError, ParseNoteError, PlayerSnapshot, Reason, Request, ResignationOffer, SavedGame,
    Seed, Settings, Snapshot, TableRules, TagError, TakebackOffer,
};
pub use rules::dice::{Dice, Random};
pub use rules::message::{Coded, Message};
pub use rules::notation::Notation;
pub use rules::outcome::{InvalidRanks, Outcome};
pub use rules::player::{Player, Turn};
pub use rules::playout::Playout;
pub use rules::state::GameState;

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
