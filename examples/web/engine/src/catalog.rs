//! What the form for a new game shows.

use rules_core::{
    AnyGame, Dice, DiceKey, GameInfo, Label, OptionValue, Player, Settings, Start, VariantInfo,
    View,
};
use serde::Serialize;

use crate::{GAMES, Result};

/// A start with its picture, and what else can be chosen.
#[derive(Debug, Serialize)]
pub struct Preview {
    /// What was wished for, less all that cannot be had with the rest.
    start: Start,
    picture: String,
    sides: Vec<String>,
    player_counts: Vec<u8>,
    /// The options that leave something to choose.
    fields: Vec<Field>,
}

#[derive(Debug, Serialize)]
struct Field {
    label: Label,
    value: OptionValue,
}

pub(crate) fn games() -> Vec<&'static GameInfo> {
    GAMES.games().collect()
}

pub(crate) fn info(game: &str) -> Option<&'static GameInfo> {
    GAMES.games().find(|info| info.name == game)
}

pub(crate) fn variant(game: &str, name: &str) -> Option<&'static VariantInfo> {
    info(game)?.variants.iter().find(|variant| variant.name == name)
}

/// The text of a start's position. One that is chosen at random is the same each time here.
fn position(start: &Start) -> Option<String> {
    Some(GAMES.open(start, Settings::default(), &mut Dice::new(0)).ok()?.position())
}

/// The game that is nearest to `wish`, as `key` deals it.
pub(crate) fn preview(wish: &Start, key: &DiceKey) -> Result<Preview> {
    let info = info(&wish.game).ok_or("there is no such game")?;
    let name = wish.variant.as_deref().ok_or("no variant is chosen")?;
    let variant = variant(info.name, name).ok_or("there is no such variant")?;
    let mut start = Start::new(info.name).with_variant(name);
    let player_counts = player_counts(&start, info, variant);
    start.players = wish.players.filter(|count| player_counts.contains(count));

    let mut fields: Vec<Field> = Vec::new();
    // The options above a field are held as they stand, so that no field changes an earlier one.
    let mut held = start.clone();
    for &label in &info.options {
        let is_on = |name| {
            fields.iter().any(|it| it.label.name == name && it.value == OptionValue::Switch(true))
        };
        if !variant.options.contains_key(label.name) || !label.needs.is_none_or(is_on) {
            continue;
        }
        let Some(value) = field_value(&held, label, &wish.options) else { continue };
        held = held.with_option(word(label, value));
        fields.push(Field { label, value });
    }
    start.options = held.options;

    let game = GAMES.open(&start, Settings::default(), &mut key.dice_for_start())?;
    Ok(Preview {
        start,
        picture: GAMES.entry(game.name(), &game.position())?.svg(&View::default())?,
        sides: Player::all(game.player_count()).map(|player| game.player_name(player)).collect(),
        player_counts,
        fields,
    })
}

fn word(label: Label, value: OptionValue) -> String {
    format!("{}={value}", label.name)
}

/// The value that is wished for, or else the one that `held` has. `None` if there is no choice.
fn field_value(held: &Start, label: Label, wishes: &[String]) -> Option<OptionValue> {
    let values: Vec<OptionValue> = if label.choices.is_empty() {
        vec![OptionValue::Switch(false), OptionValue::Switch(true)]
    } else {
        label.choices.iter().map(|&(number, _)| OptionValue::Number(number)).collect()
    };
    let with = |value| position(&held.clone().with_option(word(label, value)));
    let possible: Vec<_> = values.into_iter().filter_map(|it| Some((it, with(it)?))).collect();
    if possible.len() < 2 {
        return None;
    }
    let present = position(held)?;
    let wished = possible.iter().find(|(value, _)| wishes.contains(&word(label, *value)));
    Some(wished.or_else(|| possible.iter().find(|(_, position)| *position == present))?.0)
}

/// The numbers of players that do not make it another variant.
fn player_counts(start: &Start, info: &GameInfo, variant: &VariantInfo) -> Vec<u8> {
    let is_another = |count: u8| {
        let seated = position(&start.clone().with_players(count));
        let mut others = info.variants.iter().filter(|other| other.name != variant.name);
        others.any(|other| position(&Start::new(info.name).with_variant(other.name)) == seated)
    };
    variant.player_counts.iter().copied().filter(|&count| !is_another(count)).collect()
}

/// The variant that starts as `game` does. An option can make one variant into another.
pub(crate) fn variant_of(game: &dyn AnyGame) -> Option<&'static VariantInfo> {
    let start = Some(game.start());
    let mut fixed = info(game.name())?.variants.iter().filter(|variant| variant.drawn.is_none());
    fixed.find(|variant| position(&Start::new(game.name()).with_variant(variant.name)) == start)
}
