//! The manual.
//!
//! - [Rules](rules): the rules, the text formats and the counts of positions and games.

// A page defines its links for the repository. Those given here come first, and so win in rustdoc.

/// [entry]: https://docs.rs/rules-core/latest/rules_core/guide/entry/index.html
/// [symmetries]: https://docs.rs/rules-core/latest/rules_core/guide/entry/index.html#symmetries
#[doc = include_str!("../guide/rules.md")]
pub mod rules {}
