#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;

mod batch;
mod buffers;
mod encoder;
pub mod encoders;
mod env;
mod error;
mod permutation;

pub use batch::Batch;
pub use buffers::{Buffers, Storage};
pub use encoder::{Encoder, Learnable};
pub use env::{Env, Step};
pub use error::Error;
pub use permutation::Permutation;
pub use rules_core;
