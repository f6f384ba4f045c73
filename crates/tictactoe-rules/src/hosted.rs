//! What a registry needs to open the game by name.

use rules_core::Hosted;

use crate::Position;

impl Hosted for Position {
    rules_core::support::hosted_entry!();
}
