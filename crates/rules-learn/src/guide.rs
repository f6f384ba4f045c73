//! The manual.
//!
//! - [Learning environments](learning): actions, observations, rewards, batches and your own game.

// A page defines its links for the repository. Those given here come first, and so win in rustdoc.

/// [encoders]: crate::encoders
/// [entry]: https://docs.rs/rules-core/latest/rules_core/guide/entry/index.html
#[doc = include_str!("../guide/learning.md")]
pub mod learning {}
