//! Parts for writing a game. The games of this family are built from them, and yours can be.
//!
//! A program that only plays games needs nothing from here.

mod batch;
mod cpu;
mod format_2;
mod list;
mod options;
mod places;
mod players;
#[cfg(feature = "serde")]
mod serde_text;
mod text;

pub use batch::Batch;
pub use cpu::{Cpu, Instructions};
#[doc(hidden)]
pub use format_2::Format2;
pub use options::{OptionRow, OptionTable, RepeatedWord, split_left};
pub use places::{InvalidPlaces, Places};
pub(crate) use text::excerpt_of_length;
pub use text::{counted, excerpt, plain_punctuation, without_fen_tag};

#[doc(hidden)]
pub use crate::__hosted_entry as hosted_entry;
#[cfg(feature = "svg")]
#[doc(hidden)]
pub use crate::hosting::registry::entry::open_entry_with_svg;
#[doc(hidden)]
pub use crate::hosting::registry::entry::{OpenEntry, open_entry};
#[doc(hidden)]
pub use crate::referee::clock::read_seconds;
pub use crate::rules::key::mix;
#[doc(inline)]
pub use crate::{
    __inline_list as inline_list, __move_list as move_list, __numbered_seats as numbered_seats,
    __text_by_name as text_by_name, __two_sides as two_sides,
};
