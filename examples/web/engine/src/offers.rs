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
fn playing(game: &dyn AnyGame) -> impl Iterator<Item = Player> {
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

/// The person whom the buttons are for: the one to move, or else the first who is still playing.
fn actor(sitting: &Sitting) -> Option<Player> {
    if sitting.is_persons_turn() {
        return Some(sitting.game().turn().player());
    }
    playing(sitting.game()).find(|&player| sitting.is_person(player))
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
    let from = game.player_name(from);
    Some(Question {
        text: format!("{from} offers {what}. Does {} accept?", game.player_name(player)),
        answers: vec![button("Accept", player, accept), button("Decline", player, decline)],
    })
}

/// A claim of a draw if there is one, or else an offer.
pub(crate) fn draw(sitting: &Sitting) -> Option<Button> {
    let player = actor(sitting)?;
    let choices = [("Claim draw", Action::ClaimDraw), ("Offer draw", Action::OfferDraw)];
    let is_allowed = |action: &Action<String>| after(sitting.game(), player, action.clone());
    let (label, action) = choices.into_iter().find(|(_, action)| is_allowed(action).is_some())?;
    Some(button(label, player, action))
}

/// Resigning outright, and offering to resign for fewer points than that would cost.
pub(crate) fn resignation(sitting: &Sitting) -> Option<Question> {
    let game = sitting.game();
    let player = actor(sitting)?;
    let resigned = after(game, player, Action::Resign)?;
    let cost = resigned.outcome().map_or(1, |outcome| outcome.points());
    let mut answers = Vec::new();
    for level in 1..=MAX_RESIGNATION_LEVEL {
        let action = Action::OfferResignation(level);
        let offer = after(game, player, action.clone()).and_then(|game| game.resignation_offer());
        if let Some(offer) = offer.filter(|offer| offer.points < cost) {
            let label = format!("Offer {}", counted(offer.points, "point"));
            answers.push(button(label, player, action));
        }
    }
    let label = if cost > 1 { format!("Resign for {cost} points") } else { "Resign".into() };
    answers.push(button(label, player, Action::Resign));
    Some(Question { text: format!("Does {} resign?", game.player_name(player)), answers })
}
