//! What a registry needs to open the game by name.

use alloc::vec::Vec;

use rules_core::{Hosted, Label, OptionValue};

use crate::{Position, Rules};

impl Hosted for Position {
    rules_core::support::hosted_entry!();

    const VARIANT_LABELS: &'static [Label] = &[
        Label::new(
            "aeroplane",
            "Aeroplane chess",
            "A piece jumps ahead from its own colour, and can fly across the board.",
        ),
        Label::new("classic", "Classic", "On the cross. Two pieces together block the way."),
        Label::new(
            "safe-squares",
            "Safe squares",
            "As in most apps: stars are safe, and a capture gives another roll.",
        ),
        Label::new(
            "maedn",
            "Mensch ärgere Dich nicht",
            "The German game, on a ring of 40 squares.",
        ),
    ];

    const OPTION_LABELS: &'static [Label] = &[
        Label::new(
            "blocks",
            "Blocks",
            "Others can neither land on nor pass two pieces of one colour.",
        ),
        Label::new(
            "bounce",
            "Bounce back",
            "A piece that overshoots home walks back. Otherwise it needs the exact roll.",
        ),
        Label::new("capture-bonus", "Roll again after a capture", "A capture gives another roll."),
        Label::new(
            "even-entry",
            "Enter on 2, 4 or 6",
            "Any even roll brings a piece out of the yard.",
        ),
        Label::new(
            "flight-capture",
            "Flights capture",
            "A flight captures the pieces on the home column that it crosses.",
        ),
        Label::new("home-bonus", "Roll again at home", "Bringing a piece home gives another roll."),
        Label::new("safe-squares", "Safe squares", "Nothing is captured on a star."),
        Label::new(
            "three-sixes",
            "Three sixes end the turn",
            "The third 6 in a row is not played.",
        ),
    ];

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
