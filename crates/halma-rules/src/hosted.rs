//! What a registry needs to open the game by name.

use alloc::vec::Vec;

use rules_core::{GameState, Hosted, Label, OptionValue};

use crate::{Position, Rules, Variant};

impl Hosted for Position {
    rules_core::support::hosted_entry!();

    const VARIANT_LABELS: &'static [Label] = &[
        Label::new("star2", "Two players", "Step and hop your 15 pieces into the opposite corner."),
        Label::new("star2x10", "Two players, 10 pieces", "A shorter game, with 10 pieces each."),
        Label::new("star3", "Three players", "Each has 10 pieces, and faces an empty corner."),
        Label::new("star4", "Four players", "Each has 10 pieces, in two facing pairs."),
        Label::new("star5", "Five players", "Each has 10 pieces, and one corner is empty."),
        Label::new("star6", "Six players", "Each has 10 pieces, and every corner is taken."),
        Label::new("square16", "Halma for two", "On 16×16 squares, with 19 pieces each."),
        Label::new("square16x4", "Halma for four", "On 16×16 squares, with 13 pieces each."),
        Label::new("square10", "Halma on 10×10", "For two, with 15 pieces each."),
        Label::new("square8", "Halma on 8×8", "For two, with 10 pieces each."),
    ];

    const OPTION_LABELS: &'static [Label] = &[
        Label::new(
            "anti-spoiling",
            "No blocking at home",
            "A full target wins even if a rival has left pieces in it.",
        ),
        Label::new(
            "long-hops",
            "Long hops",
            "A hop may pass over a distant piece, and land as far beyond it.",
        ),
        Label::new(
            "no-parking",
            "No stops in other corners",
            "A move may pass through another corner, but not end there.",
        ),
        Label::new(
            "stay-in-target",
            "Stay in the target",
            "A piece that has reached its target may not leave it.",
        ),
    ];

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
