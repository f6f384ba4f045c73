//! The manual.
//!
//! - [Bots and search](search): the two searches, their evaluations, repetition and the arena.
//! - [Endgames](endgames): solving small positions, ruling a proved draw, and Syzygy tablebases.

// A page links to files. Those given here come first, and so win in rustdoc.

/// [adding-a-game]: rules_core::guide::adding_a_game
#[doc = include_str!("../guide/search.md")]
pub mod search {}

#[doc = include_str!("../guide/endgames.md")]
pub mod endgames {}
