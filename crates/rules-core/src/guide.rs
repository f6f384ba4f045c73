//! The manual.
//!
//! - [Hosting games](hosting): requests, clocks, dice, the journal and the save format.
//! - [Boards and move entry](entry): one click-to-move board for every game, pictures and symmetries.
//! - [Testing](testing): perft, finding a move generator's bug, samplers, proptest and fuzzing.
//! - [Adding a game](adding_a_game): a game of your own, step by step.
//! - [Codes](codes): the code of every refusal and ending, for clients that translate them.
//! - [Compatibility](compatibility): what every release promises to programs and to stored data.

// A page links to files. Those given here come first, and so win in rustdoc.

/// [codes]: crate::guide::codes
/// [kit]: crate::guide::testing#a-game-of-your-own
/// [own-entry]: crate::guide::entry#in-a-game-of-your-own
/// [readme]: crate
#[doc = include_str!("../guide/adding-a-game.md")]
pub mod adding_a_game {}

/// [catalog]: crate::Message::CATALOG
#[doc = include_str!("../guide/codes.md")]
pub mod codes {}

/// [codes]: crate::guide::codes
/// [saves]: crate::guide::hosting#saves
#[doc = include_str!("../guide/compatibility.md")]
pub mod compatibility {}

/// [codes]: crate::guide::codes
/// [kit]: crate::guide::testing#a-game-of-your-own
#[doc = include_str!("../guide/entry.md")]
pub mod entry {}

/// [codes]: crate::guide::codes
/// [entry]: crate::guide::entry
#[doc = include_str!("../guide/hosting.md")]
pub mod hosting {}

/// [adding-a-game]: crate::guide::adding_a_game
#[doc = include_str!("../guide/testing.md")]
pub mod testing {}
