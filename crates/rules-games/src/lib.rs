#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod all;
#[cfg(feature = "bots")]
mod bot;
mod counter;
mod error;
mod files;
mod games;
#[cfg(feature = "learning")]
mod learning;
mod moves;
#[cfg(feature = "openings")]
mod openings;
mod parts;
mod position;
#[cfg(feature = "solving")]
mod solving;
mod typed;

#[cfg(feature = "openings")]
pub use chess_rules::Opening;
pub use counter::{AnyCounter, SuiteLine};
pub use error::Error;
pub use files::{Converted, FileFormat, Found, ReadOptions, Reader, Remark, Report, Writer};
pub use games::Games;
#[cfg(feature = "learning")]
pub use learning::{AnyBatch, AnyEnv};
pub use moves::{AnyMove, AnyMoves};
pub use parts::Parts;
pub use position::AnyPosition;
pub use rules_core;
#[cfg(feature = "learning")]
pub use rules_learn;
#[cfg(feature = "solving")]
pub use rules_search::{Solution, Unsolved, Value};
