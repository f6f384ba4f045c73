//! Jellyfish match text, the `.mat` and `.txt` files that nearly every backgammon program exports.
//!
//! The left column is [`Side::O`](crate::Side::O) and the right is X, as in GNU Backgammon.
//!
//! ```
//! use backgammon_rules::Side;
//! use backgammon_rules::mat::{Reader, Writer};
//!
//! let text = "\
//!  3 point match
//!
//!  Game 1
//!  Ann : 0                        Bob : 0
//!   1) 31: 8/5 6/5                 65: 24/13
//!   2)  Doubles => 2                Drops
//!       Wins 1 point
//! ";
//! let mut writer = Writer::new(Vec::new());
//! for record in Reader::new(text.as_bytes()) {
//!     let record = record?;
//!     assert_eq!(record.winner().map(|side| record.name(side)), Some("Ann"));
//!     assert_eq!(record.position().pip_count(Side::X), 156);
//!     writer.write(&record)?;
//! }
//! assert!(String::from_utf8(writer.finish()?)?.contains("65: 24/18 18/13"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod columns;
mod comment;
mod directive;
mod error;
mod game;
mod header;
mod import;
mod item;
mod line;
mod losses;
mod reader;
mod record;
mod replay;
mod result;
mod row;
mod scanner;
mod sheet;
mod typography;
mod writer;

pub use error::{Fault, ReadError};
pub use game::ToGameError;
pub(crate) use import::import;
pub(crate) use losses::export_warnings;
pub use reader::Reader;
pub use record::{Entry, Record};
pub use rules_core::input::{Warning, WarningKind};
pub use writer::Writer;

/// The most rolls, plays and cube actions that one game may have.
const MAX_ENTRIES: usize = 100_000;

/// The most bytes of comments and tags that a header, or one game, may have.
const MAX_COMMENTS: usize = 1 << 20;
