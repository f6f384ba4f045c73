//! What a registry needs to open the game by name.

use alloc::string::String;

use rules_core::{ExportError, Game, Hosted, Label};

use crate::{Position, pdn};

impl Hosted for Position {
    rules_core::support::hosted_entry!();

    const VARIANT_LABELS: &'static [Label] = &[
        Label::new(
            "international",
            "International",
            "On 10×10. Men also capture backward, kings fly, and the longest capture must be made.",
        ),
        Label::new(
            "russian",
            "Russian",
            "On 8×8. Any capture may be chosen, and a man is crowned in mid-capture.",
        ),
        Label::new("brazilian", "Brazilian", "The international rules on 8×8."),
        Label::new(
            "pool",
            "Pool checkers",
            "On 8×8. Kings fly, any capture may be chosen, and Black starts.",
        ),
        Label::new("italian", "Italian", "On 8×8. Kings do not fly, and a man cannot take one."),
        Label::new("spanish", "Spanish", "On 8×8. Men capture forward only, and kings fly."),
        Label::new("canadian", "Canadian", "The international rules on 12×12."),
        Label::new("frisian", "Frisian", "On 10×10. Captures also run along ranks and files."),
        Label::new("frysk", "Frysk!", "Frisian draughts with five men a side."),
        Label::new("turkish", "Turkish", "On all squares of 8×8, along ranks and files."),
        Label::new(
            "antidraughts",
            "Antidraughts",
            "The international moves, but the player who cannot move wins.",
        ),
        Label::new(
            "breakthrough",
            "Breakthrough",
            "The international moves, but the first king wins.",
        ),
        Label::new(
            "czech",
            "Czech",
            "On 8×8. Men capture forward only, kings fly, and a king must capture if one can.",
        ),
    ];

    const FILE_EXTENSION: Option<&'static str> = Some("pdn");

    #[cfg(feature = "std")]
    fn import(file: &[u8]) -> rules_core::Imports<'_, Game<Self>> {
        rules_record::import_records::<pdn::Pdn>(file)
    }

    fn export(game: &Game<Self>) -> Result<String, ExportError> {
        Ok(pdn::write(&game.into()))
    }
}
