//! The manual.
//!
//! - [Rules](rules): endings, dead positions, FEN, SAN, keys, books and EPD.
//! - [Variants](variants), with the feature `variants`: Antichess, Atomic, Crazyhouse and the others.

// A page defines its links for the repository. Those given here come first, and so win in rustdoc.

/// [entry]: https://docs.rs/rules-core/latest/rules_core/guide/entry/index.html
/// [records]: https://docs.rs/rules-record/latest/rules_record/guide/index.html
/// [variants]: crate::guide::variants
#[doc = include_str!("../guide/rules.md")]
pub mod rules {}

/// [entry]: https://docs.rs/rules-core/latest/rules_core/guide/entry/index.html
/// [rules]: crate::guide::rules
#[cfg(any(not(doctest), feature = "variants"))]
#[doc = include_str!("../guide/variants.md")]
pub mod variants {}
