//! The checks of a position's symmetries.

use crate::entry::search::same_items;
use crate::entry::{Draft, Entry, Token};
use crate::testing::violation::ensure;
use crate::testing::{Check, Violation};
use crate::{Player, Symmetric, Symmetry};

pub(super) fn check<P: Symmetric + Entry>(position: &P) -> Result<(), Violation> {
    let has_identity = position.symmetries().next() == Some(Symmetry::IDENTITY)
        && position.image(Symmetry::IDENTITY).as_ref() == Some(position);
    let detail = format_args!("the identity does not come first, or changes the position");
    ensure(has_identity, Check::Symmetry, position, detail)?;

    for symmetry in position.symmetries() {
        if let Err(fault) = compare(position, symmetry) {
            return ensure(false, Check::Symmetry, position, format_args!("{symmetry} {fault}"));
        }
    }
    Ok(())
}

fn compare<P: Symmetric + Entry>(position: &P, symmetry: Symmetry) -> Result<(), &'static str> {
    let image = position.image(symmetry).ok_or("is listed but has no image")?;
    if image.image(symmetry.inverse()).as_ref() != Some(position) {
        return Err("is not undone by its inverse");
    }
    compare_players(position, &image, symmetry)?;

    let draft = position.draft();
    let pieces = draft.pieces().map(|(cell, token)| {
        let player = position.player_image(token.player, symmetry);
        (position.cell_image(cell, symmetry), Token { player, ..token })
    });
    if !same_items(pieces, image.draft().pieces()) {
        return Err("does not take the pieces to the images of their cells");
    }

    let moves = position.legal_moves();
    if !same_items(moves.iter().map(|&mv| position.move_image(mv, symmetry)), image.legal_moves()) {
        return Err("does not map the legal moves to those of the image");
    }
    for &mv in moves.iter() {
        let mapped = position.move_image(mv, symmetry);
        if position.weight(mv) != image.weight(mapped) {
            return Err("changes the weight of a roll");
        }
        // A move number may count from one side's turn, so it need not be equal.
        let next = position.play_unchecked(mv).image(symmetry);
        if !next.is_some_and(|next| next.repeats(&image.play_unchecked(mapped))) {
            return Err("does not commute with playing a move");
        }
    }
    Ok(())
}

fn compare_players<P: Symmetric>(
    position: &P,
    image: &P,
    symmetry: Symmetry,
) -> Result<(), &'static str> {
    let mapped = |player| position.player_image(player, symmetry);
    let turn = position.turn();
    let keeps_mover = image.turn().player() == mapped(turn.player()) || position.is_opening_roll();
    if !keeps_mover || image.turn().is_roll() != turn.is_roll() {
        return Err("does not take the turn along");
    }
    let standing = |position: &P, player: Player| {
        let outcome = position.outcome();
        let rank = outcome.and_then(|outcome| outcome.ranks().get(player.index()).copied());
        (rank, position.place(player), outcome.map(|outcome| outcome.points()))
    };
    for player in Player::all(position.player_count()) {
        if standing(position, player) != standing(image, mapped(player)) {
            return Err("does not take the places and the outcome along");
        }
    }
    Ok(())
}
