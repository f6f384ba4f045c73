//! How far an undo goes: to the last moment at which a person had something to decide.

use rules_core::{Action, AnyGame, Event, Player};

use crate::GAMES;
use crate::Seat;

/// How many events lead back to that moment, if there was one.
pub(crate) fn events_to_undo(game: &dyn AnyGame, seats: &[Seat]) -> Option<usize> {
    if !seats.contains(&Seat::Person) {
        return None;
    }
    let is_person = |player: Player| seats[player.index()] == Seat::Person;
    let mut game = game.clone_boxed();
    let mut count = 0;
    // After an agreed result, the offer that led to it is taken back too.
    let mut was_agreed = false;
    loop {
        let was_over = game.is_over();
        let event = game.undo_event()?;
        count += 1;
        let is_far_enough = match event {
            Event::Act(player, Action::Move(_)) => is_person(player) && !is_forced_pass(&*game),
            Event::Act(player, Action::Resign | Action::ClaimDraw) => is_person(player),
            Event::Act(_, Action::AcceptDraw | Action::AcceptResignation) => {
                was_agreed |= was_over;
                false
            }
            Event::Act(_, Action::OfferDraw | Action::OfferResignation(_)) => was_agreed,
            Event::Elapse(_) | Event::Adjudicate(_) | Event::ProvedDraw => was_over,
            _ => false,
        };
        if is_far_enough {
            return Some(count);
        }
    }
}

pub(crate) fn is_forced_pass(game: &dyn AnyGame) -> bool {
    !game.is_over() && GAMES.position_of(game).is_some_and(|position| position.must_pass())
}
