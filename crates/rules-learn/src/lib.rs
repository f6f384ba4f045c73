// The examples use the games.
#![cfg(any(not(doctest), feature = "every-game"))]
// The README links to files. This definition comes first, and so wins in rustdoc.
//! [manual]: guide::learning
//!
#![doc = include_str!("../README.md")]
#![doc = include_str!("../guide/cookbook.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;

mod batch;
mod buffers;
mod encoder;
pub mod encoders;
mod env;
mod error;
pub mod guide;
mod permutation;
mod samples;
mod search;

pub use batch::{Batch, Ended};
pub use buffers::{Buffers, Storage};
pub use encoder::{Encoder, Learnable};
pub use env::{Env, Step};
pub use error::Error;
pub use permutation::Permutation;
pub use rules_core;
pub use samples::Samples;
pub use search::{Choices, Plan, Search};
