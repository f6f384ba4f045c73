//! The checks of places, and of players who leave.

use alloc::vec::Vec;

use super::{Check, Violation, ensure};
use crate::{GameState, Player};

fn places<P: GameState>(position: &P) -> Vec<Option<u8>> {
    Player::all(position.player_count()).map(|player| position.place(player)).collect()
}

/// Places are in range, the outcome keeps them, and a player who has one is not to move.
pub(super) fn check_places<P: GameState>(position: &P) -> Result<(), Violation> {
    let count = position.player_count();
    let outcome = position.outcome();
    for player in Player::all(count) {
        let Some(place) = position.place(player) else { continue };
        let fits_outcome = match &outcome {
            Some(outcome) => outcome.ranks().get(player.index()) == Some(&place),
            None => position.turn().player() != player,
        };
        let turn = position.turn();
        let detail = format_args!("{player} has place {place}, with {turn:?} and {outcome:?}");
        ensure((1..=count).contains(&place) && fits_outcome, Check::Leaving, position, detail)?;
    }
    Ok(())
}

pub(super) fn check_leaving<P: GameState>(position: &P) -> Result<(), Violation> {
    if position.outcome().is_some() {
        return Ok(());
    }
    let count = position.player_count();
    let before = places(position);
    let worst_free = (1..=count).rev().find(|&place| !before.contains(&Some(place)));
    for player in Player::all(count) {
        let Some(next) = position.after_leaving(player) else { continue };
        let detail = format_args!("{player} has a place, but can still leave");
        ensure(before[player.index()].is_none(), Check::Leaving, position, detail)?;

        let after = places(&next);
        let keeps = |(old, new): (&Option<u8>, &Option<u8>)| old.is_none() || old == new;
        let fits = after.len() == before.len()
            && after[player.index()] == worst_free
            && before.iter().zip(&after).all(keeps);
        let detail = format_args!("when {player} leaves, the places {before:?} become {after:?}");
        ensure(fits, Check::Leaving, position, detail)?;

        check_places(&next)?;
        let goes_on = next.outcome().is_some() || next.has_moves();
        let detail = format_args!("when {player} leaves, there is no move and no outcome");
        ensure(goes_on, Check::Outcome, position, detail)?;
    }
    Ok(())
}
