//! What a registry needs to open the game by name.

use alloc::vec::Vec;

use rules_core::{Hosted, OptionValue};

use crate::{Position, Rules};

impl Hosted for Position {
    rules_core::support::hosted_entry!();

    fn with_players(self, count: u8) -> Option<Self> {
        self.rules().with_players(count).ok().map(Self::new)
    }

    fn options(&self) -> Vec<(&'static str, OptionValue)> {
        Rules::OPTIONS.values(&self.rules())
    }

    fn with_option(self, name: &str, value: OptionValue) -> Option<Self> {
        Rules::OPTIONS.with_value(self.rules(), name, value).map(Self::new)
    }
}
