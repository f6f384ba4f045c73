//! The manual.
//!
//! - [Rules](rules): boards, variants, house rules and text formats.

// A page defines its links for the repository. Those given here come first, and so win in rustdoc.

/// [entry]: https://docs.rs/rules-core/latest/rules_core/guide/entry/index.html
#[doc = include_str!("../guide/rules.md")]
pub mod rules {}
