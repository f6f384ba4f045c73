//! What a registry needs to open the game by name.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use rules_core::{ExportError, Game, Hosted, Label, OptionValue, Random};

use crate::{Deck, Position, Rules, pdn};

impl Hosted for Position {
    rules_core::support::hosted_entry!();

    const VARIANT_LABELS: &'static [Label] = &[
        Label::new("english", "English", "Jumps are compulsory. The player who cannot move loses."),
        Label::new("giveaway", "Giveaway", "The player who cannot move wins."),
        Label::new(
            "optional-capture",
            "Optional captures",
            "A player who can jump may step instead.",
        ),
        Label::new(
            "ballot",
            "Three-move ballot",
            "The first three moves are chosen at random, as in tournaments.",
        ),
    ];

    const OPTION_LABELS: &'static [Label] = &[
        Label::new("giveaway", "Giveaway", "The player who cannot move wins."),
        Label::new(
            "optional-capture",
            "Optional captures",
            "A player who can jump may step instead.",
        ),
    ];

    const DRAWN_VARIANTS: &'static [(&'static str, RangeInclusive<u32>)] = &[("ballot", 1..=174)];
    const FILE_EXTENSION: Option<&'static str> = Some("pdn");

    fn draw_variant(name: &str, random: &mut dyn Random) -> Option<Self> {
        (name == "ballot").then(|| Deck::Official.draw(random).position())
    }

    fn options(&self) -> Vec<(&'static str, OptionValue)> {
        Rules::OPTIONS.values(&self.rules)
    }

    fn with_option(self, name: &str, value: OptionValue) -> Option<Self> {
        Some(Self { rules: Rules::OPTIONS.with_value(self.rules, name, value)?, ..self })
    }

    #[cfg(feature = "std")]
    fn import(file: &[u8]) -> rules_core::Imports<'_, Game<Self>> {
        rules_record::import_records::<pdn::Pdn>(file)
    }

    fn export(game: &Game<Self>) -> Result<String, ExportError> {
        Ok(pdn::write(&game.into()))
    }
}
