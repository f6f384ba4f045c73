//! What the readers of game files share. Nothing here knows a particular game.

pub(crate) mod records;
mod replay;

pub(crate) use self::replay::{FileFormat, Options, Replay, Report};
