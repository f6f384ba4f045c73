//! The buttons for resigning and for draws. The page tries each action on a copy of the game, so it
//! needs no knowledge of which games have them.

use rules_core::support::counted;
use rules_core::{Action, AnyGame, Player};
use serde::Serialize;

use crate::sitting::Sitting;

/// The highest level at which any game's resignation can be offered.
const MAX_RESIGNATION_LEVEL: u8 = 3;

#[derive(Debug, Serialize)]
pub(crate) struct Button {
    label: String,
    act: (Player, Action<String>),
}

/// A question, and the buttons that answer it.
#[derive(Debug, Serialize)]
pub(crate) struct Question {
    text: String,
    answers: Vec<Button>,
}

fn button(label: impl Into<String>, player: Player, action: Action<String>) -> Button {
    Button { label: label.into(), act: (player, action) }
}

/// The players who have neither finished nor left.
pub(crate) fn playing(game: &dyn AnyGame) -> impl Iterator<Item = Player> {
    let places = Player::all(game.player_count()).zip(game.places());
    let is_over = game.is_over();
    places.filter(move |(_, place)| place.is_none() && !is_over).map(|(player, _)| player)
}

/// The players who have yet to answer the offer that stands.
pub(crate) fn asked(game: &dyn AnyGame) -> Vec<Player> {
    let agreed = match game.resignation_offer() {
        Some(offer) => vec![offer.player],
        None => game.draw_offers(),
    };
    if agreed.is_empty() {
        return Vec::new();
    }
    playing(game).filter(|player| !agreed.contains(player)).collect()
}

/// The game after an action, if it is allowed.
fn after(game: &dyn AnyGame, player: Player, action: Action<String>) -> Option<Box<dyn AnyGame>> {
    let mut copy = game.clone_boxed();
    copy.act(player, action).ok()?;
    Some(copy)
}

/// The offer that waits for a person's answer.
pub(crate) fn standing_offer(sitting: &Sitting) -> Option<Question> {
    let game = sitting.game();
    let player = asked(game).into_iter().find(|&player| sitting.is_person(player))?;
    let (from, what, accept, decline) = match game.resignation_offer() {
        Some(offer) => {
            let what = format!("to resign for {}", counted(offer.points, "point"));
            (offer.player, what, Action::AcceptResignation, Action::DeclineResignation)
        }
        None => {
            let from = *game.draw_offers().first()?;
            (from, "a draw".into(), Action::AcceptDraw, Action::DeclineDraw)
        }
    };
    let from = sitting.name(from);
    Some(Question {
        text: format!("{from} offers {what}. Does {} accept?", sitting.name(player)),
        answers: vec![button("Accept", player, accept), button("Decline", player, decline)],
    })
}

/// A claim of a draw by whoever has one, or else an offer by any person who may make it.
pub(crate) fn draw(sitting: &Sitting) -> Option<Question> {
    let choices =
        [("Claim draw", "claims", Action::ClaimDraw), ("Offer draw", "offers", Action::OfferDraw)];
    choices.into_iter().find_map(|(text, verb, action)| {
        let mut people = sitting.people_playing();
        people.retain(|&player| after(sitting.game(), player, action.clone()).is_some());
        let answer = |player| {
            button(format!("{} {verb} a draw", sitting.name(player)), player, action.clone())
        };
        let answers: Vec<Button> = people.into_iter().map(answer).collect();
        (!answers.is_empty()).then(|| Question { text: text.into(), answers })
    })
}

/// The ways in which each person can resign.
pub(crate) fn resignation(sitting: &Sitting) -> Option<Question> {
    let people = sitting.people_playing();
    let text = match people[..] {
        [only] => format!("Does {} resign?", sitting.name(only)),
        _ => "Who resigns?".into(),
    };
    let answers: Vec<Button> =
        people.into_iter().flat_map(|it| ways_to_resign(sitting, it)).collect();
    (!answers.is_empty()).then_some(Question { text, answers })
}

/// Resigning outright, and offering to resign for fewer points than that would cost.
fn ways_to_resign(sitting: &Sitting, player: Player) -> Vec<Button> {
    let game = sitting.game();
    let name = sitting.name(player);
    let mut ways = Vec::new();
    let Some(resigned) = after(game, player, Action::Resign) else { return ways };
    let cost = resigned.outcome().map_or(1, |outcome| outcome.points());
    for level in 1..=MAX_RESIGNATION_LEVEL {
        let action = Action::OfferResignation(level);
        let offer = after(game, player, action.clone()).and_then(|game| game.resignation_offer());
        if let Some(offer) = offer.filter(|offer| offer.points < cost) {
            let label = format!("{name} offers {}", counted(offer.points, "point"));
            ways.push(button(label, player, action));
        }
    }
    let price = if cost > 1 { format!(" for {cost} points") } else { String::new() };
    ways.push(button(format!("{name} resigns{price}"), player, Action::Resign));
    ways
}
