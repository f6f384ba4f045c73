//! The manual.
//!
//! - [Rules](rules): the rules, the text formats and the counts of positions and games.

// A page links to files. Those given here come first, and so win in rustdoc.

/// [entry]: rules_core::guide::entry
/// [symmetries]: rules_core::guide::entry#symmetries
#[doc = include_str!("../guide/rules.md")]
pub mod rules {}
