//! The manual.
//!
//! - [Learning environments](learning): actions, observations, rewards, batches and your own game.

// A page links to files. Those given here come first, and so win in rustdoc.

/// [encoders]: crate::encoders
/// [entry]: rules_core::guide::entry
#[doc = include_str!("../guide/learning.md")]
pub mod learning {}
