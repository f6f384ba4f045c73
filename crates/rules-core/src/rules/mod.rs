//! What a game is: the traits of its positions, and the values that they speak in.

pub(crate) mod dice;
pub(crate) mod key;
pub(crate) mod message;
pub(crate) mod notation;
pub(crate) mod outcome;
pub(crate) mod player;
pub(crate) mod playout;
pub(crate) mod state;
