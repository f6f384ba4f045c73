//! The manual.
//!
//! - [Rules](rules): rules, draws, refereeing, ballots, text formats and PDN.

// A page defines its links for the repository. Those given here come first, and so win in rustdoc.

/// [entry]: https://docs.rs/rules-core/latest/rules_core/guide/entry/index.html
/// [records]: https://docs.rs/rules-record/latest/rules_record/guide/index.html
#[doc = include_str!("../guide/rules.md")]
pub mod rules {}
