// The README links to docs.rs. This definition comes first, and so wins in rustdoc.
//! [manual]: guide
//!
#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod commands;
mod convert;
mod format;
#[cfg(feature = "std")]
mod import;
pub mod limits;
pub mod pdn;
#[cfg(feature = "std")]
mod read;
mod scan;
mod score;
mod spelling;
mod tags;
mod tree;
mod write;

pub use commands::{Evaluation, InvalidCommand};
pub use convert::ToGameError;
pub use format::{Dialect, Format, Sides};
#[cfg(feature = "std")]
pub use import::import_records;
#[cfg(feature = "std")]
pub use read::{Fault, RawGame, ReadError, Reader, Summary, Text, Visitor};
pub use rules_core::input::{Warning, WarningKind};
pub use score::Score;
pub use tags::{InvalidTagName, Tags};
pub use tree::{Node, NodeId, Ply, Record};

/// [backgammon]: https://docs.rs/backgammon-rules/latest/backgammon_rules/guide/rules/index.html#match-files
/// [checkers]: https://docs.rs/checkers-rules/latest/checkers_rules/guide/rules/index.html#pdn
/// [draughts]: https://docs.rs/draughts-rules/latest/draughts_rules/guide/rules/index.html#pdn
#[doc = include_str!("../guide/records.md")]
#[cfg(any(doc, doctest))]
pub mod guide {}
