//! What the form for a new game shows.

use std::collections::BTreeMap;

use rules_core::{
    AnyGame, Dice, GameInfo, OptionValue, Player, Settings, Start, VariantInfo, View,
};
use serde::Serialize;

use crate::GAMES;
use crate::Result;

#[derive(Debug, Serialize)]
pub(crate) struct Preview {
    picture: String,
    sides: Vec<String>,
    /// How each switch stands. One option can decide another's default, as a match turns on the
    /// Crawford rule.
    switches: BTreeMap<&'static str, OptionValue>,
}

pub(crate) fn games() -> Vec<&'static GameInfo> {
    GAMES.games().collect()
}

fn variants(game: &str) -> impl Iterator<Item = &'static VariantInfo> {
    GAMES.games().filter(move |info| info.name == game).flat_map(|info| &info.variants)
}

/// A start that is drawn by lot is the same each time here.
fn open(start: &Start) -> Result<Box<dyn AnyGame>> {
    Ok(GAMES.open(start, Settings::default(), &mut Dice::new(0))?)
}

fn position(start: &Start) -> Option<String> {
    Some(open(start).ok()?.position())
}

/// What a start looks like, or why the rules do not allow it.
pub(crate) fn preview(start: &Start) -> Result<Preview> {
    let game = open(start)?;
    let is_asked_for =
        |it: &&VariantInfo| start.variant.as_ref().is_none_or(|name| name == it.name);
    let mut switches = BTreeMap::new();
    for (&name, value) in variants(&start.game).find(is_asked_for).iter().flat_map(|it| &it.options)
    {
        if let OptionValue::Switch(_) = value {
            // A switch is on if turning it on changes nothing.
            let with_it_on = position(&start.clone().with_option(name));
            switches.insert(name, OptionValue::Switch(with_it_on == Some(game.position())));
        }
    }
    Ok(Preview {
        picture: GAMES.entry(game.name(), &game.position())?.svg(&View::default())?,
        sides: Player::all(game.player_count()).map(|player| game.player_name(player)).collect(),
        switches,
    })
}

/// The name of a start's variant. Another number of players can make it another variant.
pub(crate) fn variant_name(start: &Start) -> Option<String> {
    let asked = start.variant.as_ref()?;
    let plain = |name: &str| Start::new(&start.game).with_variant(name);
    let mut seated = plain(asked);
    seated.players = start.players;
    let seated = position(&seated);
    let mut names = [asked.as_str()].into_iter().chain(variants(&start.game).map(|it| it.name));
    let same = names.find(|name| position(&plain(name)) == seated);
    Some(same.unwrap_or(asked).into())
}
