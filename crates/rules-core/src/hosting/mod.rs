//! Games whose kind is known only at run time, as a server holds them.

pub(crate) mod any_game;
#[cfg(feature = "hosting")]
pub(crate) mod dice_key;
pub(crate) mod registry;
#[cfg(feature = "hosting")]
pub(crate) mod table;
