// The examples use game crates that depend on this one, so only the workspace can run them.
#![cfg(any(not(doctest), in_workspace))]
// The README links to files. This definition comes first, and so wins in rustdoc.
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

#[doc = include_str!("../guide/records.md")]
pub mod guide {}
