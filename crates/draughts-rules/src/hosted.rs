//! What a registry needs to open the game by name.

use alloc::string::String;

use rules_core::{ExportError, Game, Hosted};

use crate::{Position, pdn};

impl Hosted for Position {
    const FILE_EXTENSION: Option<&'static str> = Some("pdn");

    fn export(game: &Game<Self>) -> Result<String, ExportError> {
        Ok(pdn::write(&game.into()))
    }
}
