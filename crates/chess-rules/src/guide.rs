//! The manual.
//!
//! - [Rules](rules): endings, dead positions, FEN, SAN, keys, books and EPD.
//! - [Variants](variants), with the feature `variants`: Antichess, Atomic, Crazyhouse and the others.

// A page links to files. Those given here come first, and so win in rustdoc.

/// [entry]: rules_core::guide::entry
/// [records]: rules_record::guide
/// [variants]: crate::guide::variants
#[doc = include_str!("../guide/rules.md")]
pub mod rules {}

/// [entry]: rules_core::guide::entry
/// [rules]: crate::guide::rules
#[cfg(any(not(doctest), feature = "variants"))]
#[doc = include_str!("../guide/variants.md")]
pub mod variants {}
