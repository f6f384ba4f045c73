//! The manual.
//!
//! - [Codes](codes): the code of every refusal and ending, for clients that translate them.
//! - [Compatibility](compatibility): what every release promises to programs and to stored data.

// A page defines its links for the repository. Those given here come first, and so win in rustdoc.

/// [variants]: https://docs.rs/chess-rules/latest/chess_rules/guide/variants/index.html
#[doc = include_str!("../guide/codes.md")]
pub mod codes {}

/// [chess]: https://docs.rs/chess-rules/latest/chess_rules/guide/rules/index.html#keys-books-and-packed-positions
/// [codes]: crate::guide::codes
/// [saves]: crate::SavedGame
#[doc = include_str!("../guide/compatibility.md")]
pub mod compatibility {}
