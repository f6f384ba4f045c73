//! What the readers of game files share. Nothing here knows a particular game.

mod format;
mod ordered;
pub(crate) mod records;
mod replay;
mod report;
pub(crate) mod saves;
mod variant;

pub(crate) use self::format::{FileFormat, Options, json_line};
pub(crate) use self::replay::Replay;
pub(crate) use self::report::{Remark, Report};
pub(crate) use self::variant::WithVariant;
