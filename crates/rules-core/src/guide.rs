//! The manual.
//!
//! - [Hosting games](hosting): requests, clocks, dice, the journal and the save format.
//! - [Boards and move entry](entry): one click-to-move board for every game, pictures and symmetries.
//! - [Testing](testing): perft, finding a move generator's bug, samplers, proptest and fuzzing.
//! - [Adding a game](adding_a_game): a game of your own, step by step.
//! - [Codes](codes): the code of every refusal and ending, for clients that translate them.
//! - [Compatibility](compatibility): what every release promises to programs and to stored data.

// A page defines its links for the repository. Those given here come first, and so win in rustdoc.

/// [codes]: crate::guide::codes
/// [kit]: crate::guide::testing#a-game-of-your-own
/// [own-entry]: crate::guide::entry#in-a-game-of-your-own
/// [readme]: crate
/// [tictactoe]: https://docs.rs/crate/tictactoe-rules/latest/source/src/
#[doc = include_str!("../guide/adding-a-game.md")]
pub mod adding_a_game {}

/// [variants]: https://docs.rs/chess-rules/latest/chess_rules/guide/variants/index.html
#[doc = include_str!("../guide/codes.md")]
pub mod codes {}

/// [chess]: https://docs.rs/chess-rules/latest/chess_rules/guide/rules/index.html#keys-books-and-packed-positions
/// [codes]: crate::guide::codes
/// [saves]: crate::guide::hosting#saves
#[doc = include_str!("../guide/compatibility.md")]
pub mod compatibility {}

/// [checkers]: https://docs.rs/crate/checkers-rules/latest/source/src/entry/
/// [codes]: crate::guide::codes
/// [kit]: crate::guide::testing#a-game-of-your-own
/// [tictactoe]: https://docs.rs/crate/tictactoe-rules/latest/source/src/entry/mod.rs
#[doc = include_str!("../guide/entry.md")]
pub mod entry {}

/// [codes]: crate::guide::codes
/// [dead-positions]: https://docs.rs/chess-rules/latest/chess_rules/guide/rules/index.html#dead-positions
/// [entry]: crate::guide::entry
#[doc = include_str!("../guide/hosting.md")]
pub mod hosting {}

/// [adding-a-game]: crate::guide::adding_a_game
/// [engine]: https://docs.rs/crate/rules-cli/latest#comparing-an-engine
/// [layouts]: https://docs.rs/crate/rules-cli/latest#perft-suites
/// [suite]: https://docs.rs/crate/chess-rules/latest/source/tests/fixtures/perft.epd
#[doc = include_str!("../guide/testing.md")]
pub mod testing {}
