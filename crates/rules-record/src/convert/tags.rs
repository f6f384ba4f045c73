//! The names and tags of a game, and those of its record.

use alloc::format;
use alloc::string::String;

use crate::Tags;
use crate::score::read_points;
use crate::write::ROSTER;
use rules_core::{Game, Notation, Player, TagError};

/// What a game knows by itself, and what would be wrong once it goes on.
const DERIVED: [&str; 8] =
    ["Result", "PlyCount", "CurrentPosition", "GameType", "SetUp", "FEN", "Counts", "QuietPlies"];

/// What a game with clocks knows by itself.
const CLOCKS: [&str; 2] = [super::clocks::STANDARD_TAG, super::clocks::EXACT_TAG];

/// The tag that holds a player's name is called as the side is, or on PlayStrategy `P1` and `P2`.
fn name_tags<P: Notation>(game: &Game<P>, player: Player) -> [String; 2] {
    [game.start().player_name(player), format!("P{}", player.index() + 1)]
}

/// Whether a tag says anything that `game` does not.
fn is_own<P: Notation>(game: &Game<P>, name: &str, value: &str) -> bool {
    let is = |other: &&str| other.eq_ignore_ascii_case(name);
    if is(&"Result") {
        let is_points =
            crate::Score::read_plain_tag(value).is_none() && read_points(value).is_some();
        return is_points && !game.is_over();
    }
    let is_clock = game.clock().is_some() && CLOCKS.iter().any(is);
    !is_clock && !DERIVED.iter().any(is) && !ROSTER.contains(&(name, value))
}

pub(super) fn read<P: Notation>(tags: &Tags, game: &mut Game<P>) -> Result<(), TagError> {
    let mut tags = tags.clone();
    for player in Player::all(game.start().player_count()) {
        let is_known = |name: &String| !matches!(name.trim(), "" | "?");
        let name = name_tags(game, player).iter().find_map(|tag| tags.remove(tag).filter(is_known));
        game.set_name(player, &name.unwrap_or_default())?;
    }
    for (name, value) in tags.iter() {
        if is_own(game, name, value) {
            game.set_tag(name, value)?;
        }
    }
    Ok(())
}

pub(super) fn write<P: Notation>(game: &Game<P>, tags: &mut Tags) {
    for (name, value) in game.tags() {
        if is_own(game, name, value) {
            tags.replace(name, value.clone());
        }
    }
    for (player, name) in Player::all(game.start().player_count()).zip(game.names()) {
        if !name.is_empty() {
            tags.replace(&game.start().player_name(player), name.clone());
        }
    }
}
