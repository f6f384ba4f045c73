//! What a registry needs to open the game by name.

use alloc::string::String;
use core::ops::RangeInclusive;

use rules_core::{ExportError, Game, Hosted, Label, Random};

use crate::{Position, pgn};

impl Hosted for Position {
    rules_core::support::hosted_entry!();

    const VARIANT_LABELS: &'static [Label] = &[
        Label::new("standard", "Standard", "Checkmate the king."),
        Label::new(
            "chess960",
            "Chess960",
            "The back rank is shuffled, the same way for both sides.",
        ),
    ];

    const DRAWN_VARIANTS: &'static [(&'static str, RangeInclusive<u32>)] = &[("chess960", 0..=959)];
    const FILE_EXTENSION: Option<&'static str> = Some("pgn");

    fn draw_variant(name: &str, random: &mut dyn Random) -> Option<Self> {
        (name == "chess960").then(|| Self::chess960_by_lot(random))
    }

    #[cfg(feature = "std")]
    fn import(file: &[u8]) -> rules_core::Imports<'_, Game<Self>> {
        rules_record::import_records::<pgn::Pgn>(file)
    }

    fn export(game: &Game<Self>) -> Result<String, ExportError> {
        Ok(pgn::write(&game.into()))
    }
}
