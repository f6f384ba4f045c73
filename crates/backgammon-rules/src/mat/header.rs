//! Tags, and what a file leaves to be worked out about the start of each game.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use rules_core::support::excerpt;

use super::Fault;
use crate::matches::starts_crawford;
use crate::notation::scan::number;
use crate::{Position, Redoubles, Rules, Setup, Variant};

/// The comment with which eXtreme Gammon sets up a board and cube.
pub(super) const SET_UP: &str = "Set Pos=";

/// Untagged files are held to the limit of GNU Backgammon, the most generous of their writers.
const UNTAGGED_CUBE_LIMIT: u32 = 4096;

const VARIATIONS: [(Variant, &str); 6] = [
    (Variant::Backgammon, "Backgammon"),
    (Variant::Nackgammon, "NackGammon"),
    (Variant::Hypergammon1, "HyperGammon (1)"),
    (Variant::Hypergammon2, "HyperGammon (2)"),
    (Variant::Hypergammon, "HyperGammon (3)"),
    (Variant::Hypergammon, "HyperGammon"),
];

fn variant_named(name: &str) -> Option<Variant> {
    let (variant, _) = VARIATIONS.iter().find(|(_, known)| known.eq_ignore_ascii_case(name))?;
    Some(*variant)
}

/// The key and value of a comment of the form `[Key "Value"]`.
pub(super) fn split_tag(comment: &str) -> Option<(&str, &str)> {
    let (key, value) = comment.strip_prefix('[')?.strip_suffix(']')?.split_once('"')?;
    Some((key.trim(), value.trim_end().strip_suffix('"')?))
}

/// The keys of the tags that state the rules.
pub(super) const RULE_TAGS: [&str; 5] = ["Variation", "Crawford", "Jacoby", "Beaver", "CubeLimit"];

/// The tags that state `rules`, as far as tags can.
pub(super) fn tags_of(rules: Rules) -> Vec<String> {
    let switch = |key, on| format!("[{key} \"{}\"]", if on { "On" } else { "Off" });
    let variation = VARIATIONS.iter().find(|known| known.0 == rules.variant());
    let mut tags = Vec::from_iter(variation.map(|(_, name)| format!("[Variation \"{name}\"]")));
    if rules.match_length().is_some() {
        tags.push(switch("Crawford", rules.crawford()));
    } else {
        tags.push(switch("Jacoby", rules.jacoby()));
        tags.push(switch("Beaver", rules.redoubles() != Redoubles::None));
    }
    let limit = if rules.has_cube() { rules.cube_limit() } else { 1 };
    tags.push(format!("[CubeLimit \"{limit}\"]"));
    tags
}

/// What carries over from one game of a match to the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Series {
    pub(super) rules: Rules,
    pub(super) states_jacoby: bool,
    last_score: Option<[u32; 2]>,
}

impl Series {
    pub(super) fn new(header: &[String], length: u32) -> Result<Self, Fault> {
        let mut rules = Rules::default()
            .with_match_length(length)
            .with_redoubles(Redoubles::Raccoons)
            .with_cube_limit(UNTAGGED_CUBE_LIMIT);
        let mut states_jacoby = false;
        for (key, value) in header.iter().filter_map(|comment| split_tag(comment)) {
            let name = key.to_ascii_lowercase();
            let value = value.trim();
            let on = match value.to_ascii_lowercase().as_str() {
                "" => continue,
                "on" | "yes" | "true" | "1" => Some(true),
                "off" | "no" | "false" | "0" => Some(false),
                _ => None,
            };
            states_jacoby |= name == "jacoby";
            let changed = match name.as_str() {
                "crawford" => on.map(|on| rules.with_crawford(on)),
                "jacoby" => on.map(|on| rules.with_jacoby(on)),
                "beaver" => on.map(|on| {
                    rules.with_redoubles(if on { Redoubles::Raccoons } else { Redoubles::None })
                }),
                "cubelimit" => number(value).map(|limit| {
                    rules.with_cube_limit(Rules::default().cube_limit()).with_cube_limit(limit)
                }),
                "variation" => variant_named(value).map(|variant| rules.with_variant(variant)),
                _ => continue,
            };
            rules = changed.ok_or_else(|| Fault::Tag(excerpt(format!("{key} \"{value}\""))))?;
        }
        Ok(Self { rules, states_jacoby, last_score: None })
    }

    /// The start of the next game, which is played at `score`.
    ///
    /// A file's first game is never taken for the Crawford game, since it may come after it.
    pub(super) fn start(&mut self, score: [u32; 2]) -> Result<Position, Fault> {
        let before = self.last_score.replace(score);
        let crawford_game = before.is_some_and(|before| starts_crawford(self.rules, before, score));
        let setup = Position::new(self.rules).to_setup();
        Ok(Position::from_setup(&Setup { score, crawford_game, ..setup })?)
    }
}
