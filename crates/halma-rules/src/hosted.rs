//! What a registry needs to open the game by name.

use alloc::vec::Vec;

use rules_core::{GameState, Hosted, OptionValue};

use crate::{Position, Rules, Variant};

impl Hosted for Position {
    rules_core::support::hosted_entry!();

    /// Another number of players is another variant on the same board.
    fn with_players(self, count: u8) -> Option<Self> {
        if count == self.player_count() {
            return Some(self);
        }
        let mut on_this_board = Variant::ALL.iter().filter(|other| other.board() == self.board());
        let variant = on_this_board.find(|other| other.player_count() == count)?;
        Some(Self::new(Rules::new(*variant)))
    }

    fn options(&self) -> Vec<(&'static str, OptionValue)> {
        Rules::OPTIONS.values(&self.rules())
    }

    fn with_option(self, name: &str, value: OptionValue) -> Option<Self> {
        Rules::OPTIONS.with_value(self.rules(), name, value).map(Self::new)
    }
}
