//! The manual.
//!
//! - [Rules](rules): the thirteen variants, their draws, text formats and PDN.

// A page defines its links for the repository. Those given here come first, and so win in rustdoc.

/// [checkers]: https://docs.rs/checkers-rules/latest/checkers_rules/guide/rules/index.html
/// [checkers-move-text]: https://docs.rs/checkers-rules/latest/checkers_rules/guide/rules/index.html#move-text
/// [checkers-pdn]: https://docs.rs/checkers-rules/latest/checkers_rules/guide/rules/index.html#pdn
/// [entry]: https://docs.rs/rules-core/latest/rules_core/guide/entry/index.html
#[doc = include_str!("../guide/rules.md")]
pub mod rules {}
