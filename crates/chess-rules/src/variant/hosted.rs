//! What a registry needs to open the variants by name.

use alloc::string::String;
use core::ops::RangeInclusive;

use rules_core::{ExportError, Game, Hosted, Random};

use super::{Position, pgn};

/// A registry takes this type in place of the standard one, and then has the variants of `chess`.
impl Hosted for Position {
    rules_core::support::hosted_entry!();

    const DRAWN_VARIANTS: &'static [(&'static str, RangeInclusive<u32>)] =
        crate::Position::DRAWN_VARIANTS;
    const FILE_EXTENSION: Option<&'static str> = crate::Position::FILE_EXTENSION;

    fn draw_variant(name: &str, random: &mut dyn Random) -> Option<Self> {
        crate::Position::draw_variant(name, random).map(Self::from)
    }

    #[cfg(feature = "std")]
    fn import(file: &[u8]) -> rules_core::Imports<'_, Game<Self>> {
        rules_record::import_records::<pgn::Pgn>(file)
    }

    fn export(game: &Game<Self>) -> Result<String, ExportError> {
        Ok(pgn::write(&game.into()))
    }
}
