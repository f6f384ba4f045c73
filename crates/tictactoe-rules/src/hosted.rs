//! What a registry needs to open the game by name.

use rules_core::{Hosted, Label};

use crate::Position;

impl Hosted for Position {
    rules_core::support::hosted_entry!();

    const VARIANT_LABELS: &'static [Label] =
        &[Label::new("standard", "Standard", "Three in a row wins.")];
}
