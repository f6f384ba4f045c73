//! What a registry needs to open the game by name.

#[cfg(feature = "std")]
use alloc::string::String;
use alloc::vec::Vec;

use rules_core::OptionValue::{Number, Switch};
use rules_core::{Game, Hosted, Label, OptionValue};

use crate::{Match, Position, Redoubles};

const MATCH_LENGTHS: &[(u32, &str)] = &[
    (0, "Single games"),
    (1, "1 point"),
    (2, "2 points"),
    (3, "3 points"),
    (4, "4 points"),
    (5, "5 points"),
    (7, "7 points"),
    (9, "9 points"),
    (11, "11 points"),
    (13, "13 points"),
    (15, "15 points"),
    (17, "17 points"),
    (21, "21 points"),
    (25, "25 points"),
];
const CUBE_LIMITS: &[(u32, &str)] =
    &[(2, "2"), (4, "4"), (8, "8"), (16, "16"), (64, "64"), (1024, "1,024")];

impl Hosted for Position {
    rules_core::support::hosted_entry!();

    const VARIANT_LABELS: &'static [Label] = &[
        Label::new("standard", "Standard", "Bring your 15 checkers home, and bear them off first."),
        Label::new(
            "opening-reroll",
            "Opening reroll",
            "The starter may throw the first roll again.",
        ),
        Label::new("nackgammon", "Nackgammon", "Each side starts with four checkers at the back."),
        Label::new("hypergammon", "Hypergammon", "A quick game with three checkers each."),
        Label::new("cubeless", "No doubling cube", "The stake is never doubled."),
    ];

    const OPTION_LABELS: &'static [Label] = &[
        Label::new(
            "match",
            "Length",
            "The points that win the match. Single games have no such goal.",
        )
        .with_choices(MATCH_LENGTHS),
        Label::new(
            "cube",
            "Doubling cube",
            "Before a roll, a player may offer to double the stake.",
        ),
        Label::new("cube-limit", "Highest cube", "The cube is not turned past this value.")
            .with_choices(CUBE_LIMITS)
            .with_needs("cube"),
        Label::new(
            "crawford",
            "Crawford rule",
            "No doubling in the first game after a player is one point from the match.",
        )
        .with_needs("cube"),
        Label::new("jacoby", "Jacoby rule", "Gammons count only once the cube has been turned.")
            .with_needs("cube"),
        Label::new(
            "beavers",
            "Beavers",
            "A player who is doubled may redouble at once, and keep the cube.",
        )
        .with_needs("cube"),
        Label::new("raccoons", "Raccoons", "The doubler may redouble a beaver.")
            .with_needs("beavers"),
        Label::new(
            "automatic-doubles",
            "Automatic doubles",
            "A tie in the opening roll doubles the stake.",
        )
        .with_choices(&[(0, "None"), (1, "Once"), (2, "Up to twice"), (3, "Up to three times")])
        .with_needs("cube"),
        Label::new(
            "opening-reroll",
            "Opening reroll",
            "The starter may throw again, and must then play what falls.",
        ),
    ];

    #[cfg(feature = "std")]
    const FILE_EXTENSION: Option<&'static str> = Some("mat");

    /// The length of the match comes first, since it decides which of the others apply.
    fn options(&self) -> Vec<(&'static str, OptionValue)> {
        let rules = self.rules();
        Vec::from([
            ("match", Number(rules.match_length().unwrap_or(0))),
            ("cube", Switch(rules.has_cube())),
            ("cube-limit", Number(rules.cube_limit())),
            ("crawford", Switch(rules.crawford())),
            ("jacoby", Switch(rules.jacoby())),
            ("beavers", Switch(rules.redoubles() >= Redoubles::Beavers)),
            ("raccoons", Switch(rules.redoubles() >= Redoubles::Raccoons)),
            ("automatic-doubles", Number(rules.automatic_doubles().into())),
            ("opening-reroll", Switch(rules.opening_reroll())),
        ])
    }

    fn with_option(self, name: &str, value: OptionValue) -> Option<Self> {
        let rules = self.rules();
        let at_least = |least| rules.with_redoubles(rules.redoubles().max(least));
        let at_most = |most| rules.with_redoubles(rules.redoubles().min(most));
        Some(Self::new(match (name, value) {
            ("match", Number(points)) => rules.with_match_length(points),
            ("cube", Switch(on)) => rules.with_cube(on),
            ("cube-limit", Number(limit)) => rules.with_cube_limit(limit),
            ("crawford", Switch(on)) => rules.with_crawford(on),
            ("jacoby", Switch(on)) => rules.with_jacoby(on),
            ("beavers", Switch(true)) => at_least(Redoubles::Beavers),
            ("beavers", Switch(false)) => at_most(Redoubles::None),
            ("raccoons", Switch(true)) => at_least(Redoubles::Raccoons),
            ("raccoons", Switch(false)) => at_most(Redoubles::Beavers),
            ("automatic-doubles", Number(count)) => {
                rules.with_automatic_doubles(count.try_into().ok()?)
            }
            ("opening-reroll", Switch(on)) => rules.with_opening_reroll(on),
            _ => return None,
        }))
    }

    fn next_game(finished: &Game<Self>) -> Option<Game<Self>> {
        Match::from_position(finished.start()).continue_after(finished).ok()?
    }

    #[cfg(feature = "std")]
    fn import(file: &[u8]) -> rules_core::Imports<'_, Game<Self>> {
        crate::mat::import(file)
    }

    #[cfg(feature = "std")]
    fn export(game: &Game<Self>) -> Result<String, rules_core::ExportError> {
        use rules_core::ExportError;

        let mut writer = crate::mat::Writer::new(Vec::new());
        for record in crate::mat::Record::of_match(game) {
            writer.write(&record).map_err(ExportError::new)?;
        }
        let bytes = writer.finish().map_err(ExportError::new)?;
        String::from_utf8(bytes).map_err(ExportError::new)
    }

    #[cfg(feature = "std")]
    fn export_warnings(game: &Game<Self>) -> Vec<String> {
        crate::mat::export_warnings(game)
    }
}
