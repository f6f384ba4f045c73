//! The manual.
//!
//! - [Rules](rules): rules, draws, refereeing, ballots, text formats and PDN.

// A page links to files. Those given here come first, and so win in rustdoc.

/// [entry]: rules_core::guide::entry
/// [records]: rules_record::guide
#[doc = include_str!("../guide/rules.md")]
pub mod rules {}
