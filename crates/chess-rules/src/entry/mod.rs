//! A move as a player enters it and as the pieces make it.

mod draft;
mod steps;

use alloc::vec::Vec;

pub use draft::MoveDraft;
use rules_core::GameState;
use rules_core::entry::{Effect, Entry, Layout, Token};
pub use steps::{IntoSteps, Step, Steps};

use crate::{Move, Piece, Position, Role, Square, draw};

/// What a pawn can become, in the order in which a board offers it.
const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

#[inline]
pub(crate) const fn token(piece: Piece) -> Token {
    Token::new(piece.side.player(), piece.role.name())
}

impl Entry for Position {
    type Draft = MoveDraft;

    const NAMED_CHOICES: &'static [&'static str] = &["queen", "rook", "bishop", "knight"];

    #[inline]
    fn draft(&self) -> MoveDraft {
        MoveDraft::new(self)
    }

    fn layout(&self, flipped: bool) -> Layout<Square> {
        draw::layout(flipped)
    }

    fn effects(&self, mv: Move) -> Vec<Effect<Square>> {
        let mut effects = Vec::new();
        if self.check(mv).is_err() {
            return effects;
        }
        for Step { piece, from, to, victim, promotion } in self.steps(mv) {
            // In Chess960 the king or the rook may castle without moving.
            if from != to {
                effects.push(Effect::Slide { from, to, token: token(piece) });
            }
            if let Some((cell, taken)) = victim {
                effects.push(Effect::Remove { cell, token: token(taken) });
            }
            if let Some(role) = promotion {
                let into = token(Piece::new(piece.side, role));
                effects.push(Effect::Change { cell: to, token: token(piece), into });
            }
        }
        effects
    }
}
