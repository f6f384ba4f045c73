//! The manual.
//!
//! - [Rules](rules): boards, variants, house rules and text formats.

// A page links to files. Those given here come first, and so win in rustdoc.

/// [entry]: rules_core::guide::entry
#[doc = include_str!("../guide/rules.md")]
pub mod rules {}
