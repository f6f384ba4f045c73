//! What a registry needs to open the variants by name.

use alloc::string::String;
use core::ops::RangeInclusive;

use rules_core::{ExportError, Game, Hosted, Label, Random};

use super::{Position, pgn};

/// A registry takes this type in place of the standard one, and then has the variants of `chess`.
impl Hosted for Position {
    rules_core::support::hosted_entry!();

    const VARIANT_LABELS: &'static [Label] = &[
        Label::new("standard", "Standard", "Checkmate the king."),
        Label::new(
            "antichess",
            "Antichess",
            "Captures are compulsory. Lose all your pieces to win.",
        ),
        Label::new(
            "atomic",
            "Atomic",
            "A capture explodes the pieces around it. Explode the king to win.",
        ),
        Label::new(
            "crazyhouse",
            "Crazyhouse",
            "A captured piece changes sides, and can be dropped on the board.",
        ),
        Label::new(
            "horde",
            "Horde",
            "White has 36 pawns and no king. Black must capture them all.",
        ),
        Label::new("king-of-the-hill", "King of the Hill", "A king that reaches the centre wins."),
        Label::new(
            "racing-kings",
            "Racing Kings",
            "The first king on the eighth rank wins. No move may give check.",
        ),
        Label::new("three-check", "Three-check", "The third check wins."),
        Label::new(
            "chess960",
            "Chess960",
            "The back rank is shuffled, the same way for both sides.",
        ),
    ];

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
