//! What a registry needs to open the game by name.

#[cfg(feature = "std")]
use alloc::string::String;
use alloc::vec::Vec;

use rules_core::OptionValue::{Number, Switch};
use rules_core::{Game, Hosted, OptionValue};

use crate::{Match, Position, Redoubles};

impl Hosted for Position {
    rules_core::support::hosted_entry!();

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
