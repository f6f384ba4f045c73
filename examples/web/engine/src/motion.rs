//! How the pieces get from one picture to the next.
//!
//! The effects of a move give each piece's route. Whatever else differs, as after an undo or in the
//! middle of a move, is paired up by kind of piece.

use rules_core::Player;
use rules_core::entry::{Effect, Token};
use serde::Serialize;

type Piece = (String, Token);

/// What the page animates after a command.
#[derive(Debug, Default, Serialize)]
pub struct Motion {
    slides: Vec<Slide>,
    /// The pieces that fade away, by cell and owner.
    gone: Vec<(String, Player)>,
    /// The pieces that appear.
    added: Vec<(String, Player)>,
}

#[derive(Debug, Serialize)]
struct Slide {
    token: Token,
    /// At least two cells.
    route: Vec<String>,
}

impl Motion {
    pub(crate) fn between(before: &[Piece], after: &[Piece], effects: &[Effect<String>]) -> Self {
        let mut gone = without(before, after);
        let mut added = without(after, before);
        let mut slides = routes(effects);
        for Slide { token, route } in &slides {
            take(&mut gone, |piece| Some(&piece.0) == route.first() && piece.1 == *token);
            // By owner alone, since a piece may be promoted as it arrives.
            take(&mut added, |piece| {
                Some(&piece.0) == route.last() && piece.1.player == token.player
            });
        }
        // A piece that only changed its kind stays where it is.
        gone.retain(|old| {
            take(&mut added, |new| new.0 == old.0 && new.1.player == old.1.player).is_none()
        });
        let same_kind: fn(Token, Token) -> bool = |old, new| old == new;
        let same_owner: fn(Token, Token) -> bool = |old, new| old.player == new.player;
        for fits in [same_kind, same_owner] {
            gone.retain(|(from, old)| {
                let Some((to, token)) = take(&mut added, |new| fits(*old, new.1)) else {
                    return true;
                };
                slides.push(Slide { token, route: vec![from.clone(), to] });
                false
            });
        }
        let by_owner = |(cell, token): Piece| (cell, token.player);
        Self {
            slides,
            gone: gone.into_iter().map(by_owner).collect(),
            added: added.into_iter().map(by_owner).collect(),
        }
    }
}

/// The slides among `effects`, with those of one piece joined.
fn routes(effects: &[Effect<String>]) -> Vec<Slide> {
    let mut slides: Vec<Slide> = Vec::new();
    for effect in effects {
        let Effect::Slide { from, to, token } = effect else { continue };
        let goes_on =
            |slide: &&mut Slide| slide.token == *token && slide.route.last() == Some(from);
        match slides.iter_mut().find(goes_on) {
            Some(slide) => slide.route.push(to.clone()),
            None => slides.push(Slide { token: *token, route: vec![from.clone(), to.clone()] }),
        }
    }
    slides
}

fn take(pieces: &mut Vec<Piece>, is_wanted: impl Fn(&Piece) -> bool) -> Option<Piece> {
    let index = pieces.iter().position(is_wanted)?;
    Some(pieces.remove(index))
}

/// `pieces`, less one for each of `others`.
fn without(pieces: &[Piece], others: &[Piece]) -> Vec<Piece> {
    let mut rest = pieces.to_vec();
    for other in others {
        take(&mut rest, |piece| piece == other);
    }
    rest
}
