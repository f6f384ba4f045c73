//! What a registry needs to open the game by name.

use alloc::string::String;

use rules_core::{ExportError, Game, Hosted};

use crate::{Position, pdn};

impl Hosted for Position {
    rules_core::support::hosted_entry!();

    const FILE_EXTENSION: Option<&'static str> = Some("pdn");

    #[cfg(feature = "std")]
    fn import(file: &[u8]) -> rules_core::Imports<'_, Game<Self>> {
        rules_record::import_records::<pdn::Pdn>(file)
    }

    fn export(game: &Game<Self>) -> Result<String, ExportError> {
        Ok(pdn::write(&game.into()))
    }
}
